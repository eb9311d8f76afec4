"""The checks that need no card data: a list's size, its sideboard and its copies."""

from collections.abc import Iterator
from typing import Any

from interchange.decks import known_cards
from interchange.decks.commanders import MOST_COMMANDERS
from interchange.decks.lookup import Lookup
from interchange.decks.model import Decklist, Entry, Problem
from rulebook.deck_formats import DeckFormat
from rulebook.messages import Message, gettext_noop

_MAX_QUOTED = 80


def problem(code: str, template: str, /, **params: Any) -> Problem:
    """Whatever a player typed is quoted only so far."""
    for name, value in params.items():
        if isinstance(value, str) and len(value) > _MAX_QUOTED:
            params[name] = f"{value[:_MAX_QUOTED]}…"
    return Problem(code, Message(template, params))


def piles(deck: Decklist, deck_format: DeckFormat, lookup: Lookup) -> list[Entry]:
    """The cards that are played, each as its first line with all its copies.

    A sideboard that the format lacks is one problem, so it is left out.
    """
    companion = (deck.companion,) if deck.companion else ()
    beside = deck.sideboard if deck_format.max_sideboard != 0 else companion
    found: dict[str, Entry] = {}
    for entry in (*deck.commanders, *deck.main, *beside):
        key = lookup.key(entry.name)
        pile = found.get(key)
        found[key] = pile._replace(copies=pile.copies + entry.copies) if pile else entry
    return list(found.values())


def count_problems(deck: Decklist, deck_format: DeckFormat, lookup: Lookup) -> Iterator[Problem]:
    count = deck.main_count + sum(entry.copies for entry in deck.commanders)
    if deck_format.has_commander and not deck.commanders:
        yield problem(
            "no_commander",
            gettext_noop("No commander is named. Put it under a line that says “Commander”."),
        )
        if 0 < deck_format.min_cards - count <= MOST_COMMANDERS:
            count = deck_format.min_cards  # The commanders are all that is missing.
    elif deck_format.has_commander and len(deck.commanders) > MOST_COMMANDERS:
        yield problem(
            "too_many_commanders",
            gettext_noop("The list has %(count)s commanders. A deck has one or two."),
            count=len(deck.commanders),
        )
    if deck_format.has_leader and not deck.identity:
        if count > deck_format.min_cards and any(entry.copies == 1 for entry in deck.main):
            count -= 1  # The leader is listed like any other card.
        elif count == deck_format.min_cards:
            yield problem(
                "no_leader",
                gettext_noop("The list needs a leader besides its %(count)s cards."),
                count=count,
            )
    if any(known_cards.lifts_deck_size(lookup.key(entry.name)) for entry in deck.commanders):
        count = min(count, deck_format.min_cards)
    yield from _size_problems(count, max(deck_format.min_cards, deck.stated_minimum), deck_format)
    yield from _sideboard_problems(deck, deck_format)


def copy_problems(played: list[Entry], deck_format: DeckFormat, lookup: Lookup) -> Iterator[Problem]:
    if deck_format.max_copies is None:
        return
    for pile in played:
        limit = lookup.own_limit(pile.name) or deck_format.max_copies
        if pile.copies > limit:
            yield problem(
                "too_many_copies",
                gettext_noop("The list has %(count)s copies of %(card)s. The limit is %(limit)s."),
                card=lookup.spelling(pile.name),
                count=pile.copies,
                limit=limit,
            )


def _size_problems(count: int, least: int, deck_format: DeckFormat) -> Iterator[Problem]:
    most = deck_format.max_cards
    if least <= count <= (most or count):
        return
    if deck_format.has_commander:
        template = gettext_noop("The deck has %(cards)s, counting commanders. It needs exactly %(limit)s.")
    elif least == most:
        template = gettext_noop("The deck has %(cards)s. It needs exactly %(limit)s.")
    else:
        template = gettext_noop("The deck has %(cards)s. It needs at least %(limit)s.")
    yield problem(
        "too_few_cards" if count < least else "too_many_cards", template, cards=_cards(count), limit=least
    )


def _sideboard_problems(deck: Decklist, deck_format: DeckFormat) -> Iterator[Problem]:
    count, limit = deck.sideboard_count, deck_format.max_sideboard
    if limit == 0 and count:
        yield problem(
            "no_sideboard",
            gettext_noop("The sideboard has %(cards)s, but this format has no sideboard."),
            cards=_cards(count),
        )
    elif limit and count > limit:
        yield problem(
            "sideboard_too_large",
            gettext_noop("The sideboard has %(cards)s. The limit is %(limit)s."),
            cards=_cards(count),
            limit=limit,
        )


def _cards(count: int) -> Message:
    if count == 1:
        return Message(gettext_noop("one card"))
    return Message(gettext_noop("%(count)s cards"), {"count": count})
