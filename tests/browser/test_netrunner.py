"""A Netrunner event, from the first sign-in through a double-elimination cut."""

import json
import re

from playwright.sync_api import expect

import interchange
from tests.browser import steps
from tests.browser.steps import button, heading


def test_single_sided_swiss_and_a_double_elimination_cut_reach_a_winner(server, desktop, new_phone):
    steps.become_first_organizer(desktop, server)
    steps.create_event(desktop, "Circuit Opener", "netrunner-single")
    phone = steps.join(new_phone(), steps.join_link(desktop), "Kate")
    phone.get_by_role("link", name="Submit a deck").tap()
    phone.get_by_label("Corp identity").fill("Ob Superheavy Logistics")
    button(phone, "Save my deck").tap()
    expect(steps.text(phone, "Ob Superheavy Logistics")).to_be_visible()
    steps.paste_names(desktop, [f"Player {letter}" for letter in "ABCDE"])
    steps.change_settings(desktop, numbers={"Swiss rounds": 2})

    sides = set()
    for number in (1, 2):
        steps.pair_and_publish(desktop, f"Pair round {number}")
        table = steps.table_of(phone, f"Round {number}")
        sides.add(phone.locator(".seat-number").inner_text())
        steps.report(phone, "I won 3-0")
        expect(desktop.locator(f"#table-{table}.done")).to_be_visible()
        expect(phone.locator(".standing")).to_contain_text(f"{number}-0-0")
        steps.settle_the_rest(desktop)
    assert sides == {"Corp", "Runner"}

    steps.pair_and_publish(desktop, "Make the cut")
    expect(phone.locator(".seat-number")).to_have_text("You choose your side")
    steps.report(phone, "I won as Runner")
    expect(phone.locator(".seat-number")).to_have_text("Runner")
    assert steps.fits_the_screen(phone)
    steps.settle_the_rest(desktop)
    next_step = button(desktop, re.compile("^(Pair |Finish the event)"))
    while next_step.inner_text().startswith("Pair"):
        steps.pair_and_publish(desktop, next_step.inner_text())
        steps.settle_the_rest(desktop)
    next_step.click()
    expect(heading(desktop, "wins")).to_be_visible()

    event = interchange.read_log(json.dumps(steps.download_log(desktop)).encode()).tournament
    assert [round_.stage for round_ in event.playoff_rounds][:4] == [4, 4, 3, 2]
