"""A trios event, from people forming teams on their phones to a winner."""

import json

from playwright.sync_api import expect

import interchange
from tests.browser import steps
from tests.browser.steps import button, heading


def form_team(new_phone, link, team, names):
    first = new_phone()
    first.goto(link)
    first.get_by_label("Your name").fill(names[0])
    first.locator("[name=team_name]").fill(team)
    button(first, "Join").tap()
    team_link = first.locator("#team-link").get_attribute("href")
    return [first, *(steps.join(new_phone(), team_link, name) for name in names[1:])]


def slip(desktop, table, result):
    desktop.locator(".slip [name=table]").fill(str(table))
    desktop.locator(".slip [name=result]").fill(result)
    desktop.keyboard.press("Enter")
    expect(desktop.locator(f"#table-{table}.done")).to_be_visible()


def test_members_report_their_own_seats_and_the_teams_result_follows(server, desktop, new_phone):
    steps.become_first_organizer(desktop, server)
    steps.create_event(desktop, "Trios night", "mtg-trios")
    ann, bo, cy = form_team(new_phone, steps.join_link(desktop), "Owls", ["Ann", "Bo", "Cy"])
    desktop.get_by_label("Teams, one per line").fill(
        "Foxes: Di, Ed, Flo\nHares: Gil, Hal, Ida\nMoles: Jo, Kit, Lu"
    )
    button(desktop, "Add teams").click()
    expect(steps.text(desktop, "Moles").first).to_be_visible()
    steps.change_settings(desktop, numbers={"Swiss rounds": 2})

    steps.pair_and_publish(desktop, "Pair round 1")
    table = steps.table_of(ann, "Round 1")
    for phone, seat in ((ann, "A"), (bo, "B"), (cy, "C")):
        expect(phone.locator(".seat-number")).to_have_text(f"Seat {seat}")
    steps.report(ann, "I won 2-1")
    steps.report(bo, "Draw 1-1")
    expect(cy.locator(".seat-matches .score")).to_have_count(2)
    expect(desktop.locator(f"#table-{table}:not(.done) .score")).to_have_count(2)
    assert steps.fits_the_screen(cy)
    steps.report(cy, "I won 2-0")
    expect(steps.text(ann, "Owls won 2-0-1")).to_be_visible()
    slip(desktop, 3 - table, "21 02 20")

    steps.pair_and_publish(desktop, "Pair round 2")
    table = steps.table_of(bo, "Round 2")
    button(desktop, "Seat A: Ann won 2-0").click()
    expect(steps.text(ann, "Ann won 2-0")).to_be_visible()
    steps.report(bo, "I won 2-0")
    expect(desktop.locator(f"#table-{table}.done")).to_be_visible()
    desktop.get_by_role("link", name=f"Table {3 - table}", exact=True).click()
    desktop.get_by_label("Or type it").press("Enter")
    desktop.get_by_label("Or type it").fill("21")
    desktop.keyboard.press("Enter")
    expect(steps.text(desktop, "Correct the result")).to_be_visible()
    desktop.get_by_role("link", name="Back to the round").click()
    button(desktop, "Finish the event").click()
    expect(heading(desktop, "Owls wins")).to_be_visible()

    event = interchange.read_log(json.dumps(steps.download_log(desktop)).encode()).tournament
    assert [game.score for game in event.rounds[1].pods[table - 1].games] == [(2, 0, 0)] * 2
