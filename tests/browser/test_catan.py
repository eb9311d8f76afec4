"""A Catan event, reported from phones up to its final."""

from playwright.sync_api import expect

from tests.browser import steps
from tests.browser.steps import button, heading

# Di wins every game, and Bo's victory points make him the best of the rest.
SCORES = {"Ann": 4, "Bo": 8, "Cy": 6, "Di": 10}


def send_scores(phone, scores):
    for name, score in scores.items():
        phone.locator("#report").get_by_label(name, exact=True).fill(str(score))
    button(phone, "Send this result").tap()


def test_three_games_and_a_final_are_reported_from_phones(server, desktop, new_phone):
    steps.become_first_organizer(desktop, server)
    steps.create_event(desktop, "Harbour Cup", "catan")
    link = steps.join_link(desktop)
    phones = [steps.join(new_phone(), link, name) for name in ("Bo", "Di")]
    steps.paste_names(desktop, ["Ann", "Cy"])

    seats = set()
    for number in (1, 2, 3):
        steps.pair_and_publish(desktop, f"Pair round {number}")
        phone = phones[number % 2]
        steps.table_of(phones[0], f"Round {number}")
        steps.table_of(phone, f"Round {number}")
        seats.add(phones[0].locator(".seat-number").inner_text())
        phone.locator(".report > summary").tap()
        if number == 1:
            send_scores(phone, SCORES | {"Di": 9})
            expect(steps.text(phone, "The winner needs at least 10 victory points")).to_be_visible()
        send_scores(phone, SCORES)
        expect(steps.text(phone, "Confirmed:")).to_be_visible()
    assert len(seats) == 3

    steps.pair_and_publish(desktop, "Make the cut")
    steps.table_of(phones[0], "Final")
    phones[0].locator(".report > summary").tap()
    assert steps.fits_the_screen(phones[0])
    send_scores(phones[0], {"Ann": 11, "Bo": 7, "Cy": 9, "Di": 7})
    button(desktop, "Finish the event").click()
    expect(heading(desktop, "Ann wins")).to_be_visible()

    steps.open_tab(desktop, "Standings")
    expect(desktop.locator("tbody th.name")).to_contain_text(["Ann", "Cy", "Di", "Bo"])
    steps.open_tab(phones[0], "Standings")
    expect(phones[0].get_by_role("columnheader")).to_have_text(["#", "Player", "Pts", "VP"])
