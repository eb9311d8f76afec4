"""Undo and restore across a playoff, on the judges' floor, and around what staff fixed by hand."""

import json
import zlib

import pytest

from tests.events import event, letters, uid, uids
from tests.tournaments.room import text_of
from tests.tournaments.scene import undone
from tests.tournaments.walks import Walk
from tournaments.accounts.commands import staffing
from tournaments.core import dumps
from tournaments.core.lookups import current_round
from tournaments.history.commands import snapshots
from tournaments.history.commands.undo import BlockedError, undo
from tournaments.judging.commands import calls, penalties, tables
from tournaments.models import JudgeCall, Reservation, Tournament
from tournaments.registration.commands import players
from tournaments.repair.commands.repairs import apply_repair
from tournaments.repair.queries import repairs
from tournaments.results.commands import results
from tournaments.rounds.commands import rounds, seating
from tournaments.rounds.commands.reservations import reserve
from tournaments.rounds.commands.unpublishing import take_back_round, unpublish_round

Kind = Reservation.Kind
# These count on, whatever is undone.
COUNTERS = {"revision", "play_revision", "active_at", "paired_at_revision", "queue_due_at", "announced_until"}


def rows(room):
    tournament = room.tournament
    found = {
        name: [
            {k: v for k, v in row.items() if k not in COUNTERS}
            for row in dumps.rows_of(tournament, name).values()
        ]
        for name in dumps.PLAY
    }
    return json.loads(
        dumps.encoded(
            found | {"staff": list(tournament.staff.order_by("pk").values("role", "name", "account"))}
        )
    )


def latest(room):
    return room.tournament.changes.latest("pk").pk


@pytest.mark.parametrize(("preset", "seed"), [("commander", 0), ("netrunner", 5)])
def test_whatever_is_undone_straight_away_gives_back_the_same_rows(owner, preset, seed, monkeypatch):
    walk, undid = Walk(owner, preset, seed, monkeypatch), set()
    room = walk.room
    for move in walk.moves():
        walk.judge()
        before, last = rows(room), latest(room)
        move()
        after = rows(room)
        with undone():
            made = list(room.tournament.changes.filter(pk__gt=last, row_count__gt=0).order_by("-pk"))
            undoings = [room.do(undo, change.pk) for change in made]
            assert rows(room) == before, move.__name__
            for undoing in reversed(undoings):
                room.do(undo, undoing.pk)
            assert rows(room) == after, move.__name__
        undid |= {change.action for change in made}
    assert len(undid) >= 10


def in_the_final(store, preset="mtg"):
    room = store(event(preset, "ABCDEFGH", n_rounds=1, top_cut=4))
    room.start_round()
    for _ in range(2):
        room.finish_round()
        room.start_round()
    return room


@pytest.mark.parametrize("preset", ["mtg", "netrunner"])
@pytest.mark.parametrize("straight_away", [True, False])
@pytest.mark.parametrize("removal", ["take back", "unpublish", "restore", "restore the Swiss"])
def test_a_playoff_round_that_was_removed_comes_back(store, preset, removal, straight_away):
    room = in_the_final(store, preset)
    before = room.event.rounds, room.event.seeds
    if removal.startswith("restore"):
        room.do(
            snapshots.restore_snapshot, room.tournament.snapshots.order_by("-pk")[removal != "restore"].pk
        )
    else:
        room.do(take_back_round if removal == "take back" else unpublish_round, 3)
    removed = latest(room)
    if not straight_away:
        room.do(players.edit_player, uid("H"), name="Hal")
    room.do(undo, removed)
    assert (room.event.rounds, room.event.seeds) == before


def test_a_final_does_not_come_back_while_a_semifinal_has_another_winner(store):
    room = in_the_final(store)
    room.do(take_back_round, 3)
    removed = latest(room)
    room.enter(1, "0-2")
    corrected = latest(room)
    room.enter(2, "2-1")
    with pytest.raises(BlockedError) as refusal:
        room.do(undo, removed)
    assert [change.pk for change in refusal.value.blockers] == [corrected]
    room.do(undo, corrected)
    room.do(undo, removed)
    assert current_round(room.tournament).number == 3


def test_a_correction_of_a_semifinal_is_not_undone_under_the_final(store):
    room = in_the_final(store)
    room.do(take_back_round, 3)
    room.enter(1, "0-2")
    corrected = latest(room)
    room.start_round()
    with pytest.raises(BlockedError, match="playoff has moved on"):
        room.do(undo, corrected)


def test_a_change_that_was_undone_and_redone_is_named_as_in_the_way(duels):
    duels.enter(1, "2-0")
    first = latest(duels)
    duels.enter(1, "0-2")
    redone = duels.do(undo, duels.do(undo, latest(duels)).pk)
    with pytest.raises(BlockedError) as refusal:
        duels.do(undo, first)
    assert refusal.value.blockers == [redone]


def test_an_invitation_is_undone_with_its_link_which_a_redo_does_not_bring_back(duels):
    _, link = duels.do(staffing.invite, "Jo", "judge")
    duels.do(undo, duels.do(undo, latest(duels)).pk)
    assert duels.tournament.staff.get().name == "Jo"
    assert not staffing.invited_by(link.split("/")[-2])


def attend(room):
    """A judge watches table 1, and has taken A's call there."""
    judge = room.hire("judge")
    room.do(tables.assign_judge, 1, 1, judge.pk)
    calls.call_judge(room.player("A"), room.tournament)
    calls.take_call(judge, room.tournament, JudgeCall.objects.get().pk)
    return judge


def judges(room):
    return room.table().pod.judge, JudgeCall.objects.get().judge


@pytest.mark.parametrize(
    "since", ["a result", "the round's removal", "closing the call", "the judge's arrival"]
)
def test_a_restore_keeps_judges_at_their_tables_and_calls(duels, since):
    earlier = duels.do(snapshots.take_snapshot_now)
    judge = attend(duels)
    snapshot = earlier if since == "the judge's arrival" else duels.do(snapshots.take_snapshot_now)
    duels.enter(1, "2-0")
    if since == "the round's removal":
        duels.do(take_back_round, 1)
    elif since == "closing the call":
        duels.do(calls.close_call, JudgeCall.objects.get().pk)
    duels.do(snapshots.restore_snapshot, snapshot.pk)
    assert (duels.table().result, judges(duels)) == ((), (judge, judge))


@pytest.mark.parametrize("way_back", ["undo", "restore"])
def test_a_judge_who_has_left_the_staff_does_not_come_back_with_a_round(duels, way_back):
    attend(duels)
    duels.do(take_back_round, 1)
    removed = latest(duels)
    duels.do(staffing.remove_member, duels.tournament.staff.get().pk)
    if way_back == "undo":
        duels.do(undo, removed)
    else:
        duels.do(snapshots.restore_snapshot, duels.tournament.snapshots.latest("pk").pk)
    assert judges(duels) == (None, None)
    assert "A judge has been called" in text_of(duels.phone("A").get(duels.public_url("me")))


def test_a_snapshot_from_before_a_column_was_added_restores_its_default(duels):
    snapshot = duels.do(snapshots.take_snapshot_now)
    data = snapshots.dump_in(snapshot)
    for name, column in (("player", "adjustment_reason"), ("tournament", "language")):
        place = data[name]["columns"].index(column)
        for row in (data[name]["columns"], *data[name]["rows"]):
            del row[place]
    snapshot.data = zlib.compress(dumps.encoded(data))
    snapshot.save()
    duels.do(players.edit_player, uid("A"), adjustment=3, adjustment_reason="Bounty")
    Tournament.objects.update(language="es")
    duels.do(snapshots.restore_snapshot, snapshot.pk)
    assert (duels.player("A").adjustment_reason, duels.tournament.language) == ("", "es")


def withdraw(room, way, number=1):
    if way == "undo":
        room.do(undo, room.tournament.changes.filter(action="publish").latest("pk").pk)
    else:
        room.do(take_back_round if way == "take back" else unpublish_round, number)


def pair_afresh(room):
    room.do(rounds.publish_round, room.pair(reroll=True).number)
    return room.event.rounds[-1]


@pytest.fixture
def twelve(store):
    return store(event("commander", "ABCDEFGHIJKL"))


ways = pytest.mark.parametrize("way", ["undo", "unpublish", "take back"])


@ways
def test_a_match_loss_outlasts_withdrawing_its_round(twelve, way):
    twelve.start_round()
    twelve.do(penalties.give_penalty, uid("A"), "loss", "Cheating")
    withdraw(twelve, way)
    assert twelve.player("A").reservation.kind == Kind.GAME_LOSS
    assert letters(pair_afresh(twelve).game_losses) == "A"


@ways
def test_a_loss_that_was_lifted_does_not_come_back(twelve, way):
    twelve.do(reserve, uids("A"), Kind.GAME_LOSS)
    twelve.start_round()
    twelve.do(results.lift_game_loss, 1, uid("A"))
    withdraw(twelve, way)
    assert uid("A") in pair_afresh(twelve).pod_of


@ways
def test_a_loss_for_the_round_after_stays_with_that_round(twelve, way):
    twelve.start_round()
    twelve.do(reserve, uids("A"), Kind.GAME_LOSS)
    withdraw(twelve, way)
    assert pair_afresh(twelve).game_losses == ()
    twelve.finish_round()
    assert letters(pair_afresh(twelve).game_losses) == "A"


@ways
@pytest.mark.parametrize("given", ["before pairing", "in the draft", "in the round"])
def test_byes_sit_outs_and_fixed_tables_outlast_withdrawing_their_round(twelve, way, given):
    twelve.do(reserve, uids("EFGH"), Kind.SEAT)
    if given != "before pairing":
        twelve.pair() if given == "in the draft" else twelve.start_round()
    for name, kind in (("A", Kind.BYE), ("B", Kind.SITTING_OUT)):
        if given == "before pairing":
            twelve.do(reserve, uids(name), kind)
        else:
            twelve.do(seating.move_players, 1, uids(name), kind)
    if given != "in the round":
        twelve.start_round()
    withdraw(twelve, way)
    again = pair_afresh(twelve)
    assert (letters(again.byes), letters(again.sitting_out)) == ("A", "B")
    assert set(again.pod_of[uid("E")].players) == set(uids("EFGH"))


def test_a_latecomer_who_sat_out_is_paired_when_the_round_is(twelve):
    twelve.start_round()
    proposals = repairs.propose_arrival(twelve.tournament, names=["Zed"])
    twelve.do(apply_repair, next(p for p in proposals if p.way == repairs.NEXT_ROUND).plan)
    withdraw(twelve, "take back")
    assert twelve.player("Zed").uid in pair_afresh(twelve).pod_of


def test_pairing_every_free_table_again_leaves_what_was_fixed_by_hand(store):
    room = store(event("mtg", "ABCDEFGHIJKL"))
    room.do(reserve, uids("AB"), Kind.SEAT)
    room.do(reserve, uids("CD"), Kind.SEAT)
    room.start_round()
    room.do(seating.move_players, 1, uids("CD"), Kind.BYE)
    room.do(penalties.give_penalty, uid("E"), "loss", "Cheating")
    proposals = [p for seed in range(5) for p in repairs.propose_pairing_again(room.tournament, None, seed)]
    assert proposals
    assert {move.uid for proposal in proposals for move in proposal.plan.moves}.isdisjoint(uids("ABCDE"))


def test_a_restore_tells_true_from_1_in_a_logs_unknown_keys(duels):
    duels.tournament.rounds.update(extra={"featured": True})
    snapshot = duels.do(snapshots.take_snapshot_now)
    duels.tournament.rounds.update(extra={"featured": 1})
    duels.do(snapshots.restore_snapshot, snapshot.pk)
    assert duels.tournament.rounds.get().extra["featured"] is True
