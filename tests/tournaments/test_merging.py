import pytest

from tests.events import event, letters, play, uid, uids
from tests.pairing.support import everyone_in, seats_of
from tests.tournaments.room import text_of
from tournaments.commands import penalties, players
from tournaments.commands.merging import merge_players
from tournaments.commands.repairs import apply_repair
from tournaments.commands.undo import undo
from tournaments.errors import ConflictError
from tournaments.queries.drafts import differences_from_seed
from tournaments.queries.lookups import current_round
from tournaments.queries.repairs import propose_sitting_out


@pytest.fixture
def twice(store):
    """One person won round 1 as A, and plays round 2 as Z."""
    first = play(event("mtg", "ABCDZ"), "AB 2-0", "CD 2-0", losses="Z")
    return store(play(first, "ZC", "BD"))


def test_rounds_phones_reports_penalties_and_details_follow_the_kept_entry(twice):
    phone = twice.phone("Z")
    twice.do(players.edit_player, uid("Z"), decklist="60 Island")
    twice.do(penalties.give_penalty, uid("Z"), "warning", "Slow play")
    twice.report("Z", "2-0")

    twice.do(merge_players, uid("A"), uid("Z"))

    kept = twice.player("A")
    assert [seats_of(round_) for round_ in twice.event.rounds] == [["AB", "CD"], ["AC", "BD"]]
    assert all(everyone_in(round_) == list(uids("ABCD")) for round_ in twice.event.rounds)
    assert (twice.points("A"), kept.decklist, kept.penalties.count()) == (6, "60 Island", 1)
    assert twice.table().claims == [(kept, twice.table().summary)]
    assert kept.changes.filter(action="penalty").exists()
    assert phone.get(twice.public_url("me")).context["visit"].player == kept


def test_a_merge_can_be_undone(twice):
    twice.do(penalties.give_penalty, uid("Z"), "warning", "Slow play")
    before = twice.event
    twice.do(merge_players, uid("A"), uid("Z"))
    assert twice.tournament.snapshots.count() == 1
    twice.do(undo, twice.tournament.changes.latest("pk").pk)
    assert (twice.event.players, twice.event.rounds) == (before.players, before.rounds)


def test_entries_seated_in_one_round_merge_only_once_one_sits_it_out(pods, api):
    with pytest.raises(ConflictError, match="Both entries have a seat in round 1"):
        pods.do(merge_players, uid("A"), uid("H"))
    pods.do(apply_repair, propose_sitting_out(pods.tournament, uids("H"))[0].plan)
    assert (
        api.post(
            pods.api_url(f"players/{uid('A')}/merge/"), {"duplicate": uid("H")}, format="json"
        ).status_code
        == 204
    )
    assert letters(everyone_in(pods.event.rounds[0])) == "ABCDEFG"


def test_a_round_paired_with_the_duplicate_still_verifies(store):
    room = store(event("mtg", "ABCD"))
    room.start_round()
    (kept,) = room.do(players.add_players, ["a"])
    room.do(merge_players, kept.uid, uid("A"))
    assert differences_from_seed(current_round(room.tournament)) == ()


def test_the_page_suggests_namesakes_and_merges_them(duels, desk):
    (double,) = duels.do(players.add_players, ["á"])
    address = duels.staff_url("repair-duplicates")
    assert {player.uid for player in desk.get(address).context["candidates"]} == {uid("A"), double.uid}
    assert text_of(desk.get(address, {"player": [uid("A"), double.uid]})).count("Keep this entry") == 2
    desk.post(duels.staff_url("merge"), {"keep": uid("A"), "duplicate": double.uid})
    assert duels.tournament.players.count() == 4
