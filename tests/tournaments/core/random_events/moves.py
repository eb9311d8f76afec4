"""What staff and players do in any event. Each move takes a `RandomEvent`, and may be refused."""

import pytest

from rulebook.messages import RuleError
from tests.tournaments.core.random_events.playing import all_or_nothing
from tournaments.core.credentials import new_token
from tournaments.core.lookups import draft_round
from tournaments.events.commands import events
from tournaments.events.queries.steps import Step
from tournaments.history.commands import snapshots
from tournaments.history.commands.undo import undo
from tournaments.judging.commands import penalties
from tournaments.models import Player, Pod, Reservation
from tournaments.open_play.commands import evening, queueing
from tournaments.registration.commands import players
from tournaments.repair.commands import merging
from tournaments.repair.commands.repairs import apply_repair
from tournaments.repair.queries import repairs
from tournaments.repair.queries.corrections import preview_correction
from tournaments.results.commands import reports, results
from tournaments.results.queries.tables import load_tables
from tournaments.rounds.commands import reservations, rounds, seating, unpublishing
from tournaments.rounds.queries.progress import outstanding_pods

GAMES_OF_A_NIGHT = 5


def follow_the_console(room):
    """Whatever the console offers as the next step must work."""
    tournament, step = room.tournament, room.next_step
    try:
        if step.step is Step.CLOSE_QUEUE and len(_played_pods(room)) >= GAMES_OF_A_NIGHT:
            room.do(evening.close_queue)
        elif step.outstanding:
            for table in load_tables(tournament.config, outstanding_pods(room.round)):
                _settle(room, table)
        elif step.step in (Step.OPEN_QUEUE, Step.CLOSE_QUEUE):
            _queue_everyone(room)
        elif step.step in (Step.PAIR, Step.CUT, Step.PUBLISH) and not step.obstacle:
            room.do(rounds.publish_round, room.pair(reroll=step.step is Step.PUBLISH).number)
        elif step.step is Step.FINISH:
            room.do(events.finish_event)
            room.goals.last_step &= bool(step.obstacle)
        elif step.step is Step.FINISHED:
            room.do(events.reopen_event)
    except RuleError as error:
        pytest.fail(f"The console offered {step}, which was refused: {error}")


def _queue_everyone(room):
    room.do(evening.open_queue)
    active = room.tournament.players.filter(status="active")
    room.do(queueing.queue_players, list(active.values_list("uid", flat=True)), 0)


def _played_pods(room):
    return Pod.objects.filter(round__in=room.tournament.rounds.published())


def _enter(room, table):
    room.do(results.enter_result, table.round.number, table.pod.table, room.any_result(table))


def _settle(room, table):
    """A move by hand can leave a player alone at a table."""
    if len(table.players) == 1:
        room.do(seating.move_players, table.round.number, list(table.players), "bye")
    else:
        _enter(room, table)


def _apply_any(room, proposals):
    room.do(apply_repair, room.any_of(proposals).plan)


@all_or_nothing
def pair_a_draft(room):
    room.pair(reroll=True)


def discard_the_draft(room):
    room.do(rounds.discard_draft, room.any_of(filter(None, [draft_round(room.tournament)])).number)


def reserve(room):
    kind = room.any_of(Reservation.Kind)
    room.do(reservations.reserve, room.any_uids(2 if kind is Reservation.Kind.SEAT else 1), kind)


def enter_or_correct(room):
    _enter(room, room.any_table(_played_pods(room)))


def report(room):
    table = room.any_table()
    author, games = room.any_of(table.players.values()), room.any_result(table)
    reports.submit_report(author, room.tournament, table.pod.uid, table.seating, games, new_token())


def clear(room):
    table = room.any_table()
    room.do(results.clear_result, table.round.number, table.pod.table)


def drop(room):
    room.do(players.set_status, room.any_uid(status="active"), Player.Status.DROPPED)


def bring_back(room):
    room.do(players.set_status, room.any_uid(status__in=["dropped", "benched"]), Player.Status.ACTIVE)


def penalize(room):
    kind = room.any_of(["warning", "game_loss", "loss", "disqualification"])
    room.do(penalties.give_penalty, room.any_uid(), kind, "Slow play")


def move_by_hand(room):
    to = room.any_of(["swap", "bye", "sitting_out", "1"])
    room.do(seating.move_players, room.round.number, room.any_uids(1 + (to == "swap")), to)


def add_a_player(room):
    room.do(players.add_players, [room.newcomer("Extra")])


def arrive_late(room):
    name = room.newcomer("Late")
    _apply_any(room, repairs.propose_arrival(room.tournament, names=[name], missed_as_losses=room.toss()))


def undrop(room):
    _apply_any(room, repairs.propose_arrival(room.tournament, [room.any_uid(status="dropped")]))


def leave_a_seat_empty(room):
    propose = room.any_of([repairs.propose_no_show, repairs.propose_sitting_out])
    _apply_any(room, propose(room.tournament, room.any_uids(1)))


def pair_again(room):
    _apply_any(room, repairs.propose_pairing_again(room.tournament, None, room.random.getrandbits(32)))


def correct_with_a_preview(room):
    table = room.any_table(_played_pods(room))
    preview = preview_correction(room.tournament, table.round.number, table.pod.table, room.any_result(table))
    _apply_any(room, preview.proposals)


def merge(room):
    room.do(merging.merge_players, room.any_uid(), room.any_uid(name__startswith="Late"))
    room.has_merged = True


def take_back(room):
    room.do(room.any_of([unpublishing.take_back_round, unpublishing.unpublish_round]), room.round.number)


def finish_early(room):
    room.do(events.finish_event)


def restore(room):
    room.do(snapshots.restore_snapshot, room.any_of(room.tournament.snapshots.order_by("-pk")[:2]).pk)


def undo_something_earlier(room):
    room.do(undo, room.any_of(room.tournament.changes.filter(undone_by=None).order_by("-pk")[:8]).pk)


RESEATING = (arrive_late, leave_a_seat_empty)
GOING_BACK = (correct_with_a_preview, restore, undo_something_earlier)
SETBACKS = (restore, undo_something_earlier, take_back, arrive_late, add_a_player, drop, penalize)
OTHERS = (
    *(pair_a_draft, discard_the_draft, reserve, enter_or_correct, report, clear, drop, bring_back, penalize),
    *(move_by_hand, add_a_player, undrop, pair_again, merge, take_back, finish_early),
)
