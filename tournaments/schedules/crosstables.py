"""One group's schedule with the results that a visitor may see: round by round, and as a cross table."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from pairing.group_schedules import GroupSchedule, Match
from rulebook import snapshot
from rulebook.messages import Message
from rulebook.rulesets import RULESETS
from rulebook.rulesets.base import DOUBLE_LOSS_LABEL
from rulebook.snapshot import Outcome, Status
from scoring.explanation import outcome_label
from tournaments.core.snapshot_cache import cached_snapshot
from tournaments.core.visibility import Viewer
from tournaments.schedules.queries import Schedule


class Side(NamedTuple):
    """One player's part in a match."""

    uid: str
    name: str
    round: int
    outcome: str = ""  # Empty until the round is published, for one who had left, and where it is hidden.
    score: str = ""
    double_loss: bool = False

    @property
    def result(self) -> Message | None:
        if self.double_loss:
            return Message(DOUBLE_LOSS_LABEL)
        return outcome_label(Outcome(self.outcome)) if self.outcome else None


class Fixture(NamedTuple):
    sides: list[Side]
    is_played: bool  # Otherwise a bye or a match loss settles it.
    table: int | None


class Round(NamedTuple):
    number: int
    is_published: bool
    fixtures: list[Fixture]
    resting: list[Side]


class Line(NamedTuple):
    """One row of a cross table."""

    uid: str
    name: str
    has_left: bool
    cells: list[list[Side] | None]  # Their side of the matches with each member. None against themselves.


@dataclass(frozen=True)
class Crosstable:
    schedule: Schedule
    group: GroupSchedule
    event: snapshot.Tournament
    shows_results: bool

    @property
    def title(self) -> Message | None:
        """None where it is the only group."""
        label = self.schedule.phase.format.group_label
        return Message(label, {"number": self.group.number}) if len(self.schedule.groups) > 1 else None

    @cached_property
    def rounds(self) -> list[Round]:
        return [
            Round(
                number,
                number <= self.schedule.published,
                [self._fixture(number, match) for match in matches],
                [Side(uid, self.schedule.names[uid], number) for uid in resting],
            )
            for number, matches, resting in self.group.rounds
        ]

    @cached_property
    def lines(self) -> list[Line]:
        against = defaultdict(list)
        for fixture in (fixture for round_ in self.rounds for fixture in round_.fixtures):
            for side, other in zip(fixture.sides, reversed(fixture.sides), strict=True):
                against[side.uid, other.uid].append(side)
        members, players = self.group.members, self.event.players_by_uid
        gone = (Status.DROPPED, Status.DISQUALIFIED)
        return [
            Line(
                uid,
                self.schedule.names[uid],
                uid in players and players[uid].status in gone,
                [None if other == uid else against[uid, other] for other in members],
            )
            for uid in members
        ]

    def _fixture(self, number: int, match: Match) -> Fixture:
        round_ = next(iter(self.event.rounds[number - 1 : number]), None)
        pod = round_.pod_of.get(match.players[0]) if round_ else None
        sides = [self._side(uid, number, round_) for uid in match.players]
        return Fixture(sides, match.is_played, pod.table if pod else None)

    def _side(self, uid: str, number: int, round_: snapshot.Round | None) -> Side:
        side = Side(uid, self.schedule.names[uid], number)
        outcome = round_.outcomes.get(uid, Outcome.PENDING) if round_ else Outcome.PENDING
        if round_ is None or outcome is Outcome.PENDING or not self.shows_results:
            return side
        pod, ruleset = round_.pod_of.get(uid), RULESETS.get(self.event.config.ruleset)
        if pod is None or ruleset is None or not round_.forfeits.isdisjoint(pod.players):
            return side._replace(outcome=outcome.value)
        own_first = sorted(pod.players, key=lambda other: other != uid)
        match = ruleset.match(self.event.config, number, round_.stage, pod.players)
        score = ruleset.score(own_first, pod.games) if ruleset.shows_score(match, pod.games) else ""
        return side._replace(outcome=outcome.value, score=score, double_loss=pod.double_loss)


def crosstables(viewer: Viewer, schedule: Schedule, groups: Iterable[GroupSchedule]) -> list[Crosstable]:
    event = cached_snapshot(viewer.tournament).event
    return [Crosstable(schedule, group, event, viewer.sees_standings) for group in groups]
