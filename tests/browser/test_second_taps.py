"""Nothing that acts arrives under the finger. Clocks stand still, so a slow machine changes nothing."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser import steps
from tests.browser.steps import button, heading
from tests.browser.taps import (
    assert_more_taps_do_nothing,
    middle_of,
    open_stopped,
    pressed_by_tap,
    pressing,
    tap,
    tap_at,
)
from tests.clients import Event
from tests.servers import wait_until

NOTE_BOTTOM_ON_OPENING = """document.querySelector(".report").addEventListener("toggle", ({ target }) => {
  target.dataset.bottom = Math.round(target.getBoundingClientRect().bottom);
})"""
NOTE_ANSWERS = """() => {
  const { text } = Response.prototype;
  Response.prototype.text = function () { return text.call(this).finally(() => (window.hasAnswer = true)); };
}"""


@pytest.fixture
def event(server, desktop):
    steps.become_first_organizer(desktop, server)
    expect(heading(desktop, "Events")).to_be_visible()
    return Event.create(server, server.token(), "mtg", 8)


def test_a_phone_neither_reports_nor_calls_a_judge_by_a_second_tap(event, new_phone):
    uid = event.start_round()["tables"][0]["players"][0]
    phone = new_phone(viewport={"width": 360, "height": 560})
    open_stopped(phone, event.call("POST", f"players/{uid}/link/")["path"])
    spot = tap(phone.locator(".report > summary"))
    expect(button(phone, "I won 2-0")).to_be_in_viewport()
    button(phone, "I won 2-0").evaluate(
        "(button, y) => scrollBy(0, button.getBoundingClientRect().top + 20 - y)", spot[1]
    )
    spot[0] -= 20  # Clear of the gap between two buttons, and as near as a thumb comes.
    assert_more_taps_do_nothing(phone, spot)

    phone.clock.run_for(300)
    spot = tap(button(phone, "I won 2-1"))
    expect(steps.text(phone, "Received:")).to_be_visible()
    assert pressed_by_tap(phone, spot) is None
    phone.clock.resume()
    expect(steps.text(phone, "Confirmed: Player")).to_contain_text("won 2-1")
    expect(button(phone, "Call a judge")).to_be_visible()


def test_the_results_are_in_sight_and_at_rest_as_soon_as_they_open(event, new_phone):
    uid = event.start_round()["tables"][0]["players"][0]
    phone = new_phone(viewport={"width": 360, "height": 560})
    phone.goto(event.call("POST", f"players/{uid}/link/")["path"])
    phone.evaluate(NOTE_BOTTOM_ON_OPENING)
    phone.locator(".report > summary").tap()
    expect(phone.locator(".report")).to_have_attribute("data-bottom", re.compile("."))
    assert int(phone.locator(".report").get_attribute("data-bottom")) <= 560


def test_a_double_click_settles_one_of_two_disputes(event, desktop):
    for table in event.start_round()["tables"][:2]:
        for uid, result in zip(table["players"], ("20", "02"), strict=True):
            event.phone(uid).report(result)
    open_stopped(desktop, f"/events/{event.id}/desk/")
    spot = tap(desktop.locator("#table-1.disputed .wins button").first)
    expect(desktop.locator(".table.disputed")).to_have_count(1)
    assert_more_taps_do_nothing(desktop, spot)
    desktop.clock.run_for(300)
    assert pressed_by_tap(desktop, spot) == "2-0"
    expect(desktop.locator(".table.disputed")).to_have_count(0)


def test_a_double_click_drops_once_while_other_spots_and_the_keyboard_wait_for_nothing(event, desktop):
    open_stopped(desktop, f"/events/{event.id}/players/")
    spot = tap(button(desktop, "Drop Player 0"))
    expect(button(desktop, "Undrop Player 0")).to_be_visible()
    assert_more_taps_do_nothing(desktop, spot)
    for name in ("Player 1", "Player 2", "Player 3"):
        tap(button(desktop, f"Drop {name}"))
        expect(button(desktop, f"Undrop {name}")).to_be_visible()
    button(desktop, "Undrop Player 3").press("Enter")
    expect(button(desktop, "Drop Player 3")).to_be_visible()


def test_a_slow_page_load_leaves_the_spot_covered(event, desktop):
    open_stopped(desktop, f"/events/{event.id}/")
    spot = middle_of(button(desktop, "Pair round 1"))
    # The tap is taken five seconds before the form goes, as if its answer took that long.
    desktop.evaluate("document.addEventListener('click', (event) => event.preventDefault(), { once: true })")
    tap_at(desktop, spot)
    desktop.clock.run_for(5000)
    expect(desktop.locator(".tap-guard")).to_have_count(0)
    button(desktop, "Pair round 1").press("Enter")
    expect(heading(desktop, "Round 1 is a draft")).to_be_visible()
    assert_more_taps_do_nothing(desktop, spot)


def test_a_live_redraw_covers_only_the_controls_that_take_anothers_place(event, desktop):
    open_stopped(desktop, f"/events/{event.id}/players/")
    changed, same = (middle_of(button(desktop, f"Drop Player {number}")) for number in (1, 2))
    uid = next(each["uid"] for each in event.get("players/")["results"] if each["name"] == "Player 1")
    event.call("PUT", f"players/{uid}/status/", {"status": "dropped"})
    desktop.evaluate("import('/static/js/region.js').then(({ redraw }) => redraw())")
    expect(button(desktop, "Undrop Player 1")).to_be_visible()
    assert_more_taps_do_nothing(desktop, changed)
    assert pressed_by_tap(desktop, same) == "Drop"


def test_an_earlier_results_answer_waits_for_the_press_on_the_next(event, desktop):
    event.start_round()
    open_stopped(desktop, f"/events/{event.id}/")
    first, second = (desktop.locator(f"#table-{number} .wins button").first for number in (1, 2))
    desktop.evaluate(NOTE_ANSWERS)
    held = []
    desktop.route(lambda url: "/tables/1/" in url, lambda route: held.append(route), times=1)
    tap(first)
    wait_until(lambda: desktop.evaluate("true") and held, "the first result")
    with pressing(second):
        held[0].continue_()
        wait_until(lambda: desktop.evaluate("window.hasAnswer"), "its answer")
    expect(desktop.locator(".table.done")).to_have_count(2)


def test_the_notice_of_a_lost_connection_waits_for_a_press(event, desktop):
    desktop.route(re.compile(r"/(stream|pulse/)\?"), lambda route: route.abort())
    open_stopped(desktop, f"/events/{event.id}/")
    with pressing(button(desktop, "Pair round 1")):
        desktop.evaluate("dispatchEvent(new Event('offline'))")
        desktop.clock.run_for(1500)
        expect(desktop.locator("#live")).to_have_attribute("data-state", "offline")
    expect(heading(desktop, "Round 1 is a draft")).to_be_visible()


def test_a_long_press_holds_the_page_up_for_two_seconds_at_most(event, desktop):
    open_stopped(desktop, f"/events/{event.id}/")
    with pressing(button(desktop, "Pair round 1")):
        desktop.evaluate("void tapGuard.around(() => (document.title = 'Changed'))")
        desktop.clock.run_for(1900)
        assert desktop.title() != "Changed"
        desktop.clock.run_for(100)
        assert desktop.title() == "Changed"


def test_a_cover_lies_on_whole_pixels_and_hides_all_of_its_control(event, desktop):
    open_stopped(desktop, f"/events/{event.id}/")
    arrival = "position: fixed; left: -0.5px; top: 0.625px; width: 900px; height: 99.5px; z-index: 9"
    desktop.evaluate(
        """(style) => tapGuard.around(() => {
          document.body.appendChild(document.createElement("button")).style.cssText = style;
        })""",
        arrival,
    )
    assert desktop.locator(".tap-guard").last.bounding_box() == {"x": -1, "y": 0, "width": 901, "height": 101}
