"""Starting a season's playoff from its table."""

import pytest
from django.urls import reverse
from django.utils import timezone

from rulebook.messages import RuleError
from tests.tournaments.league import League, person_uid
from tests.tournaments.room import Room, text_of
from tournaments.core.credentials import new_token
from tournaments.core.errors import ConflictError
from tournaments.events.commands.deleting import delete_event
from tournaments.events.commands.events import finish_event
from tournaments.models import PersonCredential, Player, Recount, Store, Tournament
from tournaments.registration.commands import players
from tournaments.regulars.commands.arriving import join_as_regular
from tournaments.rounds.commands.unpublishing import take_back_round
from tournaments.seasons.commands import playoff
from tournaments.seasons.commands.playoff import start_playoff
from tournaments.seasons.commands.seasons import change_season


def adjust(league, **points):
    for name, worth in points.items():
        league.season.adjustments.create(person=league.person(name), points=worth, reason="Test")
    league.count()


@pytest.fixture
def league(owner):
    """The table reads H, G, F, E, D, C, B, A."""
    league = League(owner)
    league.night("AB 2-0, CD 2-0, EF 2-0, GH 2-0")
    adjust(league, **{name: 10 * place for place, name in enumerate("ABCDEFGH", 1)})
    return league


def start(league, cut=4, absent=""):
    started, _ = start_playoff(league.owner, league.season, cut, absent=list(map(person_uid, absent)))
    return Room(league.owner, started)


def names(room, status=Player.Status.ACTIVE):
    found = room.tournament.players.filter(status=status).order_by("starting_seed")
    return "".join(found.values_list("name", flat=True))


def form_url(league):
    return reverse("store:start-playoff", args=[league.store.pk, league.season.pk])


def submit(desk, league, here, **data):
    data = {"cut": 4, "here": list(map(person_uid, here)), "move_up": "on", **data}
    return desk.post(form_url(league), data)


def started(league):
    return Room(league.owner, league.season.playoffs.get())


def test_the_playoff_is_seeded_from_the_table_and_counts_for_no_season(league):
    table, room = league.table, start(league)
    event = room.tournament
    assert (event.name, event.season, event.joining_open) == ("Spring playoff", None, False)
    assert (names(room), names(room, "waitlisted")) == ("HGFE", "DCBA")
    assert room.player("H").person_uid == person_uid("H")
    room.start_round()
    assert [[player.name for player in room.table(n).players.values()] for n in (1, 2)] == [
        ["H", "E"],
        ["G", "F"],
    ]
    room.finish_round()
    room.start_round()
    room.finish_round()
    room.do(finish_event)
    league.count()
    assert league.table == table


def test_it_takes_the_settings_of_the_latest_finished_event_in_the_most_played_game(league, desk):
    for week in (1, 2):
        league.night("ABCD 1, EFGH 1", preset="commander", week=week)
    latest = league.night("ABCD 1, EFGH 1", preset="commander", week=9)
    latest.set({"options.round_minutes": 75, "options.check_in": True})
    league.night("AB 2-0", week=10)
    league.night("ABCD 1", preset="commander", week=12, finished=False)
    assert "the settings of “Week 10” (Commander)" in text_of(desk.get(form_url(league)))
    room = start(league, cut=7)
    config = room.tournament.config
    assert (config.ruleset, config.n_rounds, config.top_cut) == ("CommanderRuleset", 0, 7)
    assert (config.option("round_minutes"), len(names(room))) == (75, 7)


def test_of_two_games_that_are_played_as_often_it_takes_the_later(league):
    league.night("ABCD 1, EFGH 1", preset="commander")
    assert start(league).tournament.config.ruleset == "CommanderRuleset"


def test_whoever_is_absent_dropped_or_removed_is_skipped(league):
    room = start(league, absent="G")
    assert names(room) == "HFED"
    room.pair()
    room.do(players.set_status, room.player("H").uid, Player.Status.DROPPED)
    room.do(players.remove_player, room.player("E").uid)
    room.start_round()
    assert [room.player(name).seed for name in "FDCB"] == [1, 2, 3, 4]


def test_only_a_phone_that_remembers_an_entrant_gets_in(league):
    room = start(league, absent="G")
    for name in "HG":
        PersonCredential.for_token(league.person(name), name * 32).save()
    assert join_as_regular(room.tournament, new_token(), "H" * 32) == room.player("H")
    with pytest.raises(RuleError, match="Joining is closed"):
        join_as_regular(room.tournament, new_token(), "G" * 32)


def test_only_so_many_wait(league, monkeypatch):
    monkeypatch.setattr(playoff, "RESERVES", 1)
    assert names(start(league), "waitlisted") == "D"


def test_taking_round_one_back_does_not_open_joining(league):
    room = start(league)
    room.start_round()
    room.do(take_back_round, 1)
    assert not room.tournament.joining_open


def test_level_rows_draw_lots_for_the_last_place(league, desk):
    adjust(league, C=20)  # Level with E.
    form = desk.get(form_url(league)).context["form"]
    assert {each.person.name for each, ticked in form.lines if ticked} == set("HGFEC")
    lucky = set()
    for _ in range(40):
        room = start(league)
        lucky.add(names(room))
        assert "Lots were drawn" in room.tournament.changes.latest("pk").message["template"]
        room.do(delete_event)
        if len(lucky) == 2:
            break
    assert lucky == {"HGFE", "HGFC"}


def test_the_unqualified_and_the_erased_are_left_out(league):
    league.night("AB 2-0, CD 2-0, GH 2-0")
    change_season(league.owner, league.season, rules={"minimum_events": 2})
    league.store.people.filter(name="G").update(erased=True)
    league.count()
    room = start(league, cut=8)
    assert names(room) == "HDCBA"
    assert len(room.pair().pods.all()) == 1


def test_a_playoff_can_have_any_size(league):
    room = start(league, cut=6)
    assert (names(room), room.pair().pods.count()) == ("HGFEDC", 2)


def test_too_few_are_refused_and_leave_no_event(league, desk):
    with pytest.raises(RuleError, match="needs 2 players who are here"):
        start(league, absent="ABCDEFG")
    with pytest.raises(RuleError, match="cannot be"):
        start(league, cut=65)
    with pytest.raises(ConflictError, match="not among the qualified"):
        start(league, absent="Z")
    change_season(league.owner, league.season, rules={"minimum_events": 2})
    league.count()
    assert "needs 2 qualified players, and the table has 0" in text_of(desk.get(form_url(league)))
    assert Tournament.with_deleted.count() == 1


def test_a_season_with_no_finished_event_says_so(owner, desk):
    assert "Finish one first." in text_of(desk.get(form_url(League(owner))))


def test_the_form_warns_of_an_unfinished_event_once_it_has_begun(league, desk):
    night = league.night("AB 2-0", finished=False)
    assert "not finished" in text_of(desk.get(form_url(league)))
    night.tournament.rounds.all().delete()
    assert "not finished" not in text_of(desk.get(form_url(league)))


def test_the_console_lists_the_players_by_seed_and_then_the_reserves(league, desk):
    assert "HGFED on the waitlistC on" in text_of(desk.get(start(league).staff_url("console")))


def test_it_waits_for_the_table(league, desk):
    Recount.objects.create(store=league.store)
    Store.objects.update(claimed_at=timezone.now())
    assert "being updated" in text_of(desk.get(form_url(league)))
    refused = submit(desk, league, "HFED")
    assert (refused.status_code, league.season.playoffs.count()) == (400, 0)
    assert [each.person.name for each, ticked in refused.context["form"].lines if ticked] == list("HFED")


@pytest.mark.parametrize(
    ("here", "data", "playing", "waiting"),
    [
        ("HGFE", {}, "HGFE", "DCBA"),
        ("HGF", {}, "HGFD", "CBA"),
        ("HFEC", {}, "HFEC", "BA"),
        ("HGFE", {"cut": 8}, "HGFEDCBA", ""),
        ("HFA", {"move_up": ""}, "HFA", ""),
    ],
)
def test_the_form_skips_those_who_are_unticked(league, desk, here, data, playing, waiting):
    response = submit(desk, league, here, **data)
    room = started(league)
    assert (names(room), names(room, "waitlisted")) == (playing, waiting)
    assert response.url == room.staff_url("console")


def test_a_second_submit_opens_the_same_event(league, desk):
    first, second = submit(desk, league, "HGFE"), submit(desk, league, "HGFD")
    assert first.url == second.url == started(league).staff_url("console")


def test_a_form_from_before_the_table_changed_starts_nothing(league, desk):
    seen = desk.get(form_url(league)).context["form"].fingerprint
    adjust(league, A=500)
    response = submit(desk, league, "HGFE", seen=seen)
    assert (response.status_code, league.season.playoffs.count()) == (400, 0)
    assert "The table has changed" in text_of(response)


def test_the_seasons_page_offers_the_playoff_and_then_links_to_it(league, desk, client):
    page = reverse("store:season", args=[league.store.pk, league.season.pk])
    assert form_url(league) in desk.get(page).text
    room = start(league)
    assert room.staff_url("console") in desk.get(page).text
    public = reverse("season", args=[league.season.slug])
    assert room.tournament.slug not in client.get(public).text
    league.season.playoffs.update(listed=True)
    Store.objects.update(public=True)
    assert room.tournament.slug in client.get(public).text


def test_the_api_starts_one_playoff(league, api):
    url = reverse("api:season-playoff", args=[league.store.pk, league.season.pk])
    before = api.get(url).json()
    assert (before["event"], before["plan"]["usual_cut"]) == (None, 4)
    assert [each["name"] for each in before["plan"]["candidates"]] == list("HGFEDCBA")
    body = {"cut": 2, "absent": [person_uid("H")], "name": "The final"}
    first, second = (api.post(url, body, format="json") for _ in range(2))
    assert (first.status_code, second.status_code, names(started(league))) == (201, 200, "GF")
    assert first.json() == second.json() == api.get(url).json()["event"]
    assert first.json()["name"] == "The final"
