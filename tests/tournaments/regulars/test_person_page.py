"""The list of regulars, a person's page and the ratings, and who sees what of them."""

import re

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from rest_framework.test import APIClient

from tests.tournaments.league import League, person_uid
from tests.tournaments.regulars.people_steps import api_url, member, phone_of, public_url, set_store, url
from tests.tournaments.room import api_for, form_data, signed_in, text_of
from tournaments.models import Rating
from tournaments.regulars.commands.merging import merge_people
from tournaments.regulars.commands.people import add_person, edit_person
from tournaments.regulars.queries.publicity import page_urls
from tournaments.regulars.views.charts import RatingChart

A = person_uid("A")


@pytest.fixture
def league(owner):
    """A plays three weeks. The first is listed, the second listed with hidden standings, the third not."""
    league = League(owner)
    nights = ("AB 2-0, CD 2-0", "AC 2-1, BD 2-0"), ("BA 2-0",), ("AE 1-1",)
    league.rooms = first, second, _ = [league.night(*rounds) for rounds in nights]
    second.set({"options.standings_shown_to": "staff"})
    league.store.tournaments.filter(pk__in=[first.pk, second.pk]).update(listed=True)
    edit_person(owner, league.store, A, email="a@example.com")
    set_store(league, public=True)
    league.count()
    return league


def test_staff_see_every_event_the_totals_the_season_the_opponents_and_the_rating(league, desk):
    page = desk.get(url(league, "person", A))
    for expected in (
        "Events3 Events won2 Won-lost-drawn2-1-1",
        "Week 2 Jan. 10, 2025 2nd / 2 0-1-0 Week 1 Jan. 3, 2025 1st / 4 2-0-0",
        "B 21-1-0",
        "Spring 1st7",
        "After 4 matches",
    ):
        assert expected in text_of(page)
    assert "a@example.com" in page.text


def test_a_judge_sees_no_contact_details_and_cannot_search_by_them(league, desk, api):
    judge = member(league, "judge")
    assert "example.com" not in signed_in(judge).get(url(league, "person", A)).text
    assert "email" not in api_for(judge).get(api_url(league, f"people/{A}/")).json()
    found = [
        each.get(api_url(league, "people/"), {"q": "example"}).json()["count"]
        for each in (api, api_for(judge))
    ]
    assert found == [1, 0]


def test_the_public_sees_only_listed_events_with_standings_and_opponents_with_a_page(owner, league, client):
    edit_person(owner, league.store, person_uid("C"), private=True)
    page = client.get(public_url(league, "A"))
    assert [event.name for event in page.context["events"]] == ["Week 1"]
    assert [each.person.name for each in page.context["opponents"]] == ["B"]
    for hidden in ("Spring", "Rating", "example.com", league.rooms[2].tournament.slug):
        assert hidden not in page.text
    base = f"/api/v1/public/stores/{league.store.slug}/people/{A}"
    assert [event["name"] for event in client.get(f"{base}/events/").json()["results"]] == ["Week 1"]
    assert [each["person"]["name"] for each in client.get(f"{base}/opponents/").json()["results"]] == ["B"]
    summary = client.get(f"{base}/summary/").json()
    assert (summary["record"]["events"], summary["ratings"], summary["seasons"]) == (3, [], [])


def test_there_is_no_public_page_for_the_private_the_unlisted_or_a_closed_store(owner, league, client):
    def public():
        linked = page_urls(league.store, league.store.people.all(), for_staff=False).values()
        opened = [name for name in "ABCDE" if client.get(public_url(league, name)).status_code == 200]
        base = f"/api/v1/public/stores/{league.store.slug}/people"
        assert opened == [
            n for n in "ABCDE" if client.get(f"{base}/{person_uid(n)}/summary/").status_code == 200
        ]
        assert sorted(linked) == [public_url(league, name) for name in opened]
        return "".join(opened)

    assert public() == "ABCD"
    merge_people(
        owner, league.store, add_person(owner, league.store, "Bee", private=True).uid, person_uid("B")
    )
    assert public() == "ACD"
    set_store(league, public=False)
    assert public() == ""


def test_their_own_phone_sees_its_page_in_a_closed_store_and_makes_it_private(league, client):
    phone, own = phone_of(league.person("A")), public_url(league, "A")
    set_store(league, public=False)
    text = text_of(phone.get(own))
    assert "Week 3 Jan. 17, 2025" in text
    assert "Week 2 Jan. 10, 2025 Standings hidden" in text
    assert phone.get(public_url(league, "B")).status_code == 404
    assert phone.post(public_url(league, "B") + "privacy/", {"private": "yes"}).status_code == 404
    set_store(league, public=True)
    for private, status in (("yes", 404), ("no", 200)):
        assert phone.post(own + "privacy/", {"private": private}, follow=True).status_code == 200
        assert client.get(own).status_code == status


def test_their_own_key_reads_their_page_and_makes_it_private(league):
    (cookie,) = phone_of(league.person("A")).cookies.values()
    program = APIClient(headers={"Authorization": f"Regular {cookie.value}"})
    set_store(league, public=False)
    own = program.patch("/api/v1/regular/me/", {"private": True}).json()
    assert own == {"uid": A, "name": "A", "private": True, "store_slug": league.store.slug}
    people = f"/api/v1/public/stores/{league.store.slug}/people"
    assert [event["place"] for event in program.get(f"{people}/{A}/events/").json()["results"]] == [
        1,
        None,
        1,
    ]
    assert program.get(f"{people}/{person_uid('B')}/events/").status_code == 404


def test_the_event_page_links_to_their_own_at_no_cost(league):
    room = league.night("AB 2-0", finished=False)
    phone, me = room.phone("A"), room.public_url("me")
    assert "My earlier events" not in phone.get(me).text
    phone.cookies.update(phone_of(league.person("A")).cookies)
    with CaptureQueriesContext(connection) as queries:
        assert room.public_url("own-page") in phone.get(me).text
    assert not [query for query in queries if "tournaments_person" in query["sql"]]
    assert phone.get(room.public_url("own-page")).url == public_url(league, "A")
    assert Client().get(room.public_url("own-page")).url == me


def test_ratings_are_for_staff_until_the_store_shows_them(owner, league, desk, client):
    def names(page):
        return "".join(rating.person.name for rating in page.context["page"])

    ratings, phone = reverse("ratings", args=[league.store.slug]), phone_of(league.person("A"))
    in_api = f"/api/v1/public/stores/{league.store.slug}/ratings/?game=Mtg1v1Ruleset"
    order = names(desk.get(url(league, "ratings")))
    assert (sorted(order), order[-1]) == (list("ABCDE"), "D")
    assert client.get(ratings).status_code == client.get(in_api).status_code == 404
    assert "Rating in" not in phone.get(public_url(league, "A")).text
    set_store(league, shows_ratings=True)
    edit_person(owner, league.store, person_uid("C"), private=True)
    assert names(client.get(ratings)) == order.replace("C", "").replace("E", "")
    assert client.get(in_api).json()["count"] == 3
    assert "Rating in" in client.get(public_url(league, "A")).text


def test_a_long_history_is_thinned_and_keeps_its_ends_and_extremes():
    values = [1500 + number % 7 for number in range(900)]
    values[333], values[334] = 1900, 1100
    chart = RatingChart(Rating(history=[["2025-01-03", value] for value in values]))
    assert len(chart.points) <= chart.MOST_POINTS
    assert (chart.highest.value, chart.lowest.value, chart.points[-1].value) == (1900, 1100, values[-1])


def test_the_page_makes_as_many_queries_after_more_events(league, desk, client):
    def counts():
        found = []
        for browser, address in ((desk, url(league, "person", A)), (client, public_url(league, "A"))):
            with CaptureQueriesContext(connection) as queries:
                browser.get(address)
            found.append(len(queries))
        return found

    before = counts()
    for opponent in "FGH":
        league.night(f"A{opponent} 2-0")
    league.store.tournaments.update(listed=True)
    assert counts() == before


def test_the_list_has_the_latest_first_and_finds_a_merged_name(owner, league, desk):
    def listed(**query):
        return [person.name for person in desk.get(url(league, "people"), query).context["page"]]

    desk.post(url(league, "people"), {"name": " Zoë  Day ", "phone": "555"})
    assert listed() == ["Zoë Day", *"AEBCD"]
    merge_people(owner, league.store, league.store.people.get(phone="555").uid, person_uid("D"))
    assert listed(q="zoe") == ["D"]


def test_adding_a_namesake_offers_the_merge(league, desk):
    assert "Merge A" in text_of(desk.post(url(league, "people"), {"name": "a"}, follow=True))


def test_a_form_left_open_overwrites_nothing_newer_and_the_history_holds_no_details(owner, league, desk):
    page = url(league, "person", A)
    stale = form_data(desk.get(page).context["form"])
    edit_person(owner, league.store, A, email="new@example.com", private=True)
    desk.post(page, stale | {"name": "Ann"})
    person = league.person("A")
    assert (person.name, person.email, person.private) == ("Ann", "new@example.com", True)
    assert not re.search("Ann|example", str(list(league.store.changes.values())))


def test_no_store_sees_anothers_people(owner, league, stranger):
    other, desk, api = League(stranger), signed_in(stranger), api_for(stranger)
    set_store(other, public=True)
    own = add_person(stranger, other.store, "A")
    assert api.get(api_url(other, "people/")).json()["count"] == 1
    assert api.get(api_url(other, "matches/")).json()["groups"] == []
    for name in ("person", "person-merges", "erase-person"):
        assert desk.get(url(other, name, A)).status_code == 404
    assert desk.get(public_url(other, "A")).status_code == 404
    assert api.post(api_url(other, f"people/{own.uid}/merged/"), {"duplicate": A}).status_code == 404
    # A hand-over file can bring one UID into two stores.
    other.night("AB 2-0")
    assert [event["name"] for event in api.get(api_url(other, f"people/{A}/events/")).json()["results"]] == [
        "Week 1"
    ]
    assert api.get(api_url(other, f"people/{A}/")).json()["email"] == ""
    (group,) = api.get(api_url(other, "matches/")).json()["groups"]
    assert [len(each["events"]) for each in group["candidates"]] == [1, 0]
    api.post(api_url(other, f"people/{A}/erase/"), {"name": "A"})
    assert other.person("A").erased
    assert (league.person("A").name, league.rooms[0].player("A").person_uid) == ("A", A)
