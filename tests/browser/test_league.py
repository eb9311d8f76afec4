"""A store's month: three league nights, a correction and the playoff."""

import re
from itertools import combinations

from playwright.sync_api import expect

from tests.browser import steps
from tests.browser.steps import button, heading, text

NAMES = ("Ana", "Bo", "Cy", "Di")
PLACE_POINTS = (5, 3, 1, 0)
ATTENDANCE_POINTS = 1
ACHIEVEMENT_POINTS = 2
BEST = 2


def link(page, name):
    return page.get_by_role("link", name=name, exact=True)


def open_store(page, tab="Events"):
    link(page, "Store").click()
    page.get_by_role("navigation", name="Store").get_by_role("link", name=tab).click()


def start_season(desktop):
    """Returns the link to its table."""
    open_store(desktop, "Seasons")
    link(desktop, "New season").click()
    desktop.get_by_label("Name", exact=True).fill("Spring")
    button(desktop, "Create season").click()
    pills = desktop.get_by_role("navigation", name="Season")
    link(pills, "Settings").click()
    desktop.get_by_label("Points by place").fill(", ".join(map(str, PLACE_POINTS)))
    desktop.get_by_label("Points for attending").fill(str(ATTENDANCE_POINTS))
    desktop.get_by_label("Best scores that count").fill(str(BEST))
    button(desktop, "Save settings").click()
    expect(text(desktop, "Saved.")).to_be_visible()
    link(pills, "Achievements").click()
    desktop.get_by_label("Name", exact=True).fill("Won on one life")
    desktop.get_by_label("Points", exact=True).fill(str(ACHIEVEMENT_POINTS))
    button(desktop, "Add achievement").click()
    expect(button(desktop, "Retire")).to_be_visible()
    link(pills, "Season table").click()
    link(desktop, "Add events").click()
    desktop.get_by_label("League night").check()
    button(desktop, "Add the ticked events").click()
    link(pills, "Season table").click()
    return link(desktop, "Public page").get_attribute("href")


def hire(desktop, employee):
    open_store(desktop, "Members")
    desktop.get_by_label("Name", exact=True).fill("Eve")
    button(desktop, "Make their link").click()
    employee.goto(desktop.locator("#staff-link").inner_text())
    button(employee, "Join the staff").click()
    expect(heading(employee, "Events")).to_be_visible()


def return_with_one_tap(phones, address):
    for name, phone in phones.items():
        phone.goto(address)
        button(phone, f"Join as {name}").tap()
        expect(phone).to_have_url(re.compile("/me/$"))


def play_rounds(desk, phones, order, *, is_paired=False):
    """Everyone meets everyone, and whoever is earlier in `order` wins. Returns where each match was."""
    played = {}
    for number in (1, 2, 3):
        if number > 1 or not is_paired:
            steps.pair_and_publish(desk, f"Pair round {number}")
        tables = {name: steps.table_of(phones[name], f"Round {number}") for name in order}
        for winner, loser in combinations(order, 2):
            if tables[winner] == tables[loser]:
                steps.report(phones[winner], "I won 2-0")
                expect(text(phones[loser], "Confirmed:")).to_be_visible()
                played[winner, loser] = (number, tables[winner])
    return played


def finish(desk, winner):
    button(desk, "Finish the event").click()
    expect(heading(desk, f"{winner} wins")).to_be_visible()


def worked_out(nights, achievements):
    """The table as (name, total), from each night's (winner, loser) pairs."""
    scores = {name: [] for name in NAMES}
    for night, matches in enumerate(nights):
        points = {name: 3 * sum(winner == name for winner, _ in matches) for name in NAMES}
        for name, for_place in zip(sorted(NAMES, key=points.get, reverse=True), PLACE_POINTS, strict=True):
            extra = ACHIEVEMENT_POINTS * achievements.count((night, name))
            scores[name].append(points[name] + for_place + ATTENDANCE_POINTS + extra)
    totals = {name: sum(sorted(own)[-BEST:]) for name, own in scores.items()}
    assert len(set(totals.values())) == len(NAMES), "A tie would need the tiebreakers too."
    return sorted(totals.items(), key=lambda row: -row[1])


def expect_table(page, rows):
    expect(page.locator(".season-table tbody th a")).to_have_text([name for name, _ in rows])
    expect(page.locator(".season-table tbody .strong")).to_have_text([str(total) for _, total in rows])


def test_three_league_nights_give_the_table_that_is_worked_out_here(server, desktop, new_page, new_phone):
    steps.become_first_organizer(desktop, server)
    steps.create_event(desktop, "League night", "mtg")
    steps.change_settings(desktop, numbers={"Cut": 0, "Swiss rounds": 3})
    console, address = desktop.url, steps.join_link(desktop)
    table, employee, watcher = start_season(desktop), new_page(), new_phone()
    hire(desktop, employee)
    watcher.goto(table)  # It is never loaded again.

    # The first night: everyone types their name, for the last time.
    phones = {name: steps.join(new_phone(), address, name) for name in NAMES}
    desktop.goto(console)
    nights = [play_rounds(desktop, phones, ("Ana", "Bo", "Cy", "Di"))]
    finish(desktop, "Ana")
    expect_table(watcher, worked_out(nights, []))

    # The second is the employee's: five clicks from the store's page to a published round.
    button(employee, "Repeat next week").click()
    address, console = steps.join_link(employee), employee.url
    link(employee, "Tick who came").click()
    button(employee, "Add those ticked").click()
    steps.pair_and_publish(employee, "Pair round 1")
    return_with_one_tap(phones, address)
    nights.append(play_rounds(employee, phones, ("Cy", "Ana", "Di", "Bo"), is_paired=True))
    finish(employee, "Cy")
    expect_table(watcher, worked_out(nights, []))

    # The third: phones enter by themselves, and Di claims an achievement at the last table.
    open_store(desktop)
    button(desktop, "Repeat next week").first.click()
    return_with_one_tap(phones, steps.join_link(desktop))
    expect(desktop.get_by_role("heading", name="4 players")).to_be_visible()
    nights.append(play_rounds(desktop, phones, ("Cy", "Di", "Bo", "Ana")))
    text(phones["Di"], "Claim an achievement").tap()
    button(phones["Di"], re.compile("Won on one life")).tap()
    expect(text(phones["Di"], "My achievements: +2")).to_be_visible()
    finish(desktop, "Cy")
    before = worked_out(nights, [(2, "Di")])
    expect_table(watcher, before)
    expect(watcher.locator(".season-table s")).to_have_count(len(NAMES))

    # A week late, it turns out that Di beat Ana on the second night.
    number, at = nights[1].pop(("Ana", "Di"))
    nights[1]["Di", "Ana"] = (number, at)
    desktop.goto(f"{console}repair/result/{number}/{at}/")
    button(desktop, re.compile("Di won 2-0")).click()
    button(desktop, "Apply").click()
    after = worked_out(nights, [(2, "Di")])
    assert [name for name, _ in after] != [name for name, _ in before]
    expect_table(watcher, after)

    # The leader is away, so the next two play the final.
    leader, second, third, _ = (name for name, _ in after)
    open_store(desktop, "Seasons")
    link(desktop, "Spring").click()
    expect(text(desktop, "Updating")).to_have_count(0)
    link(desktop, "Start the playoff").click()
    desktop.get_by_label("Cut", exact=True).fill("2")
    desktop.get_by_role("checkbox", name=leader).uncheck()
    button(desktop, "Start the playoff").click()
    return_with_one_tap({name: phones[name] for name in (second, third)}, steps.join_link(desktop))
    steps.pair_and_publish(desktop, "Pair final")
    assert steps.table_of(phones[second], "Final") == steps.table_of(phones[third], "Final") == 1
    steps.report(phones[third], "I won 2-0")
    finish(desktop, third)
    expect(text(watcher, "This season's playoff:")).to_be_visible()
    expect_table(watcher, after)
