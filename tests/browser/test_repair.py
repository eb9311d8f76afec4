"""Putting a round right while phones are watching."""

from dataclasses import replace

from playwright.sync_api import expect

import interchange
from rulebook.snapshot import Status
from tests.browser import steps
from tests.browser.steps import button, heading
from tests.events import event, play, uid, with_players


def choose_case(page, name):
    steps.open_tab(page, "Put it right")
    page.get_by_role("link", name=name).click()


def test_a_latecomer_fills_the_short_pod_and_its_phones_see_them(server, desktop, new_phone):
    steps.become_first_organizer(desktop, server)
    steps.create_event(desktop, "Friday", "commander")
    phone = steps.join(new_phone(), steps.join_link(desktop), "Ann")
    steps.paste_names(desktop, ["Bo", "Cy"])
    steps.pair_and_publish(desktop, "Pair round 1")
    assert steps.table_of(phone, "Round 1") == 1

    choose_case(desktop, "Someone arrived late")
    desktop.get_by_label("New players").fill("Dee")
    button(desktop, "Show the options").click()
    option = desktop.get_by_role("region", name="Fill the empty seats")
    expect(option).to_contain_text("Nobody else moves")
    button(option, "Apply").click()

    expect(desktop.locator("#table-1")).to_contain_text("Dee")
    expect(phone.locator(".place")).to_contain_text("Dee")


def test_an_undrop_cascades_around_a_table_that_has_begun(server, desktop, new_phone):
    """A has 6 points. Tables 2 and 3 have 3 points, and the bye has none."""
    first = play(
        event("mtg", "ABCDEFGHIJKL"), *(f"{pair} 2-0" for pair in ("AB", "CD", "EF", "GH", "IJ", "KL"))
    )
    second = play(first, *(f"{pair} 2-0" for pair in ("AC", "EG", "IK", "BD", "FH", "JL")))
    third = with_players(play(second, "EI", "CF", "GJ", "BK", "DH", byes="L"), "A", status=Status.DROPPED)
    steps.become_first_organizer(desktop, server)
    token = server.token()
    log = interchange.write_log(replace(third, name="Open"))
    event_id = server.upload("/api/v1/imports/", log, token=token).json()["id"]
    phone = new_phone()
    desktop.goto(f"/events/{event_id}/players/{uid('L')}/")
    button(desktop, "Issue a personal link").click()
    phone.goto(desktop.locator("#personal-link").inner_text())
    assert steps.table_of(phone, "Round 3") is None

    steps.open_tab(desktop, "Console")
    choose_case(desktop, "Someone was dropped by mistake")
    desktop.get_by_label("A Dropped").check()
    button(desktop, "Show the options").click()
    cascade = desktop.get_by_role("region", name="Seat them with the fewest moves")
    begun = cascade.get_by_role("heading", level=3).first.inner_text()
    button(cascade, f"{begun} has begun").click()
    expect(cascade.get_by_role("heading", name=begun)).to_have_count(0)
    expect(cascade).to_contain_text("2 players change place")
    button(cascade, "Apply").click()

    expect(heading(desktop, "6 tables outstanding")).to_be_visible()
    expect(phone.locator(".table-number")).to_be_visible()
