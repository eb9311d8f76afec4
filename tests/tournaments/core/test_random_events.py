"""Random events, played with random commands, repairs and undos."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from functools import wraps
from random import Random

import pytest
from django.db import transaction
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

import interchange
import scoring
from rulebook.messages import RuleError
from tests.events import event
from tests.tournaments.remembered import assert_memory_is_current
from tests.tournaments.room import Room
from tournaments.core.lookups import current_round
from tournaments.events.commands import events
from tournaments.history.commands import snapshots
from tournaments.history.commands.undo import undo
from tournaments.judging.commands import penalties
from tournaments.models import Account, Player
from tournaments.registration.commands import players
from tournaments.repair.commands import merging
from tournaments.repair.commands.repairs import apply_repair
from tournaments.repair.queries import repairs
from tournaments.repair.queries.corrections import preview_correction
from tournaments.results.commands import results
from tournaments.rounds.commands import rounds, seating, unpublishing
from tournaments.rounds.queries.progress import outstanding_pods
from tournaments.standings.queries import computed

PRESETS = ["mtg", "commander", "modified-hareruya", "netrunner", "netrunner-single"]
succeeded = Counter()


def move(method):
    """A command with random arguments. It may be refused, and must then change nothing."""

    @rule(seed=st.integers(0, 2**32), take_it_back=st.booleans())
    @wraps(method, updated=())
    def step(self, seed, take_it_back):
        self.random = Random(seed)
        before, entries = self.state, self.room.tournament.changes.count()
        try:
            method(self)
        except RuleError:
            assert self.state == before
            return
        succeeded[method.__name__] += 1
        made = list(self.room.tournament.changes.order_by("pk")[entries:])
        if take_it_back:
            after = self.state
            undoings = [self.room.do(undo, change.pk) for change in reversed(made)]
            assert self.state == before
            for undoing in reversed(undoings):
                self.room.do(undo, undoing.pk)
            assert self.state == after

    del step.__wrapped__
    return step


class Event(RuleBasedStateMachine):
    @initialize(preset=st.sampled_from(PRESETS), size=st.integers(6, 11))
    def begin(self, preset, size):
        self.savepoint = transaction.savepoint()
        owner = Account.objects.create(username="owner")
        self.room = Room.of(owner, event(preset, "ABCDEFGHIJK"[:size], n_rounds=3, top_cut=4))
        self.room.start_round()

    def teardown(self):
        with suppress(AttributeError):
            transaction.savepoint_rollback(self.savepoint)

    @property
    def state(self):
        return replace(self.room.event, updated_at=None)

    @property
    def round(self):
        return self.any_of(filter(None, [current_round(self.room.tournament)]))

    def any_of(self, items):
        if items := list(items):
            return self.random.choice(items)
        raise RuleError("nothing_to_choose", "Nothing to choose.")

    def any_uid(self, **filters):
        return self.any_of(self.room.tournament.players.filter(**filters).order_by("pk")).uid

    def any_table(self, round_):
        return self.room.table(self.any_of(round_.pods.order_by("table")).table, round_.number)

    def apply_any(self, proposals):
        self.room.do(apply_repair, self.any_of(proposals).plan)

    @move
    def next_round(self):
        with transaction.atomic():
            if round_ := current_round(self.room.tournament):
                for pod in outstanding_pods(round_):
                    self.room.enter(pod.table, self.any_of(self.room.table(pod.table).choices).shorthand)
            self.room.start_round()

    @move
    def enter_or_correct(self):
        table = self.any_table(self.any_of(self.room.tournament.rounds.published()))
        self.room.enter(table.pod.table, self.any_of(table.choices).shorthand, table.round.number)

    @move
    def report(self):
        table = self.any_table(self.round)
        self.room.report(
            self.any_of(table.players.values()).name, self.any_of(table.choices).shorthand, table.pod.table
        )

    @move
    def clear(self):
        self.room.do(results.clear_result, self.round.number, self.any_table(self.round).pod.table)

    @move
    def drop(self):
        self.room.do(players.set_status, self.any_uid(status="active"), Player.Status.DROPPED)

    @move
    def penalize(self):
        self.room.do(
            penalties.give_penalty, self.any_uid(), self.any_of(["warning", "loss", "disqualification"]), ""
        )

    @move
    def move_by_hand(self):
        to = self.any_of(["swap", "bye", "sitting_out", "1"])
        uids = [self.any_uid(status="active") for _ in range(1 + (to == "swap"))]
        self.room.do(seating.move_players, self.round.number, uids, to)

    @move
    def arrive_late(self):
        name, losses = f"Late {self.random.random()}", self.random.random() < 0.5
        self.apply_any(repairs.propose_arrival(self.room.tournament, names=[name], missed_as_losses=losses))

    @move
    def undrop(self):
        self.apply_any(repairs.propose_arrival(self.room.tournament, [self.any_uid(status="dropped")]))

    @move
    def leave_a_seat_empty(self):
        propose = self.any_of([repairs.propose_no_show, repairs.propose_sitting_out])
        self.apply_any(propose(self.room.tournament, [self.any_uid(status="active")]))

    @move
    def pair_again(self):
        self.apply_any(repairs.propose_pairing_again(self.room.tournament, None, self.random.getrandbits(32)))

    @move
    def correct_with_a_preview(self):
        table = self.any_table(self.any_of(self.room.tournament.rounds.published()))
        games = table.parse(self.any_of(table.choices).shorthand)
        self.apply_any(
            preview_correction(self.room.tournament, table.round.number, table.pod.table, games).proposals
        )

    @move
    def merge(self):
        self.room.do(merging.merge_players, self.any_uid(), self.any_uid(name__startswith="Late"))

    @move
    def take_back(self):
        self.room.do(
            self.any_of([unpublishing.take_back_round, unpublishing.unpublish_round]), self.round.number
        )

    @move
    def finish_or_reopen(self):
        self.room.do(events.reopen_event if self.room.tournament.finished else events.finish_event)

    @move
    def restore(self):
        self.room.do(
            snapshots.restore_snapshot, self.any_of(self.room.tournament.snapshots.order_by("pk")).pk
        )

    @move
    def undo_something_earlier(self):
        self.room.do(undo, self.any_of(self.room.tournament.changes.order_by("-pk")[:12]).pk)

    @invariant()
    def each_active_player_is_in_exactly_one_place_in_each_round(self):
        state = self.state
        for round_ in state.rounds:
            unseated_losses = set(round_.game_losses) - round_.pod_of.keys()
            seated = [uid for pod in round_.pods for uid in pod.players]
            places = Counter([*seated, *round_.byes, *round_.sitting_out, *unseated_losses])
            # Being out when the round was paired is a place too.
            places.update({*round_.dropped, *round_.disabled} - places.keys())
            assert {
                player.name: places[player.uid] for player in state.active_players if places[player.uid] != 1
            } == {}

    @invariant()
    def phones_are_drawn_from_what_the_database_holds(self):
        assert_memory_is_current(self.room.tournament)

    @invariant()
    def stored_standings_equal_those_of_the_exported_log(self):
        exported = interchange.read_log(interchange.write_log(self.room.event)).tournament
        stored = computed.standings(self.room.tournament)
        assert not stored.stale
        assert stored.value.rows == scoring.compute_standings(exported).rows


@pytest.mark.django_db
def test_random_events_stay_sound_and_every_step_can_be_undone(monkeypatch):
    seeds = Random(1)
    monkeypatch.setattr(rounds, "new_seed", lambda: seeds.getrandbits(32))
    monkeypatch.setattr("os.urandom", seeds.randbytes)  # New UIDs break ties.
    quick = settings(
        max_examples=12,
        stateful_step_count=25,
        deadline=None,
        database=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    wanted = {"next_round", "arrive_late", "restore", "undo_something_earlier"}
    # Hypothesis also draws on the constants of whatever is imported, so one seed may miss a kind of move.
    for number in range(5):
        if not succeeded.keys() >= wanted:
            run_state_machine_as_test(seed(number)(Event), settings=quick)
    assert succeeded.keys() >= wanted
