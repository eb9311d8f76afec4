"""Open pages follow a season, and an event's pages lead to it."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from podium import lanes
from tests.tournaments.league import League
from tests.tournaments.phones import OpenPage
from tests.tournaments.room import signed_in
from tests.tournaments.web.test_routes import first_events
from tournaments.live.news import revisions_of
from tournaments.live.readers import season_slug
from tournaments.models import Season
from tournaments.seasons.commands import events, seasons


@pytest.fixture
def league(owner):
    return League(owner)


def test_a_page_that_polls_hears_of_its_own_season_only(league, owner, client):
    page = OpenPage(client, league.season.get_absolute_url())
    other = seasons.create_season(owner, league.store, "Other")
    assert page.poll() is None
    league.night("AB 2-0")
    assert page.poll()["revision"] == Season.objects.get(pk=league.season.pk).revision
    assert page.poll() is None
    page.pulse = reverse("season-pulse", args=[other.slug])
    assert page.poll() == "ended"


def test_a_page_that_is_ahead_of_a_restored_season_loads_afresh(league, client):
    league.night("AB 2-0")
    page = OpenPage(client, league.season.get_absolute_url())
    Season.objects.update(revision=1)
    assert page.poll() == "ended"


@pytest.mark.django_db(transaction=True)
def test_the_stream_tells_phones_projectors_and_members(league, owner, client, desk):
    league.count()
    season = league.season
    pages = {
        "phone": OpenPage(client, season.get_absolute_url()),
        "projector": OpenPage(client, reverse("season-projector", args=[season.slug])),
        "member": OpenPage(desk, reverse("store:season", args=[league.store.pk, season.pk])),
    }
    queries = {name: page.query for name, page in pages.items()}
    assert set(first_events(queries).values()) == {"ping"}
    league.night("AB 2-0")
    assert set(first_events(queries).values()) == {"news"}
    seasons.delete_season(owner, season)
    assert set(first_events(queries).values()) == {"ended"}


def test_watching_costs_one_query_for_each_kind_that_is_followed(league, duels, django_assert_num_queries):
    event, season = duels.tournament.slug, season_slug(league.season.slug)
    for slugs in ([event], [season], [event, season]):
        with django_assert_num_queries(len(slugs)):
            assert list(revisions_of(slugs)) == slugs


def test_an_event_s_pages_link_to_its_season_without_another_query(league, duels, desk):
    def visit():
        phone.get(pairings)  # Fills the caches.
        with CaptureQueriesContext(connection) as queries:
            return phone.get(pairings).text, len(queries)

    phone, pairings, link = duels.phone("A"), duels.public_url("pairings"), league.season.get_absolute_url()
    _, without = visit()
    duels.do(events.set_season, league.season)
    text, queries = visit()
    assert link in text
    assert queries == without
    assert link in phone.get(duels.public_url("me")).text
    console = duels.staff_url("console")
    assert reverse("store:season", args=[league.store.pk, league.season.pk]) in desk.get(console).text
    assert link in signed_in(duels.hire("judge")).get(console).text


@pytest.mark.parametrize(
    ("path", "lane"),
    [
        ("/seasons/abc/", lanes.PUBLIC),
        ("/api/v1/public/seasons/abc/table/", lanes.PUBLIC),
        ("/api/v1/public/stores/abc/", lanes.PUBLIC),
        ("/seasons/abc/pulse/", lanes.PHONES),
        ("/stores/1/seasons/2/export/xlsx/", lanes.COSTLY),
    ],
)
def test_a_season_s_requests_take_their_lanes(path, lane):
    assert next(each for each in lanes.LANES if re.match(each.pattern, f"GET {path}")) is lane
