"""A Friday night's money: the fee at the door, a prize table, and handing the prizes out."""

from playwright.sync_api import expect

from tests.browser import steps
from tests.browser.steps import button, text


def open_pill(page, name):
    steps.open_tab(page, "Players")
    page.get_by_role("navigation", name="Players", exact=True).get_by_role("link", name=name).click()


def test_a_fee_is_taken_and_a_prize_handed_out(server, desktop, new_phone):
    steps.become_first_organizer(desktop, server)
    steps.create_event(desktop, "Friday", "mtg")
    steps.change_settings(desktop, numbers={"Entry fee": 5, "Swiss rounds": 1, "Cut": 0})
    phone = steps.join(new_phone(), steps.join_link(desktop), "Ana")
    steps.paste_names(desktop, ["Bo"])
    expect(text(phone, "Not marked as paid")).to_be_visible()

    open_pill(desktop, "Fees")
    button(desktop, "Mark paid: Ana").dblclick()
    expect(desktop.get_by_role("link", name="Paid 1").last).to_be_visible()
    expect(phone.get_by_text("Paid", exact=True)).to_be_visible()
    expect(button(desktop, "Mark paid: Bo")).to_be_visible()

    open_pill(desktop, "Prizes")
    button(desktop, "Top 4: 40, 30, 15, 15").click()
    desktop.get_by_role("link", name="Change").click()
    desktop.get_by_label("Fixed sum").fill("60")
    desktop.get_by_label("And also 1").fill("playmat")
    button(desktop, "Preview").click()
    expect(text(desktop, "the pool is 70 store credit")).to_be_visible()
    button(desktop, "Save").click()
    expect(text(desktop, "Saved.")).to_be_visible()

    steps.open_tab(desktop, "Console")
    steps.pair_and_publish(desktop, "Pair round 1")
    steps.settle_the_rest(desktop)
    button(desktop, "Finish the event").click()
    desktop.get_by_role("link", name="Open the hand-out list").click()
    expect(text(desktop, "40 store credit + playmat").first).to_be_visible()
    expect(text(phone, "Collect it from staff.")).to_be_visible()
    button(desktop, "Hand out: Ana").click()
    expect(text(phone, "Handed out")).to_be_visible()
    assert steps.fits_the_screen(phone)
