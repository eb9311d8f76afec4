"""The checks of a Magic list that need a catalog: the card pool, commanders and colour identity."""

from collections.abc import Iterator, Sequence

from interchange.decks import card_text
from interchange.decks.cards import Card
from interchange.decks.commanders import MOST_COMMANDERS
from interchange.decks.counting import problem
from interchange.decks.lookup import Lookup
from interchange.decks.model import Decklist, Entry, Problem
from rulebook.deck_formats import DeckFormat
from rulebook.messages import Message, gettext_noop

_MOST_COLOR_SLIPS = 3  # With more cards outside its colours, a guessed commander is the likelier fault.


def legality_problems(
    deck: Decklist, played: list[Entry], deck_format: DeckFormat, lookup: Lookup
) -> Iterator[Problem]:
    cards = [(card, pile.copies) for pile in played if (card := lookup.card(pile.name))]
    named = [lookup.card(entry.name) for entry in deck.commanders] if deck_format.has_commander else []
    commanders = [card for card in named if card]
    if deck_format.legality:
        commanding = {card.name for card in commanders}
        for card, copies in cards:
            if card.legalities.get(deck_format.legality) != "legal":
                yield from _pool_problems(card, copies, deck_format, commands=card.name in commanding)
    # With a commander in doubt, every other card could be blamed for its fault.
    if 0 < len(commanders) == len(named) <= MOST_COMMANDERS:
        faults = list(_commander_problems(commanders, deck_format))
        outside = [] if faults else list(_color_problems([card for card, _ in cards], commanders))
        if deck.commanders_guessed and (faults or len(outside) > _MOST_COLOR_SLIPS):
            yield _wrong_guess(commanders)
        else:
            yield from faults or outside


def _wrong_guess(commanders: Sequence[Card]) -> Problem:
    template = gettext_noop(
        "The list starts with %(card)s, which cannot be this deck's commander. "
        "Put the commander under a line that says “Commander”."
    )
    return problem("wrong_first_card", template, card=" + ".join(card.name for card in commanders))


def _pool_problems(card: Card, copies: int, deck_format: DeckFormat, commands: bool) -> Iterator[Problem]:
    status = card.legalities.get(deck_format.legality)
    params = {"card": card.name, "format": Message(deck_format.label)}
    if status == "banned":
        yield problem("banned", gettext_noop("%(card)s is banned in %(format)s."), **params)
    elif commands and deck_format.any_creature_commands:
        return
    elif status is None:
        yield problem("not_legal", gettext_noop("%(card)s is not legal in %(format)s."), **params)
    elif commands:  # What Scryfall means by “restricted” in Duel Commander.
        yield problem("banned", gettext_noop("%(card)s is banned as a commander in %(format)s."), **params)
    elif copies > 1 and not deck_format.has_commander:
        yield problem(
            "restricted",
            gettext_noop("%(card)s is restricted to one copy in %(format)s. The list has %(count)s."),
            count=copies,
            **params,
        )


def _commander_problems(commanders: Sequence[Card], deck_format: DeckFormat) -> Iterator[Problem]:
    is_pair = len(commanders) == MOST_COMMANDERS
    are_partners = is_pair and card_text.are_partners(*commanders)
    able = [
        card
        for card in commanders
        if card.can_command
        or (deck_format.any_creature_commands and "Creature" in card.type_line)
        or (is_pair and card_text.is_background(card))
    ]
    if is_pair and len(able) == MOST_COMMANDERS and not are_partners:
        yield problem(
            "not_partners",
            gettext_noop("%(card)s and %(other)s cannot be commanders together."),
            card=commanders[0].name,
            other=commanders[1].name,
        )
    for card in commanders:
        if card not in able and not (able and are_partners and "Legendary" in card.type_line):
            yield problem("not_a_commander", gettext_noop("%(card)s cannot be a commander."), card=card.name)


def _color_problems(cards: Sequence[Card], commanders: Sequence[Card]) -> Iterator[Problem]:
    if any(commander.widens_identity for commander in commanders):
        return
    colors = {color for commander in commanders for color in commander.color_identity}
    for card in cards:
        if not colors.issuperset(card.color_identity):
            yield problem(
                "color_identity",
                gettext_noop("%(card)s (%(colors)s) is outside the deck's colour identity (%(identity)s)."),
                card=card.name,
                colors=card.color_identity,
                identity="".join(color for color in "WUBRG" if color in colors) or "C",
            )
