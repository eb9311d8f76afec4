"""Taps by position on a page whose clock stands still, so that no cover lifts by itself."""

from contextlib import contextmanager

NOTE_CLICKS = """window.clicked = [];
document.addEventListener("click", ({ target }) => {
  clicked.push(target.closest("a, button, summary")?.textContent.trim() ?? null);
}, { capture: true })"""
CONTROL_AT = """([x, y]) => document.elementsFromPoint(x, y)
  .find((each) => !each.matches(".tap-guard")).closest("a, button, summary")?.textContent.trim()"""


def open_stopped(page, address):
    page.add_init_script(NOTE_CLICKS)
    page.clock.install(time="2030-01-01T10:00:00")
    page.clock.pause_at("2030-01-01T11:00:00")
    page.goto(address)


def tap_at(page, spot):
    (page.touchscreen.tap if page.viewport_size["width"] < 500 else page.mouse.click)(*spot)


def middle_of(control):
    control.scroll_into_view_if_needed()
    box = control.bounding_box()
    return [box["x"] + box["width"] / 2, box["y"] + box["height"] / 2]


def tap(control):
    spot = middle_of(control)
    tap_at(control.page, spot)
    return spot


@contextmanager
def pressing(control):
    mouse = control.page.mouse
    mouse.move(*middle_of(control))
    mouse.down()
    yield
    mouse.up()


def pressed_by_tap(page, spot):
    """The words on the control that took the tap, if one did."""
    before = page.evaluate("clicked.length")
    tap_at(page, spot)
    return page.evaluate(
        "before => clicked[before] !== undefined ? clicked[before] : new Promise((resolve) =>"
        " document.addEventListener('click', () => resolve(clicked[before]), { once: true }))",
        before,
    )


def assert_more_taps_do_nothing(page, spot):
    assert page.evaluate(CONTROL_AT, spot), "Nothing arrived there, so this would prove nothing."
    for ms in (100, 600):
        page.clock.run_for(ms)
        assert pressed_by_tap(page, spot) is None
