"""A game record from a phone to the table's page."""

from playwright.sync_api import expect

from tests.browser import steps
from tests.browser.steps import button
from tests.interchange.game_records import file, match


def test_a_player_reports_with_a_record_under_screen_names(server, desktop, new_phone):
    steps.become_first_organizer(desktop, server)
    steps.create_event(desktop, "Winter Open", "mtg")
    phone = steps.join(new_phone(), steps.join_link(desktop), "Zoë")
    steps.paste_names(desktop, ["Bo"])
    steps.pair_and_publish(desktop, "Pair round 1")
    steps.table_of(phone, "Round 1")

    record = file(match("bolt_the_bird", "zz_top8", "212"))
    phone.get_by_role("link", name="game record").tap()
    phone.get_by_label("Game record").set_input_files({"name": "m.mtgr", "mimeType": "", "buffer": record})
    button(phone, "Preview").tap()
    phone.get_by_label("“zz_top8” is Zoë").check()
    assert steps.fits_the_screen(phone)
    button(phone, "Report this result").tap()
    expect(steps.text(phone, "Confirmed: Zoë won 2-1")).to_be_visible()

    desktop.goto(f"{desktop.url.partition('?')[0]}rounds/1/tables/1/")
    with desktop.expect_download() as download:
        desktop.get_by_role("link", name="Download").click()
    assert download.value.path().read_bytes() == record
