"""Requests that arrive together, on real threads and connections."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from threading import Barrier

import pytest
from django.db import connection

from rulebook.messages import RuleError
from tests.events import event
from tournaments.queries.drafts import inputs_of
from tournaments.snapshots import consistent_read, load_snapshot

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


def test_a_double_click_makes_one_round(store):
    room = store(event("commander", "ABCDEFGHIJKL"))
    first, second = together(room.pair, room.pair)
    assert first == second
    assert room.tournament.rounds.get().rerolls == 0


def test_pairing_includes_the_last_result_or_is_refused(duels):
    duels.enter(1, "2-0")
    _, draft = together(partial(duels.enter, 2, "2-0"), duels.pair)
    if isinstance(draft, RuleError):
        assert draft.code == "results_missing"
    else:
        assert [entrant.points for entrant in inputs_of(draft).entrants] == [3, 3, 0, 0]


def test_of_two_edits_of_one_result_one_wins_and_one_is_told(duels):
    seen = duels.table().pod.version
    answers = together(*(partial(duels.enter, 1, score, version=seen) for score in ("2-0", "0-2")))
    (saved,) = (answer for answer in answers if not isinstance(answer, RuleError))
    assert duels.table().result == saved.result


def test_consistent_reads_can_be_nested(duels):
    with consistent_read():
        assert len(load_snapshot(duels.pk).event.rounds) == 1
