"""From events' results to each person's totals and head-to-head records."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import permutations, product

from scoring.seasons.results import DRAW, LOSS, WIN, EventResults, Match


@dataclass(slots=True)
class HeadToHead:
    """One person against another. A table that a third player won is a meeting and nothing more."""

    meetings: int = 0
    wins: int = 0
    losses: int = 0
    draws: int = 0


@dataclass(slots=True)
class PersonRecord:
    events: int = 0
    events_won: int = 0
    wins: int = 0  # Byes are not among them.
    losses: int = 0
    draws: int = 0
    last_played: str = ""  # ISO 8601.
    against: defaultdict[str, HeadToHead] = field(default_factory=lambda: defaultdict(HeadToHead))


def person_records(events: Iterable[EventResults]) -> dict[str, PersonRecord]:
    """The record of everyone who attended one of these events."""
    records: defaultdict[str, PersonRecord] = defaultdict(PersonRecord)
    for event in events:
        for person, placement in event.best_placements().items():
            record = records[person]
            record.events += 1
            record.events_won += event.is_win(placement)
            record.wins += placement.outcomes.count(WIN)
            record.losses += placement.outcomes.count(LOSS)
            record.draws += placement.outcomes.count(DRAW)
            record.last_played = max(record.last_played, event.date)
        for match in event.matches:
            for person, opponent in _opponents(match):
                met = records[person].against[opponent]
                own, other = person in match.winners, opponent in match.winners
                met.meetings += 1
                met.wins += own and not other
                met.losses += (other and not own) or not match.winners
                met.draws += own and other
    return dict(records)


def _opponents(match: Match) -> set[tuple[str, str]]:
    """Each person with each of those they played against, which leaves out teammates."""
    pairs = (pair for sides in permutations(match.sides, 2) for pair in product(*sides))
    return {(person, opponent) for person, opponent in pairs if person != opponent}
