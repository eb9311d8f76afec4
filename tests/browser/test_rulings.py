"""Rulings from the pages that staff keep open."""

from playwright.sync_api import expect

from tests.browser import steps
from tests.browser.steps import button


def test_an_open_table_page_follows_a_game_loss_and_a_dispute_and_keeps_the_reason(
    server, desktop, new_phone
):
    steps.become_first_organizer(desktop, server)
    steps.create_event(desktop, "Friday", "mtg")
    link = steps.join_link(desktop)
    zoe, bo = (steps.join(new_phone(), link, name) for name in ("Zoë", "Bo"))
    steps.pair_and_publish(desktop, "Pair round 1")
    desktop.get_by_role("link", name="Table 1").click()

    seat = desktop.locator("#penalties > li").filter(has_text="Penalty for Zoë")
    seat.get_by_text("Give a penalty").click()
    seat.get_by_label("Game loss").check()
    seat.get_by_label("Infraction").fill("Deck problem")
    button(seat, "Record the penalty").click()
    for page in (zoe, bo, desktop):
        expect(page.locator("#live")).to_contain_text("Zoë has a game loss.")

    reason = desktop.get_by_label("Reason, for the history")
    reason.fill("Both agreed at the desk")
    reason.blur()
    steps.report(zoe, "I won 2-1")
    expect(bo.locator("#live")).to_contain_text("Confirmed: Zoë won 2-1")
    steps.report(bo, "I won 2-0")
    expect(desktop.locator(".claims")).to_contain_text("Bo says: Bo won 2-0")
    expect(reason).to_have_value("Both agreed at the desk")
    button(desktop, "Bo won 2-1").click()
    expect(desktop.locator(".change").first).to_contain_text("Both agreed at the desk")
    expect(zoe.locator("#live")).to_contain_text("Confirmed: Bo won 2-1")


def give_match_loss_to_ticked(page, name, label):
    page.get_by_role("checkbox", name=name).check()
    give = button(page, "Give the match loss")
    expect(give).to_be_hidden()
    page.locator(".toolbar summary", has_text=label).click()
    expect(page.locator(".toolbar")).to_contain_text("loses the whole round")
    give.click()
    expect(give).to_be_hidden()


def test_a_match_loss_from_the_roster_or_the_seating_board_asks_first(server, desktop):
    steps.become_first_organizer(desktop, server)
    steps.create_event(desktop, "Friday", "mtg")
    steps.paste_names(desktop, ["Ann", "Bo", "Cy", "Di", "Ed", "Fay"])
    steps.open_tab(desktop, "Players")
    give_match_loss_to_ticked(desktop, "Ann", "Get a match loss")
    expect(desktop.get_by_role("listitem").filter(has_text="Next: Match loss")).to_contain_text("Ann")

    steps.open_tab(desktop, "Console")
    button(desktop, "Pair round 1").click()
    give_match_loss_to_ticked(desktop, "Fay", "Match loss")
    losers = desktop.locator("#board section", has=desktop.get_by_role("heading", name="Loss"))
    expect(losers.get_by_role("listitem")).to_contain_text(["Ann", "Fay"])
