"""Where an unlabelled sideboard starts. A blank line may mean that, or only another type of card."""

from itertools import accumulate

from interchange.decks.cards import card_key
from interchange.decks.known_cards import basic_land
from interchange.decks.sections import Section

_YORION = 20  # The cards that this companion adds to a deck.


def sideboard_start(sections: list[Section], deck_size: int, limit: int | None) -> int:
    """The index of the sideboard's first section, or the number of sections if there is none."""
    counts = [section.count for section in sections]
    total, none = sum(counts), len(sections)
    for index, before in enumerate(accumulate(counts[:-1]), 1):
        fits = before >= deck_size and (limit is None or total - before <= limit)
        if fits and not any(section.known for section in sections[index:]):
            return index
    if len(sections) < 2 or sections[-1].headed:
        return none
    # No reading gives a good deck and sideboard, so take the one that is nearer to it.
    last = counts[-1]
    short, over = max(0, deck_size - (total - last)), 0 if limit is None else max(0, last - limit)
    has_lands = any(basic_land(card_key(entry.name)) for entry in sections[-1].entries)
    if len(sections) == 2 and limit is not None and not (over or has_lands):
        return 1
    if short and has_lands and total == deck_size + _YORION and over > short:
        return none
    return none if abs(total - deck_size) < short + over else none - 1
