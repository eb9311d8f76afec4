"""The card that a mistyped name most likely means."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection

from rapidfuzz.distance import OSA
from rapidfuzz.process import extractOne

from interchange.decks.cards import FACE_SEPARATOR, Card, Catalog, front_face

_LETTERS_PER_SLIP = 4
_MAX_SLIPS = 4
_SHORTEST_START = 4


def suggest(keys: Collection[str], catalog: Catalog) -> dict[str, Card]:
    """A card for each of these unknown keys that is close to one."""
    if not keys:
        return {}
    known = sorted(catalog.keys())
    by_length = defaultdict(list)
    for key in known:
        by_length[len(key)].append(key)
    run_together = {key.replace(FACE_SEPARATOR, " "): key for key in known if FACE_SEPARATOR in key}
    meant = {key: run_together.get(key) or _completed(key, known) or _nearest(key, by_length) for key in keys}
    cards = catalog.find({key for key in meant.values() if key})
    return {key: cards[other] for key, other in meant.items() if other and other in cards}


def _completed(key: str, known: list[str]) -> str | None:
    """The only name that begins with these words, as “Ragavan, Nimble Pilferer” does with “Ragavan”."""
    start = f"{key} "
    first = bisect_left(known, start)
    # A card with faces can be here twice, so three are enough to tell.
    names = {front_face(other) for other in known[first : first + 3] if other.startswith(start)}
    return known[first] if len(names) == 1 and len(key) >= _SHORTEST_START else None


def _nearest(key: str, by_length: dict[int, list[str]]) -> str | None:
    """The name that is the fewest slips away: a letter wrong, missing, added or swapped with the next."""
    slips = min(len(key) // _LETTERS_PER_SLIP, _MAX_SLIPS)
    nearest = None
    for gap in sorted(range(-slips, slips + 1), key=abs):
        if abs(gap) > slips or slips == 0:
            break
        found = extractOne(key, by_length.get(len(key) + gap, []), scorer=OSA.distance, score_cutoff=slips)
        if found:
            nearest, slips = found[0], found[1] - 1
    return nearest
