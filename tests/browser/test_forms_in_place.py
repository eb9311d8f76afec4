"""Forms that redraw their page rather than load it: when refused, when signed out, and on old phones."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser import steps
from tests.browser.steps import button, heading
from tests.clients import Event

AS_IN_2021 = """
delete AbortSignal.timeout;
delete Array.prototype.at;
delete SubmitEvent.prototype.submitter;
window.FormData = class extends FormData { constructor(form) { super(form); } };
"""


@pytest.fixture
def event(server, desktop):
    steps.become_first_organizer(desktop, server)
    expect(heading(desktop, "Events")).to_be_visible()
    event = Event.create(server, server.token(), "mtg", 4)
    event.tables = event.start_round()["tables"]
    return event


def test_a_refused_form_keeps_what_was_typed_and_an_accepted_one_is_emptied(event, desktop):
    desktop.route(re.compile(r"/(stream|pulse/)\?"), lambda route: None)  # So the page falls behind.
    desktop.goto(f"/events/{event.id}/rounds/1/tables/1/")
    steps.text(desktop, "Another result").click()
    desktop.get_by_label("Minutes", exact=True).fill("4")
    reason = desktop.get_by_label("What for (optional)")
    reason.fill("Slow ruling")
    event.call("POST", "rounds/1/tables/1/extensions/", {"minutes": 3})
    button(desktop, "Add time").click()
    expect(desktop.locator("#messages .error")).to_be_visible()
    expect(desktop.locator("#time .entries li")).to_have_count(1)
    expect(reason).to_have_value("Slow ruling")
    expect(button(desktop, "Send this result")).to_be_visible()

    button(desktop, "Add time").press("Enter")
    expect(desktop.locator("#time .entries li")).to_have_count(2)
    expect(reason).to_have_value("")


def test_a_slip_typed_again_after_its_result_was_cleared_is_no_repeat(event, desktop):
    desktop.goto(f"/events/{event.id}/")
    for _ in range(2):
        desktop.get_by_label("Table", exact=True).focus()
        desktop.keyboard.type("1\n20\n")
        expect(desktop.locator("#table-1.done")).to_be_visible()
        event.call("DELETE", "rounds/1/tables/1/result/", {"reason": "Wrong table"})
        expect(desktop.locator("#table-1:not(.done)")).to_be_visible()


def test_a_signed_out_console_says_so_and_signing_in_leads_back_to_it(event, desktop):
    desktop.route(re.compile(r"/(stream|pulse/)\?"), lambda route: None)
    desktop.goto(f"/events/{event.id}/")
    win = desktop.locator("#table-1 .wins button").first
    desktop.context.clear_cookies(name="sessionid")
    win.click()
    expect(desktop.locator("#messages .error")).to_have_text(
        "You are signed out, so that was not saved. Sign in"
    )
    desktop.get_by_role("link", name="Sign in").click()
    desktop.get_by_label("Username").fill("organizer")
    desktop.get_by_label("Password").fill(steps.PASSWORD)
    button(desktop, "Sign in").click()
    expect(heading(desktop, "2 tables outstanding")).to_be_visible()
    desktop.wait_for_load_state()  # Until its scripts have run, the page sends its forms the plain way.

    desktop.context.clear_cookies(name="csrftoken")  # As when another tab has signed in since.
    stale = desktop.locator("#table-1 [name=csrfmiddlewaretoken]")
    token = stale.input_value()
    win.click()
    expect(desktop.locator("#messages .error")).to_contain_text("That form has expired")
    expect(stale).not_to_have_value(token)
    win.click()
    expect(desktop.locator("#table-1.done")).to_be_visible()


def test_a_phone_without_the_newer_browser_features_reports_calls_and_polls(event, new_phone):
    phone = new_phone()
    phone.add_init_script(AS_IN_2021)
    phone.route(re.compile(r"/stream\?"), lambda route: route.abort())
    phone.goto(event.call("POST", f"players/{event.tables[0]['players'][0]}/link/")["path"])
    expect(steps.text(phone, "Live updates are interrupted.")).to_be_visible()
    button(phone, "Call a judge").tap()
    button(phone, "We no longer need one").tap()
    expect(button(phone, "Call a judge")).to_be_visible()
    steps.report(phone, "I won 2-1")
    expect(steps.text(phone, "Confirmed: Player")).to_contain_text("won 2-1")
