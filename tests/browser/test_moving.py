from playwright.sync_api import expect

from tests.browser import steps
from tests.browser.conftest import HOSTNAME
from tests.browser.steps import button, heading
from tests.servers import running_server


def test_an_event_moves_to_another_server_in_mid_round(server, desktop, new_page, new_phone, tmp_path):
    steps.become_first_organizer(desktop, server)
    steps.create_event(desktop, "Open", "mtg")
    phone = steps.join(new_phone(), steps.join_link(desktop), "Zoë")
    steps.paste_names(desktop, ["Ann", "Bo", "Cy"])
    steps.pair_and_publish(desktop, "Pair round 1")
    button(desktop, "Start the clock").click()
    own = steps.table_of(phone, "Round 1")
    desktop.locator(f"#table-{3 - own}").get_by_role("button", name="won 2-1").first.click()
    expect(heading(desktop, "1 table outstanding")).to_be_visible()

    steps.open_tab(desktop, "Files")
    desktop.get_by_role("link", name="Snapshots and moving").click()
    button(desktop, "Freeze this copy").click()
    with desktop.expect_download() as download:
        desktop.get_by_role("link", name="Download the hand-over file").click()
    code = steps.text(phone, "type your re-entry code there").inner_text().split(":")[-1]
    server.stop()

    (tmp_path / "laptop").mkdir()
    with running_server(tmp_path / "laptop", HOSTNAME) as laptop:
        desk = new_page()
        steps.become_first_organizer(desk, laptop)
        desk.get_by_role("link", name="Import a file").click()
        desk.locator("[type=file]").set_input_files(download.value.path())
        button(desk, "Import").click()
        expect(heading(desk, "1 table outstanding")).to_be_visible()
        expect(button(desk, "Pause")).to_be_visible()

        phone.goto(laptop.url)
        phone.get_by_label("Code").fill(code)
        button(phone, "Continue").tap()
        assert steps.table_of(phone, "Round 1") == own
        steps.report(phone, "I won 2-0")
        steps.pair_and_publish(desk, "Pair round 2")
        assert steps.table_of(phone, "Round 2") == 1
