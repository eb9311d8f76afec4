import datetime
import re

import icalendar
import pytest
from django.urls import reverse

from rulebook.messages import RuleError
from tests.tournaments.league import League
from tests.tournaments.room import text_of
from tests.tournaments.stores.pictures import picture
from tournaments.events.commands.deleting import delete_event
from tournaments.events.commands.events import describe_event
from tournaments.regulars.commands.codes import issue_code
from tournaments.stores.commands.settings import describe_store, replace_counter_code, set_logo

pytestmark = pytest.mark.usefixtures("clock")


@pytest.fixture
def addresses(shop):
    names = ("public-store", "store-calendar", "api:public-store", "api:finished-events")
    return [reverse(name, args=[shop.slug]) for name in names]


def test_a_store_has_no_public_address_until_it_says_so(client, addresses):
    assert {client.get(url).status_code for url in addresses} == {404}


def test_a_public_store_needs_a_name(owner, shop):
    with pytest.raises(RuleError, match="needs a name"):
        describe_store(owner, shop, public=True)
    describe_store(owner, shop, name="Den", public=True)
    with pytest.raises(RuleError, match="needs a name"):
        describe_store(owner, shop, name=" \u200b")
    assert describe_store(owner, shop, name="", public=False).name == ""


def test_only_staff_see_the_founders_sign_in_name(owner, client, desk):
    owner.username = "jo@example.com"
    owner.save()
    league = League(owner)
    night, shop = league.night("AB 2-0"), set_logo(owner, league.store, picture())
    _, token = issue_code(owner, shop, shop.people.first().uid)
    for url in (
        league.season.get_absolute_url(),
        reverse("api:public-season", args=[league.season.slug]),
        reverse("counter", args=[shop.counter_code]),
        reverse("regular-link", args=[token]),
        night.tournament.join_url,
    ):
        response = client.get(url)
        assert (response.status_code, owner.username in response.text) == (200, False), url
    assert owner.username not in desk.get(reverse("store:counter-sheet", args=[shop.pk])).text
    assert "jo@example.com’s store" in text_of(desk.get(reverse("store:front", args=[shop.pk])))


def test_only_what_is_listed_is_public(owner, shop, plan, client, addresses):
    describe_store(owner, shop, name="Den", public=True)
    for finished in (False, True):
        plan("Shown", listed=True, state={"finished": finished})
        plan("Secret unlisted", state={"finished": finished})
        plan("Secret demo", listed=True, state={"finished": finished, "simulated": True})
        delete_event(owner, plan("Secret deleted", listed=True, state={"finished": finished}))
    shop.seasons.create(name="Secret season")
    shop.seasons.create(name="Secret old season", listed=True, deleted=True)
    shop.seasons.create(name="Spring", listed=True)
    secrets = ["Secret", shop.counter_code, *shop.tournaments.values_list("join_code", flat=True)]
    for url in addresses:
        text = client.get(url).text
        assert "Shown" in text
        assert [secret for secret in secrets if secret in text] == []
    assert "Spring" in client.get(addresses[0]).text


def test_a_past_event_names_its_winner_unless_its_standings_are_hidden(owner, shop, client):
    describe_store(owner, shop, name="Den", public=True)
    night = League(owner).night("AB 2-0")
    night.do(describe_event, listed=True)
    assert "Won by A" in text_of(client.get(shop.get_absolute_url()))
    night.set({"options.standings_shown_to": "staff"})
    assert "Won by" not in text_of(client.get(shop.get_absolute_url()))


def test_the_calendar_has_right_times_and_keeps_its_uids(owner, shop, plan, client, addresses):
    describe_store(owner, shop, name="Den", public=True, location="1 High St")
    name = "Pauper; cheap, fun\nEND:VEVENT"
    timed = plan(name, "2026-03-13", listed=True, time_zone="America/New_York", start_time=datetime.time(19))
    plan("All day", "2026-03-14", listed=True)
    for unplaceable in (None, "0001-01-01", "9999-12-31"):
        plan("Left out", unplaceable, listed=True, start_time=datetime.time(0), time_zone="Asia/Tokyo")

    def entries():
        return icalendar.Calendar.from_ical(client.get(addresses[1]).content).events

    first, second = entries()
    assert (first["summary"], first["location"]) == (name, "1 High St")
    assert first.start == datetime.datetime(2026, 3, 13, 23, tzinfo=datetime.UTC) < first.end
    assert (second.start, second.end) == (datetime.date(2026, 3, 14), datetime.date(2026, 3, 15))
    describe_event(owner, timed, name="Moved", date=datetime.date(2026, 3, 12))
    assert [entry["uid"] for entry in entries()] == [first["uid"], second["uid"]]


@pytest.mark.parametrize(
    ("date", "start", "in_utc"),
    [
        ("2026-03-07", "19:00", "2026-03-08 00:00"),
        ("2026-03-08", "02:30", "2026-03-08 07:30"),  # The clocks skip it.
        ("2026-11-01", "01:30", "2026-11-01 05:30"),  # They show it twice.
    ],
)
def test_the_calendar_follows_daylight_saving(owner, shop, plan, client, addresses, date, start, in_utc):
    describe_store(owner, shop, name="Den", public=True)
    plan(date=date, listed=True, time_zone="America/New_York", start_time=datetime.time.fromisoformat(start))
    (entry,) = icalendar.Calendar.from_ical(client.get(addresses[1]).content).events
    assert entry.start == datetime.datetime.fromisoformat(f"{in_utc}Z")


def test_the_calendar_keeps_to_its_grammar_whatever_is_typed(shop, plan, client, addresses):
    odd = "Magic\\Netrunner; a,b\r\nc\x0bd\x7f" + "é😀" * 40
    shop.name, shop.public = odd, True
    shop.save()
    plan(odd, listed=True, location=odd, announcement=odd)
    feed = client.get(addresses[1]).content
    assert all(re.fullmatch(rb"[^\0-\x1f\x7f]{1,75}", line) for line in feed.split(b"\r\n")[:-1])
    escaped = r":Magic\\Netrunner\; a\,b\nc d " + "é😀" * 40
    assert feed.decode().replace("\r\n ", "").count(escaped) == 5


def test_a_calendar_with_no_event_still_has_a_component(owner, shop, client, addresses):
    describe_store(owner, shop, name="Den", public=True)
    assert icalendar.Calendar.from_ical(client.get(addresses[1]).content).subcomponents


def scan(client, shop):
    return client.get(reverse("counter", args=[shop.counter_code]))


@pytest.mark.parametrize(
    ("details", "now", "is_found"),
    [
        ({}, "2026-03-06 00:00", True),
        ({}, "2026-03-05 23:00", False),
        ({}, "2026-03-07 04:59", True),
        ({}, "2026-03-07 05:00", False),
        ({"time_zone": "Pacific/Auckland"}, "2026-03-05 12:00", True),
        ({"time_zone": "America/Los_Angeles"}, "2026-03-07 07:00", True),
        ({"start_time": datetime.time(0)}, "2026-03-05 23:00", True),
        ({"date": None}, "2026-03-07 01:00", True),
        ({"date": None}, "2026-03-07 12:00", False),
        *[
            ({"state": {flag: True}}, "2026-03-06 12:00", False)
            for flag in ("finished", "simulated", "frozen")
        ],
    ],
)
def test_the_counter_leads_straight_to_the_days_one_event(shop, plan, client, clock, details, now, is_found):
    event = plan(**details)
    clock(now)
    response = scan(client, shop)
    assert response.get("Location") == (f"/j/{event.join_code}/?event={event.slug}" if is_found else None)
    assert is_found or "nothing to join today" in text_of(response)


def test_the_counter_offers_a_choice_and_keeps_closed_events_codes_to_itself(shop, plan, client):
    events = [plan(), plan(), plan(state={"joining_open": False})]
    for text in (scan(client, shop).text, client.get(f"/api/v1/counter/{shop.counter_code}/").text):
        assert [event.join_code in text for event in events] == [True, True, False]
        assert shop.slug not in text


def test_the_counter_leads_to_a_closed_event_beside_an_open_one(shop, plan, client):
    playoff, casual = plan(state={"joining_open": False}), plan()
    assert f'href="{reverse("public:me", args=[playoff.slug])}"' in scan(client, shop).text
    listed = client.get(f"/api/v1/counter/{shop.counter_code}/").json()["results"]
    assert [event["join_code"] for event in listed] == [None, casual.join_code]


def test_a_replaced_code_says_where_the_new_one_is(owner, shop, client):
    renewed = replace_counter_code(owner, shop)
    assert "Scan the one on the counter" in text_of(scan(client, shop))
    assert (scan(client, shop).status_code, scan(client, renewed).status_code) == (404, 200)
