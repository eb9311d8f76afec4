"""A decklist, from the text that a program exported or a player typed."""

import re

from interchange.decks.card_lines import CARD_NUMBER
from interchange.decks.cards import card_key
from interchange.decks.commanders import (
    MOST_COMMANDERS,
    commanders_under_heading,
    first_legend,
    is_companion,
    is_moxfields,
    out_of_order,
    set_apart,
    typed_commanders,
)
from interchange.decks.dek import dek_as_lines
from interchange.decks.headings import Zone
from interchange.decks.lines import lines_of
from interchange.decks.model import Decklist, Entry, UnreadLine
from interchange.decks.sections import Section, Sections, count_of
from interchange.decks.sideboards import sideboard_start
from interchange.text import one_line
from rulebook.deck_formats import DECK_FORMATS, CardGame, DeckFormat

Zones = dict[Zone, list[Entry]]

_POKEMON_HEADING = re.compile(r"^#{0,2}Pok[eé]mon ?[:(-]", re.MULTILINE | re.IGNORECASE)
_MINIMUM = re.compile(r"\d cards \(min (\d{2})\)")
_ONE_PIECE_WITH_LEADER = 51
_MOST_STRAYS = 2  # More lines than this with no count are a way of writing a list.


def read_decklist(text: str, deck_format: DeckFormat | None, commander: str = "") -> Decklist:
    """Never raises: a line that is not understood goes in `unread`.

    The format settles what a blank line means. `commander` is a separate field, with one name or two.
    """
    lines = dek_as_lines(text) or lines_of(text)
    game = deck_format.game if deck_format else _likely_game(text)
    sections = Sections(lines, game)
    zones = _as_labelled(sections)
    shape = deck_format or _likely_format(game, zones, commander)
    if zones[Zone.TOKENS] and _deck_count(zones) + count_of(zones[Zone.TOKENS]) == shape.min_cards:
        _move(zones[Zone.TOKENS], zones, Zone.MAIN)  # These are the cards that make tokens.
    is_guess = False
    if shape.has_commander:
        is_guess = _settle_commanders(zones, sections, shape.min_cards, commander)
    elif shape.max_sideboard != 0 and not zones[Zone.SIDEBOARD]:
        main = [section for section in sections.found if section.zone is Zone.MAIN and section.entries]
        start = sideboard_start(main, shape.min_cards, shape.max_sideboard)
        _move([entry for section in main[start:] for entry in section.entries], zones, Zone.SIDEBOARD)
    _settle_companion(zones, shape)
    _settle_leader(zones, game)
    unread = {*sections.unread, *_drop_surplus_words(zones, sections.uncounted, shape)}
    minimum = _MINIMUM.search(text) if game is CardGame.NETRUNNER else None
    return Decklist(
        main=tuple(zones[Zone.MAIN]),
        sideboard=tuple(zones[Zone.SIDEBOARD]),
        commanders=tuple(zones[Zone.COMMANDER]),
        companion=next(iter(zones[Zone.COMPANION]), None),
        identity=next(iter(zones[Zone.IDENTITY]), None),
        title=one_line(sections.title),
        links=tuple(dict.fromkeys(sections.links)),
        unread=tuple(UnreadLine(number, one_line(lines[number - 1]).strip()) for number in sorted(unread)),
        extras=(*zones[Zone.IDENTITY][1:], *zones[Zone.EXTRA]),
        commanders_guessed=is_guess,
        uncounted=_kept_strays(zones, sections.uncounted),
        stated_minimum=int(minimum[1]) if minimum else 0,
    )


def _likely_game(text: str) -> CardGame | None:
    if "influence spent" in text:
        return CardGame.NETRUNNER
    return CardGame.POKEMON if _POKEMON_HEADING.search(text) else None


def _likely_format(game: CardGame | None, zones: Zones, commander: str) -> DeckFormat:
    """Whose sizes to read by, in an event that names no format."""
    if game:
        return DECK_FORMATS["netrunner" if game is CardGame.NETRUNNER else "pokemon"]
    cards = zones[Zone.MAIN] + zones[Zone.SIDEBOARD]
    singleton = DECK_FORMATS["commander"]
    is_singleton = count_of(cards) == singleton.min_cards and len(cards) > singleton.min_cards / 2
    return singleton if commander.strip() or zones[Zone.COMMANDER] or is_singleton else DECK_FORMATS["modern"]


def _as_labelled(sections: Sections) -> Zones:
    found = [section for section in sections.found if section.entries]
    if found and not sections.marked[Zone.MAIN] and all(section.zone is not Zone.MAIN for section in found):
        # The sideboard came first, and only a blank line ended it.
        largest = max(found, key=lambda section: section.count)
        if not largest.headed:
            largest.zone = Zone.MAIN
    zones: Zones = {zone: list(entries) for zone, entries in sections.marked.items()}
    for section in found:
        own = _own_cards(section)
        zones[section.zone] += own
        zones[Zone.MAIN] += section.entries[len(own) :]
    for entries in zones.values():
        entries.sort(key=_line_of)
    return zones


def _own_cards(section: Section) -> list[Entry]:
    """A heading for a card or two is often followed by the deck, with no break."""
    if section.zone is Zone.COMMANDER and section.count > 2 * MOST_COMMANDERS:
        return commanders_under_heading(section.entries)
    if section.zone in (Zone.COMPANION, Zone.IDENTITY) and section.count > 2:
        return section.entries[:1]
    return section.entries


def _line_of(entry: Entry) -> int:
    return entry.line


def _move(entries: list[Entry], zones: Zones, to: Zone) -> None:
    if entries:
        moving = set(entries)
        for zone, held in zones.items():
            zones[zone] = [entry for entry in held if entry not in moving]
        zones[to] += entries


def _deck_count(zones: Zones) -> int:
    return count_of(zones[Zone.MAIN]) + count_of(zones[Zone.COMMANDER])


def _settle_commanders(zones: Zones, sections: Sections, deck_size: int, typed: str) -> bool:
    """Returns whether only the order of the list points to them."""
    labelled = zones[Zone.COMMANDER]
    implied, by_order = ([], False) if labelled else _implied(zones, sections, deck_size)
    cards = [*zones[Zone.SIDEBOARD], *zones[Zone.MAIN], *implied, *labelled]
    listed, unlisted = typed_commanders(typed, cards, deck_size - _deck_count(zones))
    if by_order and unlisted and not listed and _deck_count(zones) + len(unlisted) == deck_size:
        implied = []  # The field names just what the list lacks.
    if not labelled:
        _move(implied if set(listed) <= set(implied) else listed, zones, Zone.COMMANDER)
    elif set(listed) > set(labelled):  # The field adds a partner.
        _move(listed, zones, Zone.COMMANDER)
    found = zones[Zone.COMMANDER]
    if sections.title_line in {entry.line for entry in found}:
        sections.title = ""
    completes = _deck_count(zones) + len(unlisted) == deck_size and (listed or not labelled)
    if not found or (completes and len(found) + len(unlisted) <= MOST_COMMANDERS):
        found += unlisted
    _drop_repeated_commanders(zones, deck_size)
    return by_order and bool(implied) and not listed


def _implied(zones: Zones, sections: Sections, deck_size: int) -> tuple[list[Entry], bool]:
    """The commanders of a list that labels none, and whether they are so only for coming first."""
    main_count = count_of(zones[Zone.MAIN])
    main = [section for section in sections.found if section.zone is Zone.MAIN and section.entries]
    others = [section for section in sections.found if section.zone is not Zone.MAIN and section.entries]
    if marked := sections.marked[Zone.SIDEBOARD]:
        others.append(Section(Zone.SIDEBOARD, marked))
    apart = set_apart(main, others, main_count, deck_size)
    first = out_of_order(main[0].entries) if main else []
    # This export of Moxfield's never has the commander in its sideboard.
    of_moxfield = len(main) == 1 and is_moxfields(sections.lines[main[0].entries[0].line - 1])
    if apart.exact and not (first and of_moxfield):
        return apart.exact, False
    if first or apart.near:
        return first or apart.near, bool(first)
    if sections.title_line and main_count == deck_size - 1 and ", " in sections.title:
        return [Entry(1, sections.title, sections.title_line)], True
    if of_moxfield and not main[0].headed and main_count == deck_size:
        return first_legend(main[0].entries), True
    return [], False


def _drop_repeated_commanders(zones: Zones, deck_size: int) -> None:
    """Some lists name the commander on top and again among the cards."""
    commanders = {card_key(entry.name): entry for entry in zones[Zone.COMMANDER]}
    if commanders and zones[Zone.SIDEBOARD]:
        zones[Zone.SIDEBOARD] = [e for e in zones[Zone.SIDEBOARD] if card_key(e.name) not in commanders]
    if commanders and 0 < _deck_count(zones) - deck_size <= len(commanders):
        rest = [e for e in zones[Zone.MAIN] if e.copies > 1 or card_key(e.name) not in commanders]
        if count_of(rest) + count_of(zones[Zone.COMMANDER]) == deck_size:
            zones[Zone.MAIN] = rest


def _settle_companion(zones: Zones, shape: DeckFormat) -> None:
    """Arena lists a companion by itself and in the sideboard, and others in only one of the two."""
    sideboard, companions = zones[Zone.SIDEBOARD], zones[Zone.COMPANION]
    if shape.max_sideboard == 0 and not companions:
        if len(sideboard) == count_of(sideboard) == 1 and is_companion(sideboard[0]):
            _move(sideboard, zones, Zone.COMPANION)
        elif zones[Zone.COMMANDER] and _deck_count(zones) == shape.min_cards + 1:
            beside = {entry.line + step for entry in zones[Zone.COMMANDER] for step in (-1, 1)}
            ends = zones[Zone.MAIN][-1:]
            _move([e for e in ends if e.line in beside and is_companion(e)], zones, Zone.COMPANION)
    elif companions and shape.max_sideboard == 0:
        key = card_key(companions[0].name)
        zones[Zone.SIDEBOARD] = [entry for entry in sideboard if card_key(entry.name) != key] + companions[1:]
    elif companions:
        listed = {card_key(entry.name) for entry in sideboard}
        sideboard += [entry for entry in companions if card_key(entry.name) not in listed]


def _settle_leader(zones: Zones, game: CardGame | None) -> None:
    """One Piece's lists have the leader first, or last, with no label."""
    main = zones[Zone.MAIN]
    if game not in (None, CardGame.ONE_PIECE) or zones[Zone.IDENTITY] or len(main) < 2:
        return
    if all(CARD_NUMBER.search(entry.name) for entry in main):
        ends = [main[0], main[-1]] if count_of(main) == _ONE_PIECE_WITH_LEADER else [main[0]]
        _move([entry for entry in ends if entry.copies == 1][:1], zones, Zone.IDENTITY)


def _drop_surplus_words(zones: Zones, uncounted: set[int], shape: DeckFormat) -> set[int]:
    """Among lines with counts, a line without one is a card only if there is room for it.

    One or two such lines must also fill that room.

    Returns the lines that were not cards.
    """
    dropped: set[int] = set()
    if not uncounted:
        return dropped
    sizes = {
        Zone.MAIN: shape.min_cards - count_of(zones[Zone.COMMANDER]),
        Zone.SIDEBOARD: shape.max_sideboard,
    }
    for zone, size in sizes.items():
        counted = [entry for entry in zones[zone] if entry.line not in uncounted]
        if size is None:
            continue
        are_strays = len(uncounted) <= _MOST_STRAYS and count_of(zones[zone]) != size
        if are_strays or count_of(counted) >= size or not zones[Zone.MAIN][1:]:
            dropped |= {entry.line for entry in zones[zone]} & uncounted
            zones[zone] = counted
    return dropped


def _kept_strays(zones: Zones, uncounted: set[int]) -> tuple[Entry, ...]:
    if not 0 < len(uncounted) <= _MOST_STRAYS:
        return ()
    return tuple(entry for entry in zones[Zone.MAIN] + zones[Zone.SIDEBOARD] if entry.line in uncounted)
