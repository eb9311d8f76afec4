"""Requests that overlap, on real threads and connections. Each test forces the order in which they do."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from threading import Barrier

import pytest
from django.db import OperationalError, connection, transaction

import pairing
from rulebook.messages import RuleError
from tests.events import event, letters
from tournaments.core.editing import locked
from tournaments.core.loading import consistent_read, load_snapshot
from tournaments.models import Pod
from tournaments.results.commands import results
from tournaments.results.queries import tables
from tournaments.rounds.commands import rounds
from tournaments.rounds.queries.drafts import inputs_of

pytestmark = pytest.mark.django_db(transaction=True)


def together(*calls):
    """Each call's answer, or its refusal."""
    barrier = Barrier(len(calls))

    def run(call):
        barrier.wait()
        try:
            return call()
        except RuleError as error:
            return error
        finally:
            connection.close()

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(run, calls))


def at_another_desk(call):
    """Runs it to its end on another connection."""
    return together(call)[0]


def interrupt(monkeypatch, module, name, *calls):
    """Each of the next uses of that function first waits for one of the calls, made at another desk.

    Returns the list that their answers are added to.
    """
    original, waiting, answers = getattr(module, name), list(calls), []

    def interrupted(*args, **kwargs):
        if waiting:
            answers.append(at_another_desk(waiting.pop(0)))
            assert not isinstance(answers[-1], RuleError)
        return original(*args, **kwargs)

    monkeypatch.setattr(module, name, interrupted)
    return answers


def paired_on(draft):
    """The points that pairing was given, and who meets whom."""
    points = {letters([entrant.uid]): entrant.points for entrant in inputs_of(draft).entrants}
    tables = {"".join(sorted(seat.player.name for seat in pod.seats.all())) for pod in draft.pods.all()}
    return points, tables


A_AND_C_WON = {"A": 3, "B": 0, "C": 3, "D": 0}, {"AC", "BD"}
A_AND_D_WON = {"A": 3, "B": 0, "C": 0, "D": 3}, {"AD", "BC"}


def test_a_command_cannot_start_while_another_holds_the_event(duels):
    def without_waiting():
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA busy_timeout=0" if connection.vendor == "sqlite" else "SET lock_timeout=1")
        duels.enter(1, "2-0")

    with locked(duels.tournament), pytest.raises(OperationalError, match="lock"):
        at_another_desk(without_waiting)


def test_a_double_click_makes_one_round(store, monkeypatch):
    room = store(event("commander", "ABCDEFGHIJKL"))
    second_click = interrupt(monkeypatch, pairing, "pair", room.pair)
    assert [room.pair()] == second_click
    assert room.tournament.rounds.get().rerolls == 0


def test_pairing_is_refused_until_the_last_result_is_committed_and_then_counts_it(duels):
    duels.enter(1, "2-0")
    with transaction.atomic():
        duels.enter(2, "2-0")
        assert at_another_desk(duels.pair).code == "results_missing"
    assert duels.tournament.rounds.count() == 1
    assert paired_on(at_another_desk(duels.pair)) == A_AND_C_WON


def test_a_last_result_that_arrives_after_pairing_read_the_event_is_counted(duels, monkeypatch):
    duels.finish_round()
    # Pairing gets as far as reading only if every result was there a moment before.
    interrupt(monkeypatch, rounds, "load_snapshot", partial(duels.do, results.clear_result, 1, 2))
    interrupt(monkeypatch, rounds, "next_inputs", partial(duels.enter, 2, "0-2"))
    assert at_another_desk(duels.pair).code == "results_missing"
    assert paired_on(duels.pair()) == A_AND_D_WON


def test_a_last_result_that_is_corrected_during_pairing_counts_as_corrected(duels, monkeypatch):
    duels.finish_round()
    interrupt(monkeypatch, pairing, "pair", partial(duels.enter, 2, "0-2"))
    assert paired_on(duels.pair()) == A_AND_D_WON


def test_a_last_result_that_is_cleared_during_pairing_stops_it(duels, monkeypatch):
    duels.finish_round()
    interrupt(monkeypatch, pairing, "pair", partial(duels.do, results.clear_result, 1, 2))
    assert at_another_desk(duels.pair).code == "results_missing"
    assert duels.tournament.rounds.count() == 1


def test_pairing_that_is_overtaken_twice_still_ends_on_the_latest_results(duels, monkeypatch):
    duels.finish_round()
    interrupt(monkeypatch, pairing, "pair", *(partial(duels.enter, 2, score) for score in ("1-1", "0-2")))
    assert paired_on(duels.pair()) == A_AND_D_WON


def test_of_two_edits_of_one_result_one_wins_and_one_is_told(duels, monkeypatch):
    edit = partial(duels.enter, 1, version=duels.table().pod.version)
    overtaking = interrupt(monkeypatch, results, "editing", partial(edit, "0-2"))
    assert at_another_desk(partial(edit, "2-0")).code == "stale_form"
    assert [duels.table().result] == [saved.result for saved in overtaking]


def test_consistent_reads_can_be_nested(duels):
    with consistent_read():
        assert len(load_snapshot(duels.pk).event.rounds) == 1


@pytest.mark.parametrize(
    "load",
    [
        lambda room: tables.table_at(room.tournament, 1, 1),
        lambda room: tables.load_tables(room.tournament.config, Pod.objects.filter(table=1))[0],
    ],
    ids=["one table", "a list"],
)
def test_a_dispute_is_never_shown_with_the_version_from_before_it(duels, monkeypatch, load):
    dispute = partial(duels.report, "B", "0-2", key="once")

    def unless_it_must_wait():
        if connection.vendor == "sqlite":  # Without a write-ahead log, a commit waits for readers.
            connection.cursor().execute("PRAGMA busy_timeout=0")
        with suppress(OperationalError):
            dispute()

    duels.report("A", "2-1")
    before = duels.table().pod.version
    interrupt(monkeypatch, tables, "game_losses_by_seat", unless_it_must_wait)
    during = load(duels)
    assert (during.pod.version, len(during.reports), during.disputed) == (before, 1, False)
    dispute()
    after = load(duels)
    assert (len(after.reports), after.disputed) == (2, True)
