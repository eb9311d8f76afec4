"""Members and their phones last through the log, undo, snapshots and a hand-over."""

import json

import pytest

import interchange
from interchange.formats import FORMATS
from rulebook.messages import RuleError
from scoring import compute_standings
from tests.tournaments.teams.room import TeamRoom
from tournaments.files.commands.hand_over import hand_over_file, set_frozen
from tournaments.files.commands.importing import import_file, replace_from_log
from tournaments.history.commands.snapshots import restore_snapshot, take_snapshot_now
from tournaments.history.commands.undo import undo
from tournaments.registration.commands.players import remove_player
from tournaments.repair.commands.merging import merge_players
from tournaments.teams.commands.members import move_member

PAIRS = {"Owls": ["Ann Lee", "Bo Park"], "Cy Diaz / Di Roth": ["Cy Diaz", "Di Roth"]}


def test_the_log_has_one_player_for_a_team_and_its_members_under_our_own_key(pairs, owner):
    pairs.player("Owls").members.update(decklist="60 Island")
    log = interchange.write_log(pairs.event)
    assert [player["name"] for player in json.loads(log)["players"]] == list(PAIRS)
    copy = TeamRoom(owner, import_file(owner, log, "")[0])
    assert copy.teams == PAIRS
    assert copy.event.players == pairs.event.players
    assert b"Island" not in interchange.write_log(pairs.event, public=True)


@pytest.mark.parametrize(
    ("key", "problem"), [("uid", "is used twice"), ("seat", "two members of one team have seat 1")]
)
def test_a_log_in_which_two_members_share_a_uid_or_a_seat_is_refused(pairs, key, problem):
    log = json.loads(interchange.write_log(pairs.event))
    first, second = log["podium"]["players"][pairs.player("Owls").uid]["members"]
    second[key] = first[key]
    with pytest.raises(RuleError, match=problem):
        interchange.read_log(json.dumps(log).encode())


def test_a_team_that_is_too_large_is_refused(giants):
    with pytest.raises(RuleError, match="Owls has 3 members, and a team here has 2"):
        giants.add("Owls", "Ann", "Bo", "Cy")


def test_a_phone_is_its_member_s_again_when_their_team_comes_back(pairs):
    phone, snapshot = pairs.phone("Bo Park"), pairs.do(take_snapshot_now)
    pairs.do(remove_player, pairs.player("Owls").uid)
    assert pairs.whose(phone) is None
    pairs.do(undo, pairs.tournament.changes.latest("pk").pk)
    assert pairs.whose(phone) == ("Owls", "Bo Park")
    pairs.do(remove_player, pairs.player("Owls").uid)
    pairs.do(restore_snapshot, snapshot.pk)
    assert pairs.whose(phone) == ("Owls", "Bo Park")


def test_a_phone_follows_its_member_through_a_hand_over(pairs, owner):
    phone, file = pairs.phone("Bo Park"), pairs.do(hand_over_file)
    pairs.do(set_frozen, True)
    moved = TeamRoom(owner, import_file(owner, file, "")[0])
    assert moved.teams == PAIRS
    assert moved.whose(phone) == ("Owls", "Bo Park")


def test_a_log_that_has_members_in_other_seats_keeps_their_people_and_phones(pairs):
    log, bo, phone = interchange.write_log(pairs.event), pairs.member("Bo Park"), pairs.phone("Bo Park")
    pairs.do(move_member, bo.uid, pairs.member("Cy Diaz").player.uid, 1)
    pairs.do(replace_from_log, log)
    assert pairs.teams == PAIRS
    assert (pairs.member("Bo Park").person_uid, pairs.whose(phone)) == (bo.person_uid, ("Owls", "Bo Park"))


def test_merging_a_team_that_entered_twice_keeps_each_member_once_with_their_phone(pairs):
    twice = pairs.add("The Owls", "bo park")
    phones, before = [pairs.phone("Ann Lee"), pairs.phone("bo park")], pairs.teams
    pairs.do(merge_players, pairs.player("Owls").uid, twice.uid)
    assert pairs.teams == PAIRS | {"Owls": ["Ann Lee", "bo park"]}
    assert list(map(pairs.whose, phones)) == [("Owls", "Ann Lee"), ("Owls", "bo park")]
    pairs.undo_last()
    assert (pairs.teams, pairs.whose(phones[1])) == (before, ("The Owls", "bo park"))


def test_merging_fills_free_seats_and_is_refused_without_enough(pairs):
    halves = pairs.add("", "Ed"), pairs.add("", "Flo")
    with pytest.raises(RuleError, match="Owls has too few seats for Ed"):
        pairs.do(merge_players, pairs.player("Owls").uid, halves[0].uid)
    pairs.do(merge_players, *(half.uid for half in halves))
    assert pairs.teams["Ed / Flo"] == ["Ed", "Flo"]


def test_tables_name_the_members_and_game_records_say_that_they_lose_them(pairs):
    pairs.start_round()
    event = pairs.event
    standings = interchange.standings_table(event, compute_standings(event), "csv").decode()
    assert "Ann Lee / Bo Park" in standings
    header, row = interchange.pairings_csv(event, 1).decode().splitlines()
    assert header == "table,player 1,player 2,members 1,members 2"
    assert row.split(",")[row.split(",").index("Owls") + 2] == "Ann Lee / Bo Park"
    assert "Members of teams, with their decks: 4." in map(str, FORMATS["mtgr"].losses(event))
