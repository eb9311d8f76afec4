"""Members and their phones last through the log, undo, snapshots and a hand-over."""

import json

import pytest

import interchange
from rulebook.messages import RuleError
from tests.tournaments.teams.room import TeamRoom
from tournaments.files.commands.hand_over import hand_over_file, set_frozen
from tournaments.files.commands.importing import import_file
from tournaments.history.commands.snapshots import restore_snapshot, take_snapshot_now
from tournaments.history.commands.undo import undo
from tournaments.registration.commands.players import remove_player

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
