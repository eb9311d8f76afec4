"""From matches to ratings, with openskill. `benchmarks/ratings.py` measures the settings against Elo."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import chain, combinations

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


@dataclass(slots=True, eq=False)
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
            sides = match.sides
            table = [[careers[person] for person in side] for side in sides]
            _play(_filled(table), [side[0] in match.winners for side in sides])
            rated.update(match.players)
        for person in rated:
            careers[person].history.append((event.key, careers[person].value))
    return {
        game: {person: career.rating() for person, career in careers.items()}
        for game, careers in games.items()
    }


def _is_a_contest(match: Match) -> bool:
    """A double loss compares nobody. After a merge, one person can have every seat, or be in both teams."""
    sides = match.sides
    return bool(match.winners) and len(sides) > 1 and sum(map(len, sides)) == len(set(match.players))


def _filled(table: Sequence[list[_Career]]) -> list[list[_Career]]:
    """The teams at one size. A member whom the event did not name counts as a newcomer."""
    size = max(map(len, table))
    return [team + [_Career() for _ in range(size - len(team))] for team in table]


def _play(table: Sequence[Sequence[_Career]], won: Sequence[bool]) -> None:
    """Rate a table of players or teams as the duels that it settled, from the skills they sat down with.

    Given a whole pod, openskill takes its losers to have drawn with each other, and the weakest can gain
    by losing. Here two losers are not compared.
    """
    share = 2 / len(table)  # Among equals, a win then counts (n - 1) / n, as in the Plackett-Luce model.
    means = {career: career.skill.mu for side in table for career in side}
    variances = {career: career.skill.sigma**2 for career in means}
    for first, second in combinations(range(len(table)), 2):
        if not (won[first] or won[second]):
            continue
        duel = [[career.skill for career in table[seat]] for seat in (first, second)]
        after = _MODEL.rate(duel, ranks=[1 if won[seat] else 2 for seat in (first, second)])
        for career, new in zip((*table[first], *table[second]), chain(*after), strict=True):
            means[career] += share * (new.mu - career.skill.mu)
            variances[career] += share * (new.sigma**2 - career.skill.sigma**2)
    for career, mean in means.items():
        career.skill.mu, career.skill.sigma = mean, math.sqrt(variances[career])
        career.matches += 1
