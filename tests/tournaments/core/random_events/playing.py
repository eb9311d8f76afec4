"""A stored event that is played by random moves, and what it is to reach."""

from dataclasses import dataclass, field, replace
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from pairing.simulation import dealt_divisions, made_up_entry, new_uid
from rulebook.messages import RuleError
from rulebook.snapshot import Tournament
from tests.tournaments.room import Room, signed_in
from tournaments.core.dumps import dump
from tournaments.core.lookups import current_round, draft_round
from tournaments.events.queries.next_step import next_step
from tournaments.events.queries.steps import Step
from tournaments.history.commands.undo import undo
from tournaments.models import Change
from tournaments.results.queries.tables import load_table

_MOST_NEWCOMERS = 2
_SPOT_CHECKS = 0.15  # The share of refusals that are checked, and of moves beyond the goals that are undone.
_NOT_IN_THE_SNAPSHOT = ("queueentry", "phaseclock", "reservation")


@dataclass
class Goals:
    """What the events of one shape have yet to reach."""

    moves: list  # Each must work, be undone and be done again.
    formats: set  # Each must have a published round.
    last_step: bool = True  # An event must be finished with every round played.

    @property
    def are_open(self):
        return bool(self.moves or self.formats or self.last_step)


@dataclass(frozen=True)
class State:
    event: Tournament
    rest: tuple
    last_change: int = field(compare=False)


class Clock:
    """Moves on by a millisecond whenever it is read, so that nothing hangs on the computer's speed."""

    def __init__(self):
        self.time = timezone.now()

    def now(self):
        self.wait(milliseconds=1)
        return self.time

    def wait(self, **duration):
        self.time += timedelta(**duration)


class RandomEvent(Room):
    """`state` is as the latest move left it, and `trail` says what the moves did."""

    @classmethod
    def begin(cls, owner, shape, random, clock, goals):
        size = random.choice(shape.sizes)
        entries = tuple(
            replace(made_up_entry(shape.config, number, random), division=division)
            for number, division in enumerate(dealt_divisions(shape.config, size), 1)
        )
        room = cls.of(owner, Tournament(new_uid(random), shape.config, entries))
        room.random, room.clock, room.goals, room.trail = random, clock, goals, []
        room.starters = {entry.uid for entry in entries}
        room.has_merged = room.has_regrouped = False
        room.desk = signed_in(owner)
        room.state = room.read_state()
        return room

    def read_state(self):
        tournament = self.tournament
        rest = tournament.queue_open, dump(tournament, _NOT_IN_THE_SNAPSHOT)
        return State(replace(self.event, updated_at=None), rest, tournament.changes.latest("pk").pk)

    @property
    def next_step(self):
        tournament = self.tournament
        active = tournament.players.filter(status="active").count()
        return next_step(
            tournament, list(tournament.rounds.published()), bool(draft_round(tournament)), active
        )

    @property
    def is_played_out(self):
        step = self.next_step
        return step.step is Step.FINISH and not step.obstacle

    @property
    def round(self):
        return self.any_of(filter(None, [current_round(self.tournament)]))

    def any_of(self, items):
        if items := list(items):
            return self.random.choice(items)
        raise RuleError("nothing_to_choose", "Nothing to choose.")

    def any_player(self, **filters):
        return self.any_of(self.tournament.players.filter(**filters).order_by("uid"))

    def any_uid(self, **filters):
        return self.any_player(**filters).uid

    def any_uids(self, count):
        return list(dict.fromkeys(self.any_uid(status="active") for _ in range(count)))

    def any_table(self, pods=None):
        """By default, one of the round being played."""
        pods = self.round.pods_alongside if pods is None else pods
        return load_table(self.tournament.config, self.any_of(pods.order_by("round__number", "table")))

    def any_result(self, table):
        if not table.tally:
            return table.parse(self.any_of(table.choices).shorthand)
        self.any_of(table.playing)
        match = replace(table.match, players=table.playing)
        return table.ruleset.simulate_games(table.config, match, self.random)

    def newcomer(self, word):
        """A name for another entry, while there are few. Each makes a round robin longer."""
        is_welcome = len(self.state.event.players) < len(self.starters) + _MOST_NEWCOMERS
        return self.any_of([self.new_name(word)] * is_welcome)

    def new_name(self, word):
        return f"{word} {self.random.getrandbits(20)}"

    def toss(self, chance=0.5):
        return self.random.random() < chance

    def attempt(self, move):
        """Return whether the move did anything. One that is refused must change nothing."""
        before = self.state
        self.trail.append(move.__name__)
        try:
            move(self)
        except RuleError:
            assert not self.toss(_SPOT_CHECKS) or self.read_state() == before
            self.trail.pop()
            return False
        self.state = self.read_state()
        entries = Change.objects.filter(tournament=self.pk, pk__gt=before.last_change).order_by("pk")
        made = [entry for entry in entries if entry.rows]  # A new draw can come out the same.
        self.trail[-1] += f": {' '.join(map(str, made))}"
        if made and (move in self.goals.moves or self.toss(_SPOT_CHECKS)):
            self._undo_and_redo(made, before)
            self.goals.moves = [other for other in self.goals.moves if other is not move]
        return bool(made)

    def _undo_and_redo(self, changes, before):
        after = self.state
        self.trail.append("(undone and done again)")
        undoings = [self.do(undo, change.pk) for change in reversed(changes)]
        assert self.read_state() == before
        for undoing in reversed(undoings):
            self.do(undo, undoing.pk)
        self.state = self.read_state()
        assert self.state == after


def all_or_nothing(move):
    """For a move of several commands."""
    return transaction.atomic()(move)
