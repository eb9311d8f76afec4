"""What is wrong with a list in a format."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from interchange.decks.cards import Card, Catalog, card_key
from interchange.decks.commanders import MOST_COMMANDERS
from interchange.decks.counting import copy_problems, count_problems, piles, problem
from interchange.decks.legality import legality_problems
from interchange.decks.lookup import Lookup
from interchange.decks.model import CheckedDeck, Decklist, Entry, Problem, UnreadLine
from interchange.decks.suggestions import suggest
from rulebook.deck_formats import CardGame, DeckFormat
from rulebook.messages import gettext_noop

MAX_OF_A_KIND = 10

_BETWEEN_COMMANDERS = re.compile(r" (?:&|//|and|y) ")


def check_deck(deck: Decklist, deck_format: DeckFormat | None, catalog: Catalog | None = None) -> CheckedDeck:
    """Check one list. With no format it has no problems, and only its commanders are spelled."""
    return check_decks([deck], deck_format, catalog)[0]


def check_decks(
    decks: Sequence[Decklist], deck_format: DeckFormat | None, catalog: Catalog | None = None
) -> list[CheckedDeck]:
    """Check many lists, and ask the catalog only once."""
    names = {name for deck in decks for name in _names(deck, deck_format)}
    lookup = Lookup(names, deck_format.game if deck_format else CardGame.MAGIC, catalog)
    decks = [_with_pair_split(deck, lookup) for deck in decks]
    played = [piles(deck, deck_format, lookup) if deck_format else [] for deck in decks]
    shown = {card_key(pile.name) for each in played for pile in _unknown(each, lookup)[:MAX_OF_A_KIND]}
    meant = suggest(shown, lookup.catalog) if lookup.catalog is not None else {}
    return [
        CheckedDeck(
            deck,
            _capped(_problems(deck, cards, deck_format, lookup, meant)) if deck_format else (),
            _commanders(deck, lookup),
        )
        for deck, cards in zip(decks, played, strict=True)
    ]


def _names(deck: Decklist, deck_format: DeckFormat | None) -> list[str]:
    others = (*deck.main, *deck.sideboard, deck.companion) if deck_format else ()
    return [entry.name for entry in (*deck.commanders, *others) if entry] + _halves(deck)


def _halves(deck: Decklist) -> list[str]:
    """The two names that a lone commander's may hold."""
    halves = _BETWEEN_COMMANDERS.split(deck.commanders[0].name) if len(deck.commanders) == 1 else []
    return halves if len(halves) == MOST_COMMANDERS else []


def _with_pair_split(deck: Decklist, lookup: Lookup) -> Decklist:
    """Only a catalog can say whether “A // B” or “A and B” is one card or two."""
    halves = _halves(deck)
    if not (halves and all(map(lookup.card, halves))) or lookup.key(halves[0]) == lookup.key(halves[1]):
        return deck
    return replace(deck, commanders=tuple(deck.commanders[0]._replace(name=name) for name in halves))


def _commanders(deck: Decklist, lookup: Lookup) -> tuple[str, ...]:
    """Each commander once, in alphabetical order."""
    spellings = {lookup.key(entry.name): lookup.spelling(entry.name) for entry in deck.commanders}
    return tuple(sorted(spellings.values(), key=card_key))


def _problems(
    deck: Decklist, played: list[Entry], deck_format: DeckFormat, lookup: Lookup, meant: Mapping[str, Card]
) -> Iterator[Problem]:
    if not (deck.main or deck.sideboard):
        yield _nothing_to_check(deck)
        return
    yield from count_problems(deck, deck_format, lookup)
    yield from map(unread_problem, deck.unread)
    if lookup.catalog is None:  # A catalog knows whether these are cards.
        template = gettext_noop("Line %(line)s has no number, and was counted as one card: “%(text)s”")
        yield from (problem("no_count", template, line=each.line, text=each.name) for each in deck.uncounted)
    for pile in _unknown(played, lookup):
        yield _unknown_card(pile, meant.get(card_key(pile.name)))
    yield from copy_problems(played, deck_format, lookup)
    if lookup.catalog is not None:
        yield from legality_problems(deck, played, deck_format, lookup)


def unread_problem(line: UnreadLine) -> Problem:
    template = gettext_noop("Line %(line)s was not understood: “%(text)s”")
    return problem("unread_line", template, **line._asdict())


def _nothing_to_check(deck: Decklist) -> Problem:
    if deck.links:
        return problem(
            "link_only", gettext_noop("A link cannot be checked, and can change. Paste the cards themselves.")
        )
    if deck.unread:
        return problem(
            "unread_list",
            gettext_noop(
                "No cards were found. Line %(line)s says “%(text)s”, where a number and a card's name "
                "were expected."
            ),
            **deck.unread[0]._asdict(),
        )
    return problem("empty_list", gettext_noop("The list has no cards to check."))


def _unknown(played: list[Entry], lookup: Lookup) -> list[Entry]:
    return [pile for pile in played if lookup.is_unknown(pile.name)] if lookup.catalog is not None else []


def _unknown_card(pile: Entry, meant: Card | None) -> Problem:
    if meant:
        template = gettext_noop("“%(card)s” is not in the card catalog. Did you mean %(other)s?")
        return problem("unknown_card", template, card=pile.name, other=meant.name)
    return problem("unknown_card", gettext_noop("“%(card)s” is not in the card catalog."), card=pile.name)


def _capped(problems: Iterable[Problem]) -> tuple[Problem, ...]:
    """So many of each kind, and then one line for the rest."""
    seen: Counter[str] = Counter()
    shown: list[Problem] = []
    hidden: list[Problem] = []
    for each in problems:
        seen[each.code] += 1
        (shown if seen[each.code] <= MAX_OF_A_KIND else hidden).append(each)
    if len(hidden) > 1:
        template = gettext_noop("There are %(count)s more problems like these.")
        hidden = [problem("more_problems", template, count=len(hidden))]
    return (*shown, *hidden)
