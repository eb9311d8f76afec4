"""What it takes to start an event and play in it, by mouse, thumb, keyboard or screen reader."""

from playwright.sync_api import expect

from tests.browser import steps
from tests.browser.steps import button, heading

COUNT_CLICKS = """document.addEventListener("pointerdown", () => {
  localStorage.clicks = Number(localStorage.clicks ?? 0) + 1;
}, { capture: true })"""
BYTES_LOADED = """performance.getEntries()
  .filter(({ transferSize }) => transferSize)
  .map(({ name, transferSize }) => [name, transferSize])"""
MOST_TABS = 80


def clicks(page):
    """Since the last time of asking."""
    return page.evaluate(
        "() => { const made = Number(localStorage.clicks); localStorage.clicks = 0; return made; }"
    )


def type_into(field, text):
    """A field that does not have the focus takes a click."""
    if not field.evaluate("field => field.matches(':focus')"):
        field.click()
    field.page.keyboard.insert_text(text)


def tab_to(control):
    expect(control).to_be_visible()
    for _ in range(MOST_TABS):
        if control.evaluate("control => control.matches(':focus')"):
            return control.page.keyboard
        control.page.keyboard.press("Tab")
    raise AssertionError(f"Tab does not reach {control}.")


def press(control):
    tab_to(control).press("Enter")


def announced(page):
    return page.locator("#announcer[aria-live=polite] > p")


def test_round_1_takes_eight_clicks_at_most_and_a_player_needs_one_field_two_taps_and_100_kb(
    server, desktop, new_phone
):
    desktop.add_init_script(COUNT_CLICKS)
    steps.become_first_organizer(desktop, server)
    expect(heading(desktop, "Events")).to_be_visible()
    clicks(desktop)
    desktop.get_by_role("link", name="New event").click()
    expect(desktop.get_by_label("Name", exact=True)).to_be_focused()
    desktop.keyboard.insert_text("Friday Commander")
    button(desktop, "Create event").click()
    type_into(desktop.get_by_label("Names, one per line"), "\n".join(f"Player {n}" for n in range(14)))
    button(desktop, "Add players").click()
    expect(desktop.get_by_role("heading", name="14 players")).to_be_visible()

    phone = new_phone()
    phone.add_init_script(COUNT_CLICKS)
    phone.goto(steps.join_link(desktop))
    loaded = phone.evaluate(BYTES_LOADED)
    expect(phone.locator("main :is(input, select, textarea):visible")).to_have_count(1)
    phone.get_by_label("Your name").fill("Zoë")
    button(phone, "Join").tap()
    expect(phone.locator("#live")).to_have_attribute("data-state", "streaming")
    loaded += phone.evaluate(BYTES_LOADED)
    assert any("htmx" in name for name, _ in loaded)
    assert sum(size for _, size in loaded) < 100_000, loaded  # Both pages, with their headers.

    expect(desktop.get_by_role("heading", name="15 players")).to_be_visible()
    steps.pair_and_publish(desktop, "Pair round 1")
    assert 0 < clicks(desktop) <= 8

    steps.table_of(phone, "Round 1")
    clicks(phone)
    steps.report(phone, "I won")
    expect(phone.locator("#report")).to_contain_text("Confirmed: Zoë won")
    assert clicks(phone) == 2


def test_a_round_is_played_from_the_keyboard_and_a_screen_reader_hears_only_what_changes(
    server, desktop, new_page
):
    steps.become_first_organizer(desktop, server)
    press(desktop.get_by_role("link", name="New event"))
    tab_to(desktop.get_by_label("Name", exact=True)).type("Modern Monday")
    keys = tab_to(desktop.get_by_role("radio", checked=True))
    for _ in desktop.get_by_role("radio").all():
        if not desktop.locator("[value=mtg]").is_checked():
            keys.press("ArrowDown")
    press(button(desktop, "Create event"))
    players = {name: new_page() for name in ("Ann", "Bo")}
    for name, page in players.items():
        page.goto(steps.join_link(desktop))
        tab_to(page.get_by_label("Your name")).type(f"{name}\n")
        expect(heading(page, "You're in")).to_be_visible()
    ann, bo = players.values()
    expect(announced(ann)).to_have_count(0)
    expect(desktop.get_by_role("heading", name="2 players")).to_be_visible()
    press(button(desktop, "Pair round 1"))
    press(button(desktop, "Publish"))

    expect(ann.locator("#report")).to_be_visible()
    seat = ann.locator(".seat-number").inner_text()
    expect(announced(ann)).to_have_text([f"Round 1, Table 1, {seat}"])

    press(button(ann, "Call a judge"))
    expect(announced(desktop)).to_have_text(["Call at table 1"])
    expect(button(ann, "We no longer need one")).to_be_focused()

    press(ann.locator(".report > summary"))
    press(button(ann, "I won 2-0"))
    expect(announced(bo).last).to_have_text("Confirmed: Ann won 2-0")
    expect(announced(desktop).last).to_have_text("Round 2 is ready to pair")
    expect(steps.text(ann, "Report a different result")).to_be_focused()

    press(bo.locator(".report > summary"))
    press(button(bo, "I won 2-1"))
    expect(announced(ann).last).to_contain_text("Disputed. The reports differ")
    expect(announced(desktop).last).to_have_text("Disputed: 1.")

    press(button(desktop, "Bo won 2-1"))
    expect(announced(ann).last).to_have_text("Confirmed: Bo won 2-1")
    expect(desktop.locator("#table-1.done").get_by_role("link", name="Table 1")).to_be_focused()
