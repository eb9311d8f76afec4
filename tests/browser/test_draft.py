"""A booster draft of 19 players, from the first sign-in to its winner."""

import json
import re

from playwright.sync_api import expect

import interchange
from rulebook.phases import groups_in
from tests.browser import steps
from tests.browser.steps import button, heading


def test_nineteen_players_draft_in_two_pods_and_play_three_rounds(server, desktop, new_phone):
    steps.become_first_organizer(desktop, server)
    steps.create_event(desktop, "Friday Draft", "draft")
    phone = steps.join(new_phone(), steps.join_link(desktop), "Kate")
    steps.paste_names(desktop, [f"Player {letter}" for letter in "ABCDEFGHIJKLMNOPQR"])
    projector = desktop.context.new_page()
    projector.goto(desktop.url + "projector/")

    button(desktop, "Seat the pods").click()
    expect(heading(phone, re.compile(r"Pod [12] Seat \d+"))).to_be_visible()
    expect(projector.locator("#groups li li")).to_have_count(19)
    assert steps.fits_the_screen(phone)

    steps.open_tab(desktop, "Pods")
    other = desktop.locator("#group-1 li").filter(has_not_text="Kate").last
    seat = other.locator(".seat").inner_text()
    other.get_by_role("checkbox").check()
    desktop.get_by_label("Kate").check()
    button(desktop, "Swap the two").click()
    expect(heading(phone, f"Pod 1 Seat {seat}")).to_be_visible()
    expect(phone.locator(".passes li").first).to_contain_text(f"Seat {int(seat) % 10 + 1}")

    steps.open_tab(desktop, "Console")
    button(desktop, "Start the clock").click()
    expect(phone.locator(".timer")).to_contain_text(re.compile(r"Drafting\s+44:"))
    button(desktop, "Start deck building").click()
    expect(phone.locator(".timer")).to_contain_text(re.compile(r"Deck building\s+24:"))
    expect(projector.locator("#clock")).to_contain_text("Deck building")

    for number in (1, 2, 3):
        steps.pair_and_publish(desktop, f"Pair round {number}")
        table = steps.table_of(phone, f"Round {number}")
        steps.report(phone, "I won 2-0")
        expect(desktop.locator(f"#table-{table}.done")).to_be_visible()
        steps.settle_the_rest(desktop)
    expect(phone.locator(".standing")).to_contain_text("3-0-0")
    button(desktop, "Finish the event").click()
    expect(heading(desktop, "wins")).to_be_visible()

    event = interchange.read_log(json.dumps(steps.download_log(desktop)).encode()).tournament
    ten, nine = groups_in(event, 1)
    assert (len(ten), len(nine), event.players_by_uid[ten[int(seat) - 1]].name) == (10, 9, "Kate")
    assert all(ten[index + 5] in event.rounds[0].pod_of[ten[index]].players for index in range(5))
    for round_ in event.rounds:
        assert all((pod.players[0] in ten) == (pod.players[1] in ten) for pod in round_.pods)
    assert len({uid for round_ in event.rounds for uid in round_.byes if uid in nine}) == 3
