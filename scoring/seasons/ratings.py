"""From matches to ratings, with openskill. `benchmarks/ratings.py` measures the settings against Elo."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import combinations

from openskill.models import PlackettLuce, PlackettLuceRating

from scoring.seasons.results import EventResults, Match

STARTING_RATING = 1500.0

# A newcomer's uncertainty, and the luck in one match. At this size, gaps read much as they do in Elo.
_SPREAD = 120
# The share of the uncertainty that is taken off a rating, so that a lucky start does not top a long record.
_CAUTION = 0.75
# How far skill may move with each match, so that a rating never stops following it.
_DRIFT = 5

_MODEL = PlackettLuce(
    mu=STARTING_RATING + _CAUTION * _SPREAD,
    sigma=_SPREAD,
    beta=_SPREAD,
    tau=_DRIFT,
    gamma=lambda *_: 1.0,  # The default slows the fall of uncertainty, which the caution above relies on.
)


@dataclass(frozen=True, slots=True)
class Rating:
    value: float  # Higher for the stronger player.
    matches: int
    history: tuple[tuple[str, float], ...]  # Each event's key, and the value after it.


@dataclass(slots=True)
class _Career:
    skill: PlackettLuceRating = field(default_factory=_MODEL.rating)
    matches: int = 0
    history: list[tuple[str, float]] = field(default_factory=list)

    @property
    def value(self) -> float:
        return self.skill.ordinal(z=_CAUTION)

    def rating(self) -> Rating:
        return Rating(self.value, self.matches, tuple(self.history))


def rate(events: Iterable[EventResults]) -> dict[str, dict[str, Rating]]:
    """By game, the rating of everyone who has played a match, after these events in this order."""
    games: dict[str, defaultdict[str, _Career]] = {}
    for event in events:
        careers = games.setdefault(event.game, defaultdict(_Career))
        rated: set[str] = set()
        for match in filter(_is_a_contest, event.matches):
            people = list(dict.fromkeys(match.players))
            _play([careers[person] for person in people], [person in match.winners for person in people])
            rated.update(people)
        for person in rated:
            careers[person].history.append((event.key, careers[person].value))
    return {
        game: {person: career.rating() for person, career in careers.items()}
        for game, careers in games.items()
    }


def _is_a_contest(match: Match) -> bool:
    """After a merge, one person can have every seat."""
    return bool(match.winners) and len(set(match.players)) > 1


def _play(table: Sequence[_Career], won: Sequence[bool]) -> None:
    """Rate a table as the duels that it settled, all from the skills that the players sat down with.

    Given a whole pod, openskill takes its losers to have drawn with each other, and the weakest can gain
    by losing. Here two losers are not compared.
    """
    share = 2 / len(table)  # Among equals, a win then counts (n - 1) / n, as in the Plackett-Luce model.
    means = [career.skill.mu for career in table]
    variances = [career.skill.sigma**2 for career in table]
    for seats in combinations(range(len(table)), 2):
        if not any(won[seat] for seat in seats):
            continue
        duel = [[table[seat].skill] for seat in seats]
        after = _MODEL.rate(duel, ranks=[1 if won[seat] else 2 for seat in seats])
        for seat, (old,), (new,) in zip(seats, duel, after, strict=True):
            means[seat] += share * (new.mu - old.mu)
            variances[seat] += share * (new.sigma**2 - old.sigma**2)
    for career, mean, variance in zip(table, means, variances, strict=True):
        career.skill.mu, career.skill.sigma = mean, math.sqrt(variance)
        career.matches += 1
