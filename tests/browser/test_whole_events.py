"""Whole events, from the first sign-in to the downloaded log."""

import json
from collections import Counter

from playwright.sync_api import expect

import interchange
import scoring
from tests.browser import steps
from tests.browser.steps import LONG_NAME, button, heading


def winner_by_the_log(log):
    event = interchange.read_log(json.dumps(log).encode()).tournament
    return event.display_names[scoring.compute_standings(event).rows[0].uid]


def test_fourteen_commander_players_reach_a_winner_through_a_top_4(server, desktop, new_phone):
    steps.become_first_organizer(desktop, server)
    steps.create_event(desktop, "Friday Commander", "commander")
    link = steps.join_link(desktop)
    phones = {name: steps.join(new_phone(), link, name) for name in ("Zoë", "<b>Bo</b>", LONG_NAME)}
    steps.paste_names(desktop, [f"Player {letter}" for letter in "ABCDEFGHIJK"])
    expect(steps.text(desktop, "2 tables of 4, 2 tables of 3")).to_be_visible()

    button(desktop, "Pair round 1").click()
    expect(heading(desktop, "Round 1 is a draft")).to_be_visible()
    phones["Zoë"].reload()
    expect(heading(phones["Zoë"], "You're in")).to_be_visible()
    button(desktop, "Publish").click()

    for number in (1, 2, 3):
        if number > 1:
            steps.pair_and_publish(desktop, f"Pair round {number}")
        tables = {name: steps.table_of(phone, f"Round {number}") for name, phone in phones.items()}
        assert all(map(steps.fits_the_screen, phones.values()))
        steps.report(phones["Zoë"], "I won")
        expect(steps.text(phones["Zoë"], "Confirmed: Zoë won")).to_be_visible()
        expect(desktop.locator(f"#table-{tables['Zoë']}.done")).to_be_visible()
        steps.settle_the_rest(desktop)
        if number == 1:
            server.restart()
        if number == 2:
            leaver = phones.pop("<b>Bo</b>")
            steps.text(leaver, "Drop from the event").tap()
            button(leaver, "Yes, drop me").tap()
            expect(steps.text(leaver, "You will not be paired again. If")).to_be_visible()

    steps.pair_and_publish(desktop, "Make the cut")
    assert steps.table_of(phones["Zoë"], "Final") == 1
    steps.report(phones["Zoë"], "I won")
    button(desktop, "Finish the event").click()
    expect(heading(desktop, "Zoë wins")).to_be_visible()
    expect(phones[LONG_NAME].locator(".podium li").first).to_contain_text("Zoë")

    log = steps.download_log(desktop)
    assert log["format_version"] == "1.2"
    assert [round_["stage"] for round_ in log["rounds"]] == [0, 0, 0, 4]
    assert [sorted(len(pod["players"]) for pod in round_["pods"]) for round_ in log["rounds"]] == [
        [3, 3, 4, 4],
        [3, 3, 4, 4],
        [3, 3, 3, 4],
        [4],
    ]
    assert winner_by_the_log(log) == "Zoë"


def test_nine_duellists_reach_a_winner_through_a_top_4(server, desktop, new_phone):
    steps.become_first_organizer(desktop, server)
    steps.create_event(desktop, "Modern Monday", "mtg")
    link = steps.join_link(desktop)
    phones = {name: steps.join(new_phone(), link, name) for name in "ABCDEFGHJ"}
    expect(desktop.get_by_role("heading", name="9 players")).to_be_visible()
    expect(steps.text(desktop, "5 rounds and a top 4")).to_be_visible()
    button(desktop, "Use this").click()
    steps.change_settings(desktop, {"A player's report counts": "When a second player confirms it"})

    steps.pair_and_publish(desktop, "Pair round 1")
    seated = {}
    for phone in phones.values():
        seated.setdefault(steps.table_of(phone, "Round 1"), []).append(phone)
    expect(heading(seated[None][0], "You have a bye")).to_be_visible()

    first, second = seated[1]
    steps.report(first, "I won 2-1")
    expect(steps.text(first, "A second player has to confirm it.")).to_be_visible()
    button(second, "Confirm this result").tap()
    expect(steps.text(first, "Confirmed:")).to_be_visible()

    for reporter in seated[2]:
        steps.report(reporter, "I won 2-0")
        for phone in seated[2]:
            expect(phone.locator("#report .notice")).to_be_visible()
    expect(steps.text(desktop, "Disputed: 2.")).to_be_visible()
    desktop.get_by_label("Table", exact=True).focus()
    desktop.keyboard.type("2\n111\n3\n1-0\n")
    expect(steps.text(seated[2][0], "Confirmed: Draw 1-1-1")).to_be_visible()
    expect(heading(desktop, "1 table outstanding")).to_be_visible()
    steps.settle_the_rest(desktop)

    for number in range(2, 6):
        steps.pair_and_publish(desktop, f"Pair round {number}")
        steps.settle_the_rest(desktop)
    steps.pair_and_publish(desktop, "Make the cut")
    expect(button(desktop, "Draw 1-1")).to_have_count(0)
    steps.settle_the_rest(desktop)
    steps.pair_and_publish(desktop, "Pair final")
    steps.settle_the_rest(desktop)
    button(desktop, "Finish the event").click()

    log = steps.download_log(desktop)
    expect(heading(desktop, f"{winner_by_the_log(log)} wins")).to_be_visible()
    assert [round_["stage"] for round_ in log["rounds"]] == [0, 0, 0, 0, 0, 4, 2]
    swiss = log["rounds"][:5]
    assert max(Counter(frozenset(pod["players"]) for r in swiss for pod in r["pods"]).values()) == 1
    assert len({uid for round_ in swiss for uid in round_["byes"]}) == 5
    assert [len(pod["games"]) for pod in swiss[0]["pods"]] == [3, 3, 1, 2]
