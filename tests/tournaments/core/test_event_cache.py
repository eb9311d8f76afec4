import threading
from collections import OrderedDict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import timedelta
from uuid import uuid4

import pytest
from django.db import connection, transaction
from django.db.models import F
from django.test import Client

import interchange
import pairing
from tests.events import event, uid
from tournaments.core import change_feed, event_cache
from tournaments.core.actions import Action, Scope
from tournaments.core.editing import locked
from tournaments.core.event_cache import cached, memoized
from tournaments.models import Tournament
from tournaments.registration.commands import joining, players


@pytest.fixture(autouse=True)
def empty_cache(monkeypatch):
    monkeypatch.setattr(event_cache, "_events", OrderedDict())


class Counter:
    """A value that tells how often it has been built."""

    def __init__(self):
        self.builds = 0

    def __call__(self):
        self.builds += 1
        return self.builds


def test_an_unchanged_event_costs_no_query(duels, django_assert_num_queries):
    tournament, build = duels.tournament, Counter()
    cached(tournament, "key", build)
    with django_assert_num_queries(0):
        assert cached(tournament, "key", build) == 1


def test_only_a_change_within_its_scope_builds_a_value_again(duels):
    build = Counter()

    def read():
        return cached(duels.tournament, "key", build, ignores=[Scope.RESULT])

    read()
    duels.enter(1, "2-0")
    duels.do(joining.issue_link, uid("A"))
    Tournament.objects.update(revision=F("revision") + 1)  # As when standings are stored.
    assert read() == 1
    duels.do(players.edit_player, uid("A"), name="Z")
    assert read() == 2


def test_an_update_gets_each_change_once(duels):
    def read():
        return cached(duels.tournament, "key", list, update=lambda old, new: old + [e.table for e in new])

    read()
    duels.enter(2, "2-0")
    read()
    duels.enter(1, "2-0")
    assert read() == [2, 1]


def test_a_value_built_from_an_old_row_does_not_pass_for_a_new_one(duels):
    old = duels.tournament
    duels.set({"options.player_cap": 9})
    for row, cap in ((old, 0), (duels.tournament, 9)):
        assert cached(row, "cap", lambda row=row: row.config.option("player_cap")) == cap


def test_a_change_that_was_rolled_back_leaves_nothing_behind(duels):
    def name():
        return cached(duels.tournament, "name", lambda: duels.tournament.players.get(uid=uid("A")).name)

    with transaction.atomic():
        duels.do(players.edit_player, uid("A"), name="Undone")
        assert name() == "Undone"
        transaction.set_rollback(True)
    duels.do(joining.issue_link, uid("A"))  # It takes the same revision.
    assert name() == "A"


def test_a_writer_neither_reads_nor_fills_the_cache(duels):
    build = Counter()
    assert cached(duels.tournament, "key", build) == 1
    with locked(duels.tournament) as edit:
        assert cached(edit.tournament, "key", build) == 2
    assert cached(duels.tournament, "key", build) == 1


def test_a_restored_database_is_read_afresh(duels):
    build = Counter()
    cached(duels.tournament, "key", build)
    duels.tournament.changes.update(at=F("at") - timedelta(days=1))
    Tournament.objects.update(active_at=F("active_at") - timedelta(days=1))
    assert cached(duels.tournament, "key", build) == 2


def test_too_many_changes_or_an_unknown_action_build_a_value_again(duels, monkeypatch):
    build = Counter()
    cached(duels.tournament, "key", build)
    duels.do(joining.issue_link, uid("A"))
    duels.tournament.changes.filter(action=Action.ISSUE_LINK).update(action="from another program")
    assert cached(duels.tournament, "key", build) == 2
    monkeypatch.setattr(change_feed, "MAX_ENTRIES", 2)
    for name in "AB":
        duels.do(joining.issue_link, uid(name))
    assert cached(duels.tournament, "key", build) == 3


def test_a_build_that_fails_is_tried_again(duels):
    with pytest.raises(ZeroDivisionError):
        cached(duels.tournament, "key", lambda: 1 / 0)
    assert cached(duels.tournament, "key", Counter()) == 1


def test_a_memoized_value_follows_its_inputs(duels):
    build = Counter()
    assert [memoized(duels.tournament, "key", inputs, build) for inputs in "aaba"] == [1, 1, 2, 3]


def test_sixty_live_events_all_stay_cached(store):
    rows = [store(replace(event("mtg", "AB"), uid=str(uuid4()))).tournament for _ in range(60)]
    build = Counter()
    for row in rows * 2:
        for key in range(4):
            cached(row, key, build)
    assert build.builds == 240


def test_a_large_event_drops_its_own_values_before_its_neighbours(store, monkeypatch):
    for name, value in (("MIN_VALUE_WEIGHT", 1), ("MAX_EVENT_WEIGHT", 16), ("MAX_WEIGHT", 18)):
        monkeypatch.setattr(event_cache, name, value)
    small, large, third = (
        store(replace(event("mtg", names), uid=str(uuid4()))).tournament for names in ("AB", "ABCDEFGH", "CD")
    )
    build = Counter()
    cached(small, "key", build)
    assert [cached(large, key, Counter()) + cached(large, key, lambda: 9) for key in range(5)] == [2] * 5
    assert (cached(large, 0, lambda: 9), cached(small, "key", build)) == (9, 1)
    cached(third, "key", Counter())  # Now the event that was used longest ago has to go.
    assert (cached(small, "key", build), cached(large, 0, lambda: 7)) == (1, 7)


@pytest.mark.django_db(transaction=True)
def test_simultaneous_misses_build_once_and_hold_up_no_other_value(duels):
    tournament, build = duels.tournament, Counter()
    building, release = threading.Event(), threading.Event()

    def slow_build():
        building.set()
        assert release.wait(30)
        return build()

    def read():
        try:
            return cached(tournament, "slow", slow_build)
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as threads:
        readers = [threads.submit(read) for _ in range(4)]
        assert building.wait(30)
        assert cached(tournament, "other", lambda: "at once") == "at once"
        release.set()
    assert [reader.result() for reader in readers] == [1] * 4


@pytest.mark.parametrize(
    ("page", "module", "costly"),
    [
        (("fairness",), pairing, "fairness"),
        (("log",), interchange, "write_log"),
        (("verify", 2), pairing, "differences"),
    ],
)
def test_a_costly_public_page_is_computed_once_for_each_change(duels, monkeypatch, page, module, costly):
    duels.finish_round()
    duels.start_round()
    calls, compute = [], getattr(module, costly)
    monkeypatch.setattr(module, costly, lambda *args, **kwargs: calls.append(1) or compute(*args, **kwargs))
    for expected in (1, 2):
        assert [Client().get(duels.public_url(*page)).status_code for _ in range(3)] == [200] * 3
        assert len(calls) == expected
        duels.do(players.edit_player, uid("A"), label=str(expected))
