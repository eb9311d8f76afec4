"""Five friends' round robin, from the first sign-in to its winner."""

from playwright.sync_api import expect

from tests.browser import steps
from tests.browser.steps import button, heading


def test_five_friends_each_meet_the_others_and_rest_once(server, desktop, new_phone):
    steps.become_first_organizer(desktop, server)
    steps.create_event(desktop, "Five friends", "round-robin")
    phone = steps.join(new_phone(), steps.join_link(desktop), "Kate")
    steps.paste_names(desktop, ["Ann", "Bob", "Cy", "Di"])

    button(desktop, "Draw the schedule").click()
    expect(heading(desktop, "Round 1 is ready to pair")).to_be_visible()
    expect(phone.locator("section", has_text="Your next matches")).to_contain_text("Round 4")

    rests = 0
    for number in range(1, 6):
        steps.pair_and_publish(desktop, f"Pair round {number}")
        if table := steps.table_of(phone, f"Round {number}"):
            steps.report(phone, "I won 2-0")
            expect(desktop.locator(f"#table-{table}.done")).to_be_visible()
        else:
            expect(heading(phone, "You rest this round")).to_be_visible()
            rests += 1
        steps.settle_the_rest(desktop)
    button(desktop, "Finish the event").click()
    expect(heading(desktop, "Kate wins")).to_be_visible()
    assert rests == 1

    steps.open_tab(phone, "Schedule")
    expect(phone.locator(".cross .mine .win")).to_have_text(["2-0"] * 4)
    assert steps.fits_the_screen(phone)
