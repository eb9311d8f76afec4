"""The part of an event that scores, seen player by player."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from rulebook.config import Config
from rulebook.params import Values
from rulebook.snapshot import Outcome, Pod, Round


class Entry(NamedTuple):
    """A round that has an outcome for one player."""

    number: int
    outcome: Outcome
    pod: Pod | None
    forfeited: bool  # By a game loss.


def entries_of(uid: str, rounds: Iterable[Round]) -> list[Entry]:
    return [
        Entry(round_.number, outcome, round_.pod_of.get(uid), uid in round_.forfeits)
        for round_ in rounds
        if (outcome := round_.outcomes.get(uid, Outcome.PENDING)) is not Outcome.PENDING
    ]


@dataclass(frozen=True)
class Swiss:
    """What a scoring is given."""

    config: Config
    params: Values  # The scoring's own, checked and complete.
    uids: Sequence[str]  # Everyone, whatever their status.
    rounds: Sequence[Round]

    @cached_property
    def index(self) -> dict[str, int]:
        return {uid: index for index, uid in enumerate(self.uids)}

    def entries(self, uid: str) -> list[Entry]:
        return entries_of(uid, self.rounds)
