"""Every form is safe to send twice."""

import re
from base64 import urlsafe_b64decode
from copy import deepcopy
from datetime import timedelta
from functools import partial
from html.parser import HTMLParser
from pathlib import Path
from threading import Event
from urllib.parse import urljoin, urlsplit

import pytest
from django.conf import settings
from django.contrib.messages import get_messages
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import OperationalError, connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import resolve
from django.utils import timezone

import interchange
from podium import resending
from tests.events import uid
from tests.tournaments.access_table import PAGES
from tests.tournaments.core.test_races import together
from tests.tournaments.room import text_of
from tests.tournaments.scene import NOWHERE, Scene, forbid_connections, undone
from tests.tournaments.traces import places_holding
from tests.tournaments.web.test_routes import browser_of
from tournaments.accounts.commands import accounts
from tournaments.events.commands import events
from tournaments.models import Account, SentForm, Tournament
from tournaments.privacy.commands import anonymising
from tournaments.registration.commands import joining, players

PASSWORD = "seven hills of Rome"
NEW_EVENT = {"name": "Cup", "date": "2030-01-01", "start_from": "mtg", "time_zone": "UTC"}
TYPED = {"text": "Zed", "number": "1", "url": NOWHERE, "password": PASSWORD, "date": "2030-01-01"}


class Forms(HTMLParser):
    """What each button on a page would send, once the fields that are required are filled in."""

    def __init__(self, address, page):
        super().__init__()
        self._address, self._form, self._named, self._buttons = address, None, {}, []
        self.feed(page.text)

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        name, kind = attributes.get("name"), attributes.get("type", "text")
        if tag == "form" and attributes.get("method") == "post":
            self._form = self._named[attributes.get("id")] = {"action": attributes.get("action"), "data": {}}
        elif tag == "button" and "disabled" not in attributes:
            self._buttons.append((self._form, attributes))
        elif not self._form:
            return
        elif tag == "select":
            self._select = name
        elif tag == "option" and ("selected" in attributes or self._select not in self._form["data"]):
            self._form["data"][self._select] = attributes.get("value", "")
        elif kind in ("checkbox", "radio"):
            if "checked" in attributes or "required" in attributes:
                self._form["data"][name] = attributes.get("value", "on")
        elif tag in ("input", "textarea") and name and kind != "file":
            typed = TYPED.get(kind, "") if "required" in attributes else ""
            self._form["data"][name] = attributes.get("value") or typed

    def handle_endtag(self, tag):
        if tag == "form":
            self._form = None

    def __iter__(self):
        for around, button in self._buttons:
            if form := self._named.get(button["form"]) if "form" in button else around:
                pressed = {button["name"]: button.get("value", "")} if "name" in button else {}
                yield urljoin(self._address, button.get("formaction", form["action"])), form["data"] | pressed


def token_on(browser, address="/sign-in/"):
    """As a new rendering of that page holds it."""
    return {"csrfmiddlewaretoken": re.search(r'middlewaretoken" value="(\w+)', browser.get(address).text)[1]}


def rendered(browser, address, **data):
    """A form that can be sent any number of times."""
    return partial(browser.post, address, data | token_on(browser))


def essence(response):
    cookies = {name: cookie.value for name, cookie in response.cookies.items()}
    return response.status_code, response.get("Location"), response.content, cookies


def said(response):
    return [str(message) for message in get_messages(response.wsgi_request)]


def age(**by):
    SentForm.objects.update(sent_at=timezone.now() - timedelta(**by))


def forms_of(scene, browser, role):
    """One for each route that a page offers, and each form of the access table."""
    offered = {}
    for row in (row for row in PAGES if role in row.allowed):
        address = scene.address(row.route, **row.arguments)
        if row.method == "post":
            yield address, scene.filled(row.data) | token_on(browser)
        elif (page := browser.get(address)).get("Content-Type", "").startswith("text/html"):
            offered |= {resolve(urlsplit(to).path).view_name: (to, data) for to, data in Forms(address, page)}
    yield from offered.values()


@pytest.mark.parametrize(
    ("role", "must_act"),
    [
        ("owner", "new-event create-token staff:issue-link staff:add-time staff:penalty staff:team"),
        ("player", "public:drop public:call-judge"),
        ("anonymous", "join accept-invitation join-staff"),
    ],
)
def test_no_form_acts_a_second_time(owner, monkeypatch, role, must_act):
    forbid_connections(monkeypatch)
    scene = Scene(owner)
    browser, accepted = browser_of(scene, role), set()
    for address, data in list(forms_of(scene, browser, role)):
        route, cookies = resolve(urlsplit(address).path).view_name, deepcopy(browser.cookies)
        if route in resending.WITH_OWN_KEY:
            continue
        with undone():
            revisions = list(Tournament.with_deleted.order_by("pk").values_list("revision"))
            first = browser.post(address, deepcopy(data))  # Sending a file uses it up.
            if SentForm.objects.exists():
                accepted.add(route)
                with CaptureQueriesContext(connection) as queries:
                    second = browser.post(address, data)
                assert essence(second) == essence(first), route
                assert [query["sql"] for query in queries if query["sql"][:6] != "SELECT"] == [], route
            else:
                assert first.status_code >= 400 or said(first), route
                assert list(Tournament.with_deleted.order_by("pk").values_list("revision")) == revisions
        browser.cookies = cookies
    assert set(must_act.split()) <= accepted


def test_every_form_has_the_token_that_tells_a_repeat():
    for template in Path(settings.TEMPLATES[0]["DIRS"][0]).rglob("*.html"):
        for form in re.findall(r'<form[^>]*method="post".*?</form>', template.read_text("utf-8"), re.DOTALL):
            assert "{% csrf_token %}" in form, template


def test_the_same_choice_on_a_newer_page_and_another_choice_on_the_same_page_both_act(desk, owner):
    form = NEW_EVENT | token_on(desk)
    for data in (form, form, form | {"name": "Bowl"}, form | token_on(desk), form):
        desk.post("/events/new/", data)
    assert sorted(owner.tournaments.values_list("name", flat=True)) == ["Bowl", "Cup", "Cup"]


def test_a_program_that_sends_the_cookies_token_means_every_form(desk, owner):
    token_on(desk)
    for _ in range(2):
        desk.post("/account/tokens/", {"csrfmiddlewaretoken": desk.cookies["csrftoken"].value})
    assert owner.api_tokens.count() == 2


def test_an_upload_is_told_by_its_content(desk, owner, duels, pods):
    token = token_on(desk)
    for room in (duels, duels, pods):
        file = SimpleUploadedFile("event.json", interchange.write_log(room.event))
        assert desk.post("/events/import/", {"file": file} | token).status_code == 302
    assert owner.tournaments.count() == 4


def test_a_reload_shows_the_same_token_which_is_stored_nowhere(desk, owner):
    create = rendered(desk, "/account/tokens/")
    token = create().context["new_token"]
    assert token in create().text
    assert owner.api_tokens.count() == 1
    assert places_holding(token, token.encode().hex()) == {}
    assert not urlsafe_b64decode(SentForm.objects.get().response).startswith(
        b"x\x9c"
    )  # Not merely compressed.


def test_reloading_a_new_link_does_not_cut_off_the_phone_that_scanned_it(desk, duels):
    issue = rendered(desk, duels.staff_url("issue-link", uid("A")))
    token = issue().context["path"].split("/")[-2]
    again = issue()
    assert token in again.text
    assert "no-store" in again["Cache-Control"]
    assert joining.player_with_token(duels.tournament, token) == duels.player("A")


def test_whoever_uses_the_browser_next_is_not_shown_the_token(desk, stranger):
    create = rendered(desk, "/account/tokens/")
    token = create().context["new_token"]
    desk.post("/sign-out/")
    assert create()["Location"].startswith("/sign-in/")
    desk.force_login(stranger)
    assert token not in create().text


@pytest.mark.django_db
@pytest.mark.parametrize("first_response", ["arrives", "is lost"])
def test_signing_up_twice_signs_in_once(first_response):
    browser = Client(enforce_csrf_checks=True)
    path = accounts.first_organizer_path()
    sign_up = rendered(browser, path, username="ann", password1=PASSWORD, password2=PASSWORD)
    cookies = deepcopy(browser.cookies)
    sign_up()
    if first_response == "is lost":
        browser.cookies = cookies
    assert "You have no events yet" in text_of(sign_up(follow=True))
    assert browser.cookies["sessionid"]["httponly"]
    assert Account.objects.count() == 1


def test_a_refused_form_can_be_sent_again(desk, duels):
    pair = rendered(desk, duels.staff_url("pair"))
    assert said(pair())
    duels.finish_round()
    pair()  # With the first one's error still waiting to be shown.
    assert duels.tournament.rounds.count() == 2
    assert SentForm.objects.count() == 1


@pytest.mark.parametrize("failing", [(events, "create_event"), (resending, "one_at_a_time")])
def test_a_form_that_met_an_outage_can_be_sent_again(desk, owner, monkeypatch, failing):
    def fail(*arguments, **options):
        raise OperationalError

    create = rendered(desk, "/events/new/", **NEW_EVENT)
    desk.raise_request_exception = False
    with monkeypatch.context() as patch:
        patch.setattr(*failing, fail)
        assert create().status_code == 503
    create()
    assert owner.tournaments.count() == 1


def test_a_late_repeat_says_that_it_did_nothing(desk, duels):
    drop = rendered(desk, duels.staff_url("set-status", uid("A")), status="dropped")
    drop(follow=True)
    desk.post(duels.staff_url("set-status", uid("A")), {"status": "active"}, follow=True)
    age(minutes=1)
    shown = [str(message) for message in drop(follow=True).context["messages"]]
    assert shown == ["That form had already been sent, so nothing was done a second time."]
    assert duels.player("A").is_active


def test_a_response_is_purged_after_an_hour_and_the_form_after_30_days(desk, owner):
    create = rendered(desk, "/account/tokens/")
    create()
    age(minutes=59)
    SentForm.objects.purge()
    assert create().status_code == 200
    age(minutes=61)
    SentForm.objects.purge()
    assert SentForm.objects.get().response == ""
    assert "had already been sent" in text_of(create(follow=True))
    assert owner.api_tokens.count() == 1
    age(days=30)
    SentForm.objects.purge()
    assert not SentForm.objects.exists()


def test_a_reload_does_not_bring_back_an_anonymised_name(desk, duels):
    duels.do(players.edit_player, uid("A"), name="Wilhelmina Quist")
    issue = rendered(desk, duels.staff_url("issue-link", uid("A")))
    assert "Wilhelmina" in issue().text
    duels.do(anonymising.anonymise_player, uid("A"))
    assert SentForm.objects.get().response == ""
    assert "Wilhelmina" not in issue(follow=True).text


def test_adding_a_webhook_twice_adds_one(desk, duels, monkeypatch):
    forbid_connections(monkeypatch)
    add = rendered(desk, duels.staff_url("webhooks") + "?format=json", url=NOWHERE, results="on")
    with undone():
        assert add()["Location"] == add()["Location"]
        assert duels.tournament.webhooks.count() == 1


def test_a_signed_out_form_says_so_and_signing_in_leads_back_to_its_page(client, duels):
    console = f"http://testserver{duels.staff_url('console')}"
    page = client.post(duels.staff_url("pair"), headers={"Referer": console}, follow=True)
    assert "You are signed out, so that was not saved." in text_of(page)
    assert page.context["next"] == console


def test_a_report_costs_no_query_here(duels, client):
    client.get(duels.public_url("personal-link", duels.do(joining.issue_link, uid("A"))))
    me = duels.public_url("me")
    address, data = next(form for form in Forms(me, client.get(me)) if "result" in form[1])
    with CaptureQueriesContext(connection) as queries:
        client.post(address, data)
        client.post(address, data)
    assert duels.player("A").reports.count() == 1
    assert not [query for query in queries if re.search("sentform|advisory", query["sql"])]


@pytest.mark.django_db(transaction=True)
def test_a_repeat_waits_for_the_first_which_is_still_at_work(desk, owner, monkeypatch):
    arrivals, both_arrived = [], Event()

    def arrive(digest, lock=resending.one_at_a_time):
        arrivals.append(digest)
        if len(arrivals) == 2:
            both_arrived.set()
        return lock(digest)

    def create_slowly(*arguments, create=events.create_event, **options):
        assert both_arrived.wait(60)
        return create(*arguments, **options)

    monkeypatch.setattr(resending, "one_at_a_time", arrive)
    monkeypatch.setattr(events, "create_event", create_slowly)
    form, twin = NEW_EVENT | token_on(desk), Client()
    twin.cookies = deepcopy(desk.cookies)
    first, second = together(*(partial(each.post, "/events/new/", form) for each in (desk, twin)))
    assert first["Location"] == second["Location"] == f"/events/{owner.tournaments.get().pk}/"
    assert not [path for path in settings.PODIUM_DATA_DIR.iterdir() if arrivals[0] in path.name]
