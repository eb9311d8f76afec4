"""The progress page of a background job."""

from playwright.sync_api import expect

from interchange import write_log
from pairing import simulate_event
from rulebook.presets import PRESETS
from tests.browser.steps import become_first_organizer, button, text
from tournaments.jobs import sizes


def test_the_progress_page_outlasts_a_lost_connection_and_moves_on_by_itself(server, desktop):
    log = write_log(simulate_event(PRESETS["mtg"].config, 600, 0, rounds=4))
    assert len(log) >= sizes.BIG_FILE_BYTES
    become_first_organizer(desktop, server)
    desktop.get_by_role("link", name="Import a file").click()
    file = {"name": "log.json", "mimeType": "application/json", "buffer": log}
    desktop.locator("[type=file]").set_input_files(file)
    desktop.route("**/jobs/*/status/", lambda route: route.abort())
    button(desktop, "Import").click()

    expect(text(desktop, "No connection.")).to_be_visible()
    expect(desktop.locator("#job-running")).to_be_hidden()
    desktop.unroute("**/jobs/*/status/")
    expect(desktop.get_by_role("navigation", name="Event")).to_be_visible()
    assert "/events/" in desktop.url
