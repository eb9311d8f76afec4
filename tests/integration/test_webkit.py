"""The engine of every iPhone's browser, in a narrow window."""

from tests.clients import Event
from tests.integration.webkit import running_webkit


def join(phone, name):
    if phone.run("return document.readyState == 'complete' && !window.hasSent"):
        phone.run("addEventListener('submit', () => { window.hasSent = true; })")
        phone.fill("//input[@name = 'name']", name)
        if phone.run("return document.querySelector('[name=name]').value") == name:
            phone.click("//button[normalize-space() = 'Join']")


def report_a_win(phone):
    if phone.run("return document.querySelector('details.report')?.open"):
        phone.click("//button[normalize-space() = 'I won 2-0']")
    else:
        phone.click("//summary[normalize-space() = 'Report the result']")


def close_the_panel(phone):
    phone.run("document.querySelector('details.report[open]')?.removeAttribute('open')")


def test_a_phone_joins_is_told_its_table_and_reports(new_server, cleanup, tmp_path):
    phone = cleanup.enter_context(running_webkit(tmp_path))
    server = new_server("server")
    server.start()
    event = Event.create(server, server.token(), "mtg", ["Bo"])
    link = f"{server.url}/j/{event.get('')['join_code']}/"

    phone.until("a narrow window", lambda: phone.call("POST", "/window/rect", {"width": 390, "height": 844}))
    phone.until("the join page", lambda: phone.shows("Your name"), lambda: phone.open(link))
    phone.until("the entry", lambda: phone.shows("You're in"), lambda: join(phone, "Ann"))
    phone.until("the stream", lambda: phone.run("return !!document.querySelector('[data-state=streaming]')"))
    phone.until("a mark on the page", lambda: phone.run("return window.isSamePage = true"))

    event.start_round()
    phone.until("the table", lambda: phone.shows("Report the result"))
    phone.until(
        "the report", lambda: event.get("rounds/1/")["tables"][0]["result"], lambda: report_a_win(phone)
    )
    # A repeated tap may have opened the panel again, and an open panel holds redraws.
    phone.until("the result", lambda: phone.shows("Confirmed:"), lambda: close_the_panel(phone))
    assert [(row["name"], row["points"]) for row in event.fresh_standings()] == [("Ann", 3), ("Bo", 0)]
    # Had a script failed, the plain form would have reported too, but on a new page.
    assert phone.until("the mark", lambda: phone.run("return [window.isSamePage]")) == [True]
    assert "Traceback" not in server.output
