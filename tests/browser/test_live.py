"""Pages that follow the event, on connections that fail."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser import steps
from tests.browser.steps import button, heading

STREAM = re.compile(r"/stream\?")


@pytest.fixture
def phone(server, desktop, new_phone):
    """Ann's, in a 1v1 event of six that is ready to pair."""
    steps.become_first_organizer(desktop, server)
    steps.create_event(desktop, "Modern Monday", "mtg")
    phone = steps.join(new_phone(), steps.join_link(desktop), "Ann")
    steps.paste_names(desktop, ["<b>Bo</b>", "Cy", "Di", "Ed", "Flo"])
    return phone


@pytest.fixture
def table(desktop, phone):
    """Ann's, once round 1 is published and her whole page has arrived."""
    steps.pair_and_publish(desktop, "Pair round 1")
    expect(phone.locator("#report")).to_be_visible()
    return steps.table_of(phone, "Round 1")


def is_streaming(page):
    expect(page.locator("#live")).to_have_attribute("data-state", "streaming")


def reports_in_history(desktop):
    steps.open_tab(desktop, "History")
    expect(steps.text(desktop, "Published round 1.")).to_be_visible()
    return steps.text(desktop, "Reported: ").count()


def test_a_phone_gets_its_seat_from_the_stream_alone_with_a_panel_open(desktop, phone):
    is_streaming(phone)
    steps.text(phone, "My phone and my place").tap()
    phone.route("**/*", lambda route: route.abort())  # The stream is open already.
    steps.pair_and_publish(desktop, "Pair round 1")
    table = steps.table_of(phone, "Round 1")
    names = desktop.locator(f"#table-{table} .name").all_inner_texts()
    expect(phone.locator(".place .seats .name")).to_have_text(names)
    expect(phone.locator(".seat-number")).to_have_text(f"Seat {names.index('Ann') + 1}")
    expect(phone.locator("#report")).to_have_count(0)

    phone.unroute("**/*")
    expect(phone.locator("#report")).to_be_visible()
    expect(steps.text(phone, "get back in with this code")).to_be_visible()


def test_a_report_made_offline_arrives_exactly_once(desktop, phone, table):
    phone.context.set_offline(True)
    steps.report(phone, "I won 2-1")
    expect(steps.text(phone, "Not sent yet: I won 2-1")).to_be_visible()
    expect(steps.text(phone, "No connection.")).to_be_visible()

    # The connection returns, but so poorly that the server's answers are lost.
    arrivals, reloaded = [], False

    def lose_the_first_answers(route):
        if reloaded and arrivals.count(200) >= 2:
            route.continue_()
            return
        loopback = route.request.url.replace("podium.test", "127.0.0.1")
        headers = route.request.all_headers() | {"origin": loopback.split("/t/")[0]}
        arrivals.append(route.fetch(url=loopback, headers=headers).status)
        route.abort()

    phone.route("**/report/", lose_the_first_answers)
    phone.context.set_offline(False)
    expect(desktop.locator(f"#table-{table}.done")).to_be_visible()
    phone.reload()
    expect(steps.text(phone, "Not sent yet: I won 2-1")).to_be_visible()
    reloaded = True
    expect(steps.text(phone, "Not sent yet")).to_be_hidden()
    expect(steps.text(phone, "Confirmed: Ann won 2-1")).to_be_visible()
    assert reports_in_history(desktop) == 1


def test_a_refusal_is_shown_and_a_report_that_comes_too_late_goes_to_staff(desktop, phone, table):
    phone.locator(".report > summary").tap()
    steps.text(phone, "Another result").tap()
    button(phone, "Send this result").tap()
    expect(steps.text(phone, "A result needs at least one game.")).to_be_visible()
    phone.reload()
    button(phone, "Dismiss").tap()
    expect(phone.locator("#outbox")).to_be_hidden()

    phone.context.set_offline(True)
    steps.report(phone, "I won 2-1")
    desktop.locator(f"#table-{table}").get_by_role("button", name="Draw 1-1").click()
    expect(desktop.locator(f"#table-{table}.done")).to_be_visible()
    phone.context.set_offline(False)
    expect(steps.text(phone, "Sent to staff: “Ann won 2-1”")).to_be_visible()
    expect(steps.text(desktop, "Ann says: Ann won 2-1")).to_be_visible()
    button(desktop, "Dismiss").click()
    expect(steps.text(phone, "Sent to staff")).to_be_hidden()
    expect(steps.text(phone, "Confirmed: Draw 1-1")).to_be_visible()


def test_a_revoked_link_loses_its_access_and_its_stream(desktop, phone, table):
    is_streaming(phone)
    ticket = phone.locator("#live-content").get_attribute("data-ticket")
    desktop.get_by_role("link", name="Ann", exact=True).click()
    button(desktop, re.compile("Issue a .*link")).click()
    expect(steps.text(phone, "This phone's link no longer works.")).to_be_visible()
    expect(phone.locator(".place")).to_have_count(0)
    read_to_the_end = "address => fetch(address).then(response => response.text())"
    assert phone.evaluate(read_to_the_end, f"/stream?position=0.0&ticket={ticket}") == (
        "event: ended\ndata: null\n\n"
    )


def test_a_page_without_its_stream_says_so_polls_and_returns_to_the_stream(desktop, phone):
    phone.route(STREAM, lambda route: route.abort())
    phone.reload()
    expect(steps.text(phone, "Live updates are interrupted.")).to_be_visible()
    steps.pair_and_publish(desktop, "Pair round 1")
    assert steps.table_of(phone, "Round 1")
    expect(phone.locator("#report")).to_be_visible()
    phone.unroute(STREAM)
    phone.evaluate("window.dispatchEvent(new Event('online'))")
    is_streaming(phone)
    expect(steps.text(phone, "Live updates are interrupted.")).to_be_hidden()


def test_the_server_stops_with_streams_open_and_pages_catch_up_afterwards(server, desktop, phone):
    is_streaming(phone)
    server.stop()
    assert "timeout graceful shutdown exceeded" not in server.output
    expect(steps.text(phone, "No connection.")).to_be_visible()
    server.start()
    steps.pair_and_publish(desktop, "Pair round 1")
    assert steps.table_of(phone, "Round 1")
    expect(steps.text(phone, "No connection.")).to_be_hidden()


def test_a_redraw_keeps_what_staff_have_opened_and_typed(desktop, phone, table):
    steps.text(desktop, "Take back this round").click()
    desktop.get_by_label("Reason").fill("Wrong list")
    desktop.get_by_label("Table", exact=True).fill("12")
    steps.report(phone, "I won 2-0")
    expect(desktop.locator(f"#table-{table}.done")).to_be_visible()
    expect(desktop.get_by_label("Reason")).to_be_visible()
    expect(desktop.get_by_label("Reason")).to_have_value("Wrong list")
    expect(desktop.get_by_label("Table", exact=True)).to_have_value("12")
    expect(desktop.get_by_label("Table", exact=True)).to_be_focused()


def test_a_redraw_on_its_way_when_the_results_are_opened_waits_until_they_close(desktop, phone, table):
    is_streaming(phone)
    held = []
    phone.route(phone.url, lambda route: route.continue_() if held else held.append(route))
    with phone.expect_request(phone.url):
        desktop.locator(f"#table-{table}").get_by_role("button", name="Ann won 2-0").click()
    phone.locator(".report > summary").tap()
    with phone.expect_request_finished(lambda request: request.url == phone.url):
        held[0].continue_()
    phone.wait_for_timeout(500)  # For what must not happen.
    expect(button(phone, "I won 2-1")).to_be_visible(timeout=1)

    phone.locator(".report > summary").tap()
    expect(steps.text(phone, "Confirmed: Ann won 2-0")).to_be_visible()


def test_of_slips_typed_quickly_each_refusal_and_failure_names_its_table(desktop, table):
    def cut_off_table_3(route):
        route.abort() if "table=3&" in route.request.post_data else route.continue_()

    desktop.route("**/slip/", cut_off_table_3)
    desktop.get_by_label("Table", exact=True).focus()
    desktop.keyboard.type("1\nxx\n2\n30\n3\n20\n9\n20\n1\n21\n")
    expect(heading(desktop, "2 tables outstanding")).to_be_visible()
    expect(desktop.locator("#messages .error")).to_have_text(
        [
            re.compile("“xx” for table 1: .* not a result"),
            re.compile("“30” for table 2: 3-0 is not possible"),
            re.compile("“20” for table 3: That did not reach the server"),
            re.compile("“20” for table 9: This round has no table 9"),
        ]
    )
    desktop.unroute("**/slip/")
    desktop.keyboard.type("3\n20\n")
    expect(heading(desktop, "1 table outstanding")).to_be_visible()
    expect(desktop.get_by_text("did not reach the server")).to_have_count(0)


def test_each_change_has_a_phone_ask_soon_for_its_standing_again(phone, table):
    """However many earlier drawings of the page were waiting for standings too."""
    waiting = '<div id="standing" data-address="standing/?since={}"><p class="updating"></p></div>'
    redraw = """(html) => {
        document.getElementById("standing").outerHTML = html;
        document.getElementById("live").dispatchEvent(new Event("redrawn"));
    }"""
    phone.route(STREAM, lambda route: route.abort())
    phone.clock.install(time="2030-01-01T10:00:00")
    phone.clock.pause_at("2030-01-01T11:00:00")
    phone.reload()
    for revision in range(1001, 1009):
        phone.evaluate(redraw, waiting.format(revision))
    with phone.expect_request(re.compile("since=1008")):
        phone.clock.run_for(1500)
