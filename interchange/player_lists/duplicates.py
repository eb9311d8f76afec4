"""Names that a list or an event has twice."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from interchange.player_lists.model import Entry
from rulebook.names import fold, identity, labelled


@dataclass(frozen=True, slots=True)
class Duplicate:
    name: str  # Of the other player.
    row: int | None  # None for one who is already in the event.


def find_duplicates(entries: Sequence[Entry], roster: Iterable[tuple[str, str]] = ()) -> dict[int, Duplicate]:
    """By position in `entries`, from 1. Case is ignored, accents count, and labels tell namesakes apart."""
    return _matches(entries, roster, identity)


def find_lookalikes(entries: Sequence[Entry], roster: Sequence[tuple[str, str]] = ()) -> dict[int, Duplicate]:
    """Those who are no duplicates, but would be if accents and other marks were ignored. Only a hint."""
    duplicates = find_duplicates(entries, roster)
    return {at: other for at, other in _matches(entries, roster, fold).items() if at not in duplicates}


def _matches(
    entries: Sequence[Entry], roster: Iterable[tuple[str, str]], compared: Callable[[str], str]
) -> dict[int, Duplicate]:
    seen: dict[str, Duplicate] = {}
    by_bare_name: dict[str, Duplicate] = {}

    def remember(name: str, label: str, row: int | None) -> None:
        other = Duplicate(labelled(name, label), row)
        seen.setdefault(compared(other.name), other)
        by_bare_name.setdefault(compared(name), other)

    for name, label in roster:
        remember(name, label, None)
    matches = {}
    for position, entry in enumerate(entries, 1):
        key = compared(labelled(entry.name, entry.label))
        if other := seen.get(key) or by_bare_name.get(key):
            matches[position] = other
        remember(entry.name, entry.label, entry.row)
    return matches
