"""Who is in line for a prize, and in which order, if the event ends as it stands."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import groupby

from rulebook.divisions import by_division
from rulebook.snapshot import Tournament
from scoring.seasons.points import as_decimal
from scoring.seasons.reading import attended_by, level_places_of
from scoring.standings import Standings


@dataclass(frozen=True, slots=True)
class Finisher:
    """An entry, with its figures as the standings show them."""

    uid: str
    wins: int = 0  # Byes are among them.
    losses: int = 0
    draws: int = 0
    points: Decimal = Decimal(0)


Order = Sequence[Sequence[Finisher]]  # The best first. Those in one group are level.


def finishers(tournament: Tournament, standings: Standings) -> dict[str, Order]:
    """Return each division's order, or a plain event's under "".

    Whoever is disqualified or never came is left out, and the rest move up. A drop keeps their place.
    """
    if not any(row.wins or row.losses or row.draws for row in standings.rows):
        return {}  # Before the first result, everyone is level.
    views = by_division(tournament)
    return {name: _order(view, standings.of_division(name)) for name, view in views.items()}


def _order(tournament: Tournament, standings: Standings) -> Order:
    attended, drew = attended_by(tournament), _drew_the_final(tournament)
    level = level_places_of(tournament, standings, standings.rows)
    entries = [
        Finisher(row.uid, row.wins + row.byes, row.losses, row.draws, as_decimal(round(row.points, 6)))
        for row in standings.rows
        if row.uid in attended
    ]
    first = [entry for entry in entries if entry.uid in drew]
    rest = groupby((each for each in entries if each.uid not in drew), lambda each: level.get(each.uid, each))
    return [group for group in (first, *(list(group) for _, group in rest)) if group]


def _drew_the_final(tournament: Tournament) -> set[str]:
    """Return those who drew the playoff's last table, unless staff have named a winner."""
    for last in tournament.playoff_rounds[-1:]:
        if len(last.pods) == 1 and not last.byes and not tournament.named_winner:
            level = set(last.pods[0].result) - last.forfeits
            return level if len(level) > 1 else set()
    return set()
