"""One group's matches, as its tiebreakers read them."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from rulebook.snapshot import Outcome, Round

# Halves and quarters are exact as floats, so no sum here is rounded.
_SCORES = {Outcome.WIN: 1.0, Outcome.BYE: 1.0, Outcome.DRAW: 0.5, Outcome.LOSS: 0.0}


class Result(NamedTuple):
    """One player's side of a match."""

    number: int  # Of the round.
    opponent: str | None  # None for a bye that stood for no match.
    outcome: Outcome

    @property
    def score(self) -> float:
        return _SCORES[self.outcome]


@dataclass(frozen=True)
class Crosstable:
    results: Mapping[str, Sequence[Result]]  # By UID.
    points: Mapping[str, float]  # As the game counts them.

    @cached_property
    def scores(self) -> Mapping[str, float]:
        """A win counts 1 and a draw a half, whatever they are worth in points."""
        return {uid: sum(result.score for result in results) for uid, results in self.results.items()}

    @cached_property
    def most_matches(self) -> int:
        return max(map(len, self.results.values()), default=0)

    def opponents_score(self, result: Result) -> float:
        return self.scores.get(result.opponent or "", 0.0)


def results_in(
    rounds: Sequence[Round], members: Collection[str], unplayed: Mapping[tuple[int, str], str]
) -> dict[str, list[Result]]:
    """Each member's decided matches. A bye or a match loss is one against whomever it stood for."""
    results: dict[str, list[Result]] = {uid: [] for uid in members}
    for round_ in rounds:
        for uid in members:
            outcome, pod = round_.outcomes.get(uid, Outcome.PENDING), round_.pod_of.get(uid)
            at_table = next((other for other in pod.players if other != uid), None) if pod else None
            opponent = at_table or unplayed.get((round_.number, uid))
            if outcome is not Outcome.PENDING and (opponent or outcome is not Outcome.LOSS):
                results[uid].append(Result(round_.number, opponent, outcome))
    return results
