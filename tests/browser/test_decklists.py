"""A Modern list with 57 cards, from a phone whose network drops."""

from playwright.sync_api import expect

from tests.browser import steps
from tests.browser.steps import button, text
from tests.tournaments.decks.lists import GOOD_MODERN, SHORT_MODERN


def test_a_bad_list_is_kept_flagged_and_corrected(server, desktop, new_phone):
    steps.become_first_organizer(desktop, server)
    desktop.get_by_role("link", name="New event").click()
    desktop.get_by_label("Name", exact=True).fill("Friday")
    expect(desktop.get_by_label("Deck format")).to_be_hidden()
    desktop.locator("[value=mtg]").check()
    desktop.get_by_label("Deck format").select_option(label="Modern")
    button(desktop, "Create event").click()
    phone = steps.join(new_phone(), steps.join_link(desktop), "Ana")
    phone.get_by_role("link", name="Submit a deck").tap()
    field = phone.get_by_label("Decklist", exact=True)
    field.fill(SHORT_MODERN)
    address = phone.url
    steps.paste_names(desktop, ["Bo"])

    phone.context.set_offline(True)
    button(phone, "Save my deck").tap()
    expect(field).to_be_hidden()  # The browser shows its own error page.
    phone.context.set_offline(False)
    phone.goto(address)
    expect(field).to_have_value(SHORT_MODERN)
    expect(text(phone, "It has not been saved.")).to_be_visible()

    button(phone, "Save my deck").tap()
    expect(text(phone, "57 cards, 17 in the sideboard")).to_be_visible()
    expect(text(phone, "5 copies of Lightning Bolt")).to_be_visible()
    expect(text(phone, "It has not been saved.")).to_be_hidden()
    assert steps.fits_the_screen(phone)
    expect(text(desktop, "1 decklist has problems.")).to_be_visible()

    field.fill(GOOD_MODERN)
    button(phone, "Save my deck").tap()
    expect(text(phone, "No problems found")).to_be_visible()
    expect(text(desktop, "1 decklist has problems.")).to_be_hidden()
