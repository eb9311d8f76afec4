"""The switch and the real service worker, at localhost, which browsers treat as they do HTTPS."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import CHROMIUMS, launched_chromium
from tests.browser.steps import button, text
from tests.browser.taps import middle_of, open_stopped, pressed_by_tap
from tests.clients import Event
from tests.push_service import Subscriber, encoded, verified_claims
from tests.receiver import receiving
from tests.servers import running_server, wait_until

# The browser's own `subscribe` would call its maker's push service.
STAND_IN = """
const held = () => {
  const key = localStorage.getItem("stand-in");
  const options = key && { applicationServerKey: Uint8Array.from(key.split(",")).buffer };
  return key && { endpoint: JSON_.endpoint, options, toJSON: () => JSON_ };
};
PushManager.prototype.getSubscription = async () => held();
PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
  localStorage.setItem("stand-in", applicationServerKey);
  return held();
};
"""
STORED_KEY = "localStorage.getItem('stand-in')"
SHOWN = """async () => (await (await navigator.serviceWorker.ready).getNotifications())
  .map(({ title, data }) => [title, data.url])"""
NOTE_SHOWING = """() => {
  const show = ServiceWorkerRegistration.prototype.showNotification.bind(registration);
  self.hasShown = false;
  registration.showNotification = (...given) => show(...given).then(() => { self.hasShown = true; });
}"""


@pytest.fixture(scope="module")
def chromium():
    with launched_chromium(CHROMIUMS[1:], "localhost") as browser:  # The headless shell has no notifications.
        yield browser


@pytest.fixture(scope="module")
def server(chromium, tmp_path_factory):
    with running_server(
        tmp_path_factory.mktemp("push"), "localhost", PODIUM_PRIVATE_WEBHOOKS="true"
    ) as running:
        yield running


def open_alerts(phone, server):
    """Connects the phone to a player in a new event, which it returns."""
    event = Event.create(server, server.token(), "mtg", 2, n_rounds=2, top_cut=0)
    phone.goto(event.call("POST", f"players/{event.get('players/')['results'][0]['uid']}/link/")["path"])
    phone.locator("#alerts > summary").tap()
    return event


def turn_on_with_vibration(phone, server, subscriber):
    phone.add_init_script(STAND_IN.replace("JSON_", f"({json.dumps(subscriber.json)})"))
    event = open_alerts(phone, server)
    expect(button(phone, "Turn on notifications")).to_be_visible()  # It moves the box when it arrives.
    phone.get_by_label("Vibrate").check()
    button(phone, "Turn on notifications").tap()
    expect(text(phone, "Notifications are on")).to_be_visible()
    return event


def deliver(phone, origin, message):
    """Waits for the notification, since Chromium can forget one that is listed while on its way."""
    (worker,) = wait_until(lambda: phone.evaluate("true") and phone.context.service_workers, "the worker")
    worker.evaluate(NOTE_SHOWING)
    session, registrations = phone.context.new_cdp_session(phone), []
    session.on(
        "ServiceWorker.workerRegistrationUpdated", lambda news: registrations.extend(news["registrations"])
    )
    session.send("ServiceWorker.enable")
    wait_until(lambda: phone.evaluate("true") and registrations, "the service worker's registration")
    target = {"origin": origin, "registrationId": registrations[0]["registrationId"]}
    session.send("ServiceWorker.deliverPushMessage", target | {"data": json.dumps(message)})
    wait_until(lambda: worker.evaluate("hasShown"), "the worker to show it")


def test_a_phone_that_turns_push_on_shows_its_table_and_stays_on_in_the_next_event(server, new_phone):
    with receiving() as service:
        subscriber, phone = Subscriber(service), new_phone(permissions=["notifications"])
        event = turn_on_with_vibration(phone, server, subscriber)
        phone.evaluate("() => { window.buzzes = 0; navigator.vibrate = () => (buzzes += 1); }")
        event.start_round()
        (message,) = wait_until(lambda: subscriber.messages, "the push")
        verified_claims(subscriber.requests[0], encoded(bytes(json.loads(f"[{phone.evaluate(STORED_KEY)}]"))))

        for each in (message, message | {"title": "Changed: Table 9"}):
            deliver(phone, server.url, each)
            assert phone.evaluate(SHOWN) == [[each["title"], phone.evaluate("location.pathname")]]
        assert message["title"].startswith("Table 1")
        expect(phone.locator("#report")).to_be_visible()
        assert phone.evaluate("buzzes") == 0  # The page leaves the ringing to the notification.

        next_event = open_alerts(phone, server)
        expect(text(phone, "Notifications are on")).to_be_visible()
        next_event.start_round()
        wait_until(lambda: len(subscriber.requests) == 2, "the next event's push")
        expect(phone.locator(".report")).to_be_visible()
        button(phone, "Turn off notifications").tap()
        expect(button(phone, "Turn on notifications")).to_be_visible()
        phone.reload()
        phone.locator("#alerts > summary").tap()
        expect(button(phone, "Turn on notifications")).to_be_visible()


def test_the_alerts_open_at_a_tap_that_comes_as_their_badge_changes(server, new_phone):
    with receiving() as service:
        phone = new_phone(permissions=["notifications"])
        turn_on_with_vibration(phone, server, Subscriber(service))
        phone.evaluate("sessionStorage.clear()")  # Or the next page covers the last tap's spot.
        open_stopped(phone, phone.url)
        expect(phone.locator("#alerts .badge")).to_have_text("On")
        assert pressed_by_tap(phone, middle_of(phone.locator("#alerts > summary"))) == "Alerts On"


@pytest.mark.parametrize(
    ("script", "words"),
    [
        (
            "Object.defineProperty(Notification, 'permission', { value: 'denied' })",
            "Notifications are blocked",
        ),
        ("delete window.PushManager", "This browser cannot notify you"),
        ("delete window.PushManager; navigator.standalone = false", "Add to Home Screen"),
    ],
)
def test_a_phone_that_cannot_have_push_says_why(server, new_phone, script, words):
    phone = new_phone()
    phone.add_init_script(script)
    open_alerts(phone, server)
    expect(text(phone, words)).to_be_visible()
    expect(button(phone, "Turn on notifications")).to_be_hidden()
