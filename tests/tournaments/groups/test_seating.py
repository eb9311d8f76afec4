"""Drawing and changing the groups, and how they stand up to everything else that staff do."""

import pytest

from rulebook.messages import RuleError
from tests.events import event, letters, uid, uids
from tests.tournaments.groups.charts import latest_change, seats, tables
from tournaments.core.lookups import draft_round
from tournaments.groups.commands.seating import clear_groups, draw_again, move_in_groups, seat_groups
from tournaments.groups.commands.timers import set_timer
from tournaments.groups.queries.charts import chart_of
from tournaments.history.commands import snapshots
from tournaments.history.commands.undo import undo
from tournaments.models import Player
from tournaments.registration.commands import check_in, players
from tournaments.repair.commands.merging import merge_players
from tournaments.repair.commands.repairs import apply_repair
from tournaments.repair.queries.repairs import propose_arrival
from tournaments.rounds.commands import rounds, seeds, unpublishing
from tournaments.rounds.queries.verification import verify_round


def refusal(room, command, *args, **kwargs):
    with pytest.raises(RuleError) as caught:
        room.do(command, *args, **kwargs)
    return caught.value.code


def drop(room, name):
    room.do(players.set_status, room.player(name).uid, Player.Status.DROPPED)


def test_seating_draws_the_usual_pods_once_and_closes_joining(unseated):
    unseated.do(seat_groups)
    drawn, entry = seats(unseated), latest_change(unseated)
    unseated.do(seat_groups)
    assert (list(map(len, drawn)), unseated.tournament.joining_open) == ([7, 6], False)
    assert (seats(unseated), latest_change(unseated)) == (drawn, entry)
    unseated.do(undo, entry)
    assert (seats(unseated), unseated.tournament.joining_open) == ([], True)


@pytest.mark.parametrize(
    ("names", "to", "after"),
    [
        ("AG", "swap", ["GBCDEF", "AHIJK"]),
        ("B", "2", ["ACDEF", "GHIJKB"]),
        ("B", "1", ["ACDEFB", "GHIJK"]),
        ("AG", "new_group", ["BCDEF", "HIJK", "AG"]),
        ("ABCDEF", "2", ["GHIJKABCDEF"]),
    ],
)
def test_staff_move_players_and_can_undo_it(draft, names, to, after):
    draft.do(move_in_groups, uids(names), to)
    assert seats(draft) == after
    draft.do(undo, latest_change(draft))
    assert seats(draft) == ["ABCDEF", "GHIJK"]


@pytest.mark.parametrize(
    ("names", "to", "code"),
    [
        ("A", "swap", "not_two"),
        ("A", "3", "no_such_group"),
        ("A", "0", "no_such_group"),
        ("A", "²", "no_destination"),
        ("", "1", "nobody_chosen"),
        ("Z", "1", "no_such_player"),
    ],
)
def test_a_move_that_makes_no_sense_is_refused(draft, names, to, code):
    assert refusal(draft, move_in_groups, uids(names), to) == code


def test_a_second_tap_or_an_old_tab_changes_nothing(draft):
    seen = chart_of(draft.tournament).fingerprint
    draft.do(move_in_groups, uids("AG"), "swap", seen=seen)
    assert refusal(draft, move_in_groups, uids("AG"), "swap", seen=seen) == "stale_form"
    assert {refusal(draft, command, seen=seen) for command in (draw_again, clear_groups)} == {"stale_form"}
    assert seats(draft) == ["GBCDEF", "AHIJK"]


def test_drawing_again_seats_those_who_are_in_now_and_stops_the_timer(draft):
    draft.do(set_timer, running=True)
    draft.do(players.add_players, "XYZ")
    drop(draft, "A")
    draft.do(draw_again)
    assert (list(map(len, seats(draft))), "A" in "".join(seats(draft))) == ([7, 6], False)
    assert chart_of(draft.tournament).clock is None


def test_a_move_outdates_the_pairings_and_clearing_discards_them(draft):
    draft.pair()
    draft.do(move_in_groups, uids("AB"), "swap")
    assert refusal(draft, rounds.publish_round, 1) == "draft_outdated"
    draft.do(clear_groups)
    assert (seats(draft), draft_round(draft.tournament)) == ([], None)


def test_the_groups_are_fixed_while_their_first_round_is_published(unseated):
    unseated.do(seat_groups)
    drawing = latest_change(unseated)
    unseated.start_round()
    assert {refusal(unseated, c) for c in (seat_groups, draw_again, clear_groups, set_timer)} == {
        "groups_fixed"
    }
    assert refusal(unseated, undo, drawing) == "undo_blocked"
    unseated.do(unpublishing.take_back_round, 1)
    assert not unseated.tournament.joining_open
    unseated.do(draw_again)


def test_an_undo_never_leaves_part_of_a_draw(unseated):
    unseated.do(seat_groups)
    drawing = latest_change(unseated)
    unseated.do(players.add_players, ["Z"])
    unseated.do(seat_groups)
    assert refusal(unseated, undo, drawing) == "undo_blocked"
    unseated.do(players.remove_player, uid("A"))
    removal = latest_change(unseated)
    unseated.do(clear_groups)
    assert refusal(unseated, undo, removal) == "undo_blocked"


def test_a_latecomer_evens_a_pod_or_takes_the_seat_of_someone_who_left(draft):
    (late,) = draft.do(players.add_players, ["Y"])
    drop(draft, "C")
    draft.do(move_in_groups, [late.uid, uid("C")], "swap")
    draft.do(players.add_players, ["Z"])
    draft.start_round()
    assert seats(draft) == ["ABYDEF", "GHIJKZ"]
    assert tables(draft) == {"AD", "BE", "FY", "GJ", "HK", "IZ"}
    assert verify_round(draft.tournament, draft.tournament.rounds.get()).differences == ()


def test_a_removed_entry_leaves_everyone_else_in_their_seats(draft):
    draft.do(players.remove_player, uid("B"))
    assert [sitter.seat for sitter in chart_of(draft.tournament).groups[0].sitters] == [1, 3, 4, 5, 6]


def test_nobody_moves_up_from_the_waitlist_once_the_pods_are_seated(store):
    room = store(event("draft", "ABCD"))
    room.set({"options.player_cap": 4})
    room.do(players.add_players, ["W"])
    room.do(seat_groups)
    drop(room, "A")
    assert room.player("W").is_waiting
    room.do(clear_groups)
    assert room.player("W").is_active


def test_only_those_checked_in_are_seated(unseated):
    unseated.set({"options.check_in": True})
    unseated.do(check_in.check_in, uids("ABCDE"))
    unseated.do(seat_groups)
    unseated.do(check_in.undo_check_in, uid("A"))
    unseated.do(check_in.check_in, uids("AF"))
    assert [sitter.name for sitter in chart_of(unseated.tournament).unseated] == ["A", "F"]


def test_seeds_form_the_pods_and_are_then_fixed(unseated):
    unseated.do(seeds.seed_by_hand, {player: seed for seed, player in enumerate(uids("MLKJIHG"), 1)})
    unseated.do(seat_groups)
    assert sorted(seats(unseated)[0]) == list("GHIJKLM")
    assert refusal(unseated, seeds.clear_seeds) == "groups_drawn"


def test_a_merged_entry_keeps_one_seat(draft):
    drop(draft, "A")
    draft.do(merge_players, uid("A"), uid("G"))
    assert seats(draft) == ["BCDEF", "AHIJK"]
    draft.do(undo, latest_change(draft))
    draft.do(merge_players, uid("B"), uid("H"))
    assert seats(draft) == ["ABCDEF", "GIJK"]


def test_someone_who_arrives_during_a_round_joins_the_pod_of_its_bye(draft):
    draft.start_round()
    bye = letters(draft.event.rounds[0].byes)
    draft.do(apply_repair, propose_arrival(draft.tournament, names=["Z"])[0].plan)
    assert f"{bye}Z" in tables(draft)
    assert seats(draft) == ["ABCDEF", "GHIJKZ"]


def test_a_later_draft_is_seated_by_the_standings_and_goes_with_the_round_before(two_drafts):
    first = seats(two_drafts)
    two_drafts.do(seat_groups)
    assert [set(pod) for pod in seats(two_drafts)] == [set(two_drafts.order[:8]), set(two_drafts.order[8:])]
    assert seats(two_drafts, phase=1) == first
    two_drafts.do(unpublishing.take_back_round, 1)
    assert (seats(two_drafts), {len(p.group_seats) for p in two_drafts.event.players}) == (first, {1})


def test_a_snapshot_brings_back_the_seats_and_the_timer(draft):
    draft.do(set_timer, "build", running=True)
    saved = draft.do(snapshots.take_snapshot_now)
    draft.do(clear_groups)
    draft.do(snapshots.restore_snapshot, saved.pk)
    assert (seats(draft), chart_of(draft.tournament).clock.timer) == (["ABCDEF", "GHIJK"], "build")
