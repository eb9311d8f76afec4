"""Simulated leagues, in which each player has a hidden strength that drifts."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from random import Random

from scoring.seasons import EventResults, Match, Placement

DRIFT = 0.03  # Of a player's strength, from one event to the next.
FORM = 0.25  # The spread of what the deck and the day add to it, for one event.


@dataclass(frozen=True, slots=True)
class League:
    name: str
    seats: int
    people: int
    events: int
    rounds: int
    turnout: float  # The log-odds that an average player comes to an event.
    spread: float  # Of strengths, as log-odds of beating an average player. 0.5 gives the better one 63%.
    draws: float
    keenness: float = 0.3  # The correlation of strength with coming often.


def play(league: League, seed: int) -> list[EventResults]:
    random = Random(seed)
    talents = {str(person): random.gauss(0, 1) for person in range(league.people)}
    apart = math.sqrt(1 - league.keenness**2)
    odds = {
        person: math.exp(league.turnout + 1.5 * (league.keenness * talent + apart * random.gauss(0, 1)))
        for person, talent in talents.items()
    }
    strengths = {person: league.spread * talent for person, talent in talents.items()}
    events = []
    for number in range(league.events):
        strengths = {person: random.gauss(strength, DRIFT) for person, strength in strengths.items()}
        present = [person for person, each in odds.items() if random.random() < each / (1 + each)]
        forms = {person: math.exp(random.gauss(strengths[person], FORM)) for person in present}
        events.append(_event(league, f"{number:05}", forms, random))
    return events


def _event(league: League, key: str, forms: dict[str, float], random: Random) -> EventResults:
    """Swiss by points, where a player who has lost three times may leave."""
    points: Counter[str] = Counter()
    outcomes = dict.fromkeys(forms, "")
    matches, playing = [], list(forms)
    for _ in range(league.rounds):
        playing = [person for person in playing if outcomes[person].count("L") < 3 or random.random() < 0.5]
        playing.sort(key=lambda person: (-points[person], random.random()))
        for table in _tables(playing, league.seats):
            is_drawn = random.random() < league.draws
            winners = table if is_drawn else tuple(random.choices(table, [forms[each] for each in table]))
            matches.append(Match(table, winners))
            for person in table:
                outcomes[person] += "D" if is_drawn else "W" if person in winners else "L"
            points.update(dict.fromkeys(winners, 1 if is_drawn else league.seats + 1))
    order = sorted(forms, key=lambda person: -points[person])
    placements = (Placement(p, place, Decimal(points[p]), outcomes[p]) for place, p in enumerate(order, 1))
    return EventResults(key, "", league.name, tuple(placements), tuple(matches))


def _tables(players: Sequence[str], seats: int) -> Iterator[tuple[str, ...]]:
    for start in range(0, len(players) - 1, seats):
        yield tuple(players[start : start + seats])
