"""Each member of a team counts in seasons and ratings, and the team itself never does."""

import json
from dataclasses import replace

import pytest
from click.testing import CliRunner

from interchange import write_log
from podium.cli import main
from rulebook.messages import RuleError
from rulebook.snapshot import TeamMember
from scoring.seasons import STARTING_RATING, rate, results_of, season_table
from scoring.seasons.records import person_records
from tests.events import event, play, uid, with_players
from tests.tournaments.league import League, person_uid
from tests.tournaments.past_events.nights import upload
from tests.tournaments.room import signed_in, text_of
from tests.tournaments.teams.room import TeamRoom
from tournaments.achievements.commands import claiming, ruling
from tournaments.events.commands.events import finish_event
from tournaments.rounds.commands.seeds import seed_from_ratings, seed_from_season
from tournaments.rounds.queries.seeds import seed_numbers
from tournaments.seasons.queries.playoff import plan_playoff
from tournaments.teams.queries.lineups import members_in


def night(*tables, key="e", **teams):
    """`night("XY 21", X="abc", Y="def")`: one round of trios, with a letter for each member."""
    played = replace(event("mtg-trios", teams, n_rounds=1), uid=uid(key), date="2026-01-02")
    for team, names in teams.items():
        members = tuple(TeamMember(uid(name), seat, name) for seat, name in enumerate(names, 1))
        played = with_players(played, team, members=members)
    return play(played, *tables) if tables else played


def ratings(*nights):
    (rated,) = rate(map(results_of, nights)).values()
    return {chr(int(person[:8], 16)): rating.value for person, rating in rated.items()}


def in_league(league, played, finished=True):
    room = TeamRoom.of(league.owner, played)
    league.store.tournaments.filter(pk=room.pk).update(season=league.season)
    for member in members_in(room.tournament):
        members_in(room.tournament).filter(pk=member.pk).update(person_uid=person_uid(member.name))
    if finished:
        room.do(finish_event)
        league.count()
    return room


def test_ratings_follow_the_teams_result_whatever_the_seats():
    rated = ratings(night("XY 21 02 20", X="abc", Y="def"))
    assert rated == ratings(night("XY 30", X="abc", Y="def"))
    assert rated["a"] == rated["b"] > STARTING_RATING > rated["d"] == rated["e"]


def test_beating_a_stronger_team_is_worth_more():
    first = night("XY 21", X="abc", Y="def")
    over_winners, over_losers = (ratings(first, night("XY 21", X="ghi", Y=team)) for team in ("abc", "def"))
    assert over_winners["g"] > over_losers["g"]


def test_a_member_who_was_not_named_counts_as_a_newcomer():
    assert ratings(night("XY 21", X="ab", Y="def"))["a"] == ratings(night("XY 21", X="abc", Y="def"))["a"]


def test_teammates_have_not_met():
    record = person_records([results_of(night("XY 21", X="abc", Y="def"))])[uid("a")]
    assert (record.wins, record.events_won, set(record.against)) == (1, 1, set(map(uid, "def")))


def test_places_are_paid_by_the_number_of_teams():
    results = results_of(night("XY 21", X="abc", Y="def"))
    rules = {"match_points_factor": 0, "place_points": [10, 5], "place_attendance": [2, 3]}
    assert [row.total for row in season_table(rules, [results])] == [10, 10, 10, 0, 0, 0]


def test_the_command_matches_members_by_name_and_lists_no_team(tmp_path):
    nights = (
        night("XY 21", X="abc", Y="def"),
        night("XY 21", key="f", X="Ade", Y=""),
        night("XY 21", key="g", X="", Y=""),
    )
    for number, played in enumerate(nights):
        (tmp_path / f"{number}.json").write_bytes(write_log(played))
    done = CliRunner().invoke(main, ["season", *map(str, sorted(tmp_path.iterdir())), "--format", "jsonl"])
    points = {row["name"]: row["points"] for row in map(json.loads, done.stdout.splitlines())}
    assert points == {"a": 6, "b": 3, "c": 3, "d": 3, "e": 3, "f": 0}
    assert "its teams name no members" in done.stderr


def test_members_have_places_records_and_pages_and_no_team_is_a_regular(owner):
    league = League(owner)
    in_league(league, night("XY 21", X="abc", Y="def"))
    in_league(league, night("XY 21", key="f", X="ade", Y=""))
    assert league.table[0] == "1 a 6"
    assert sorted(league.store.people.values_list("name", flat=True)) == list("abcdef")
    person = league.person("d")
    assert (person.record.events, person.record.wins, person.ratings.get().matches) == (2, 1, 1)
    page = signed_in(owner).get(f"/stores/{league.store.pk}/people/{person.uid}/")
    assert "2nd / 2" in text_of(page)
    with pytest.raises(RuleError, match="played in teams"):
        plan_playoff(league.season)
    refusal = signed_in(owner).get(f"/stores/{league.store.pk}/seasons/{league.season.pk}/playoff/")
    assert "New event" in text_of(refusal)


def test_an_uploaded_event_brings_its_members(owner):
    league = League(owner)
    upload(owner, {"trios.json": write_log(night("XY 21", X="abc", Y="def"))})
    league.count()
    assert sorted(league.store.people.values_list("name", flat=True)) == list("abcdef")


def test_teams_are_seeded_by_their_members(owner):
    league = League(owner)
    in_league(league, night("XY 21", X="abc", Y="def"))
    room = in_league(league, night(key="f", X="def", Y="abg", Z="hij"), finished=False)
    league.count()
    room.do(seed_from_ratings)
    assert list(seed_numbers(room.tournament)) == list(map(uid, "YZX"))
    room.do(seed_from_season, league.season.pk)
    assert list(seed_numbers(room.tournament)) == list(map(uid, "YX"))


def test_an_achievement_counts_for_its_member_or_for_the_whole_team(owner):
    league = League(owner, match_points_factor=0)
    earned = league.season.achievements.create(name="Flawless", points=2)
    room = in_league(league, night("XY 21", X="abc", Y="def"), finished=False)
    for name in "ab":
        claiming.claim_achievement(
            room.player("X"), room.tournament, room.table().pod.uid, earned.uid, uid(name)
        )
    room.do(ruling.give_achievement, earned.uid, [uid("Y"), uid("d")])
    assert "My achievements: +2" in text_of(room.phone("a").get(room.public_url("me")))
    assert "My achievements" not in text_of(room.phone("c").get(room.public_url("me")))
    assert "d (Y): Flawless" in text_of(signed_in(owner).get(room.staff_url("achievements")))
    room.do(finish_event)
    league.count()
    assert sorted(line[2:] for line in league.table) == ["a 2", "b 2", "c 0", "d 4", "e 2", "f 2"]
