"""Which cards are the commanders, where a list does not label them."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from itertools import islice, pairwise
from typing import NamedTuple

from interchange.decks.cards import card_key
from interchange.decks.headings import Zone
from interchange.decks.known_cards import basic_land
from interchange.decks.model import Entry
from interchange.decks.sections import Section, count_of

MOST_COMMANDERS = 2
_COMPANIONS = {
    *("gyruda", "jegantha", "kaheera", "keruga", "lurrus"),
    *("lutri", "obosh", "umori", "yorion", "zirda"),
}
# What a list is most likely to have out of its order, or apart.
_NEVER_COMMANDERS = {"sol ring", "arcane signet", "command tower"}
_BETWEEN_TWO = re.compile(r" ?(?://?|[+&;|\n]) ?| and | y |, ")
_SURELY_BETWEEN_TWO = re.compile(r"[+;|\n]|(?<!/)/(?!/)")
_MOXFIELD_PRINTING = re.compile(r" \([A-Z\d]{2,6}\) \w")
_LONGEST_FIELD = 400
_FEWEST_TO_SHOW_ORDER = 20


class Apart(NamedTuple):
    exact: list[Entry]  # With these, the deck has exactly its size.
    near: list[Entry]


def is_companion(entry: Entry) -> bool:
    return entry.name.replace(",", " ").partition(" ")[0].lower() in _COMPANIONS


def set_apart(main: list[Section], others: list[Section], main_count: int, deck_size: int) -> Apart:
    """The cards that stand where programs put commanders, by themselves at either end.

    `others` are the sideboard and any sections after it.
    """
    ends = [section for section in (main[-1], main[0]) if not section.headed] if len(main) > 1 else []
    if len(main) > 2:  # Among groups by type, a lone card at the end is just a small group.
        ends = [section for section in ends if section is main[0] or len(main[-2].entries) > deck_size / 2]
    apart = [(section.entries, main_count) for section in ends]
    apart += [
        (section.entries, main_count + section.count)
        for section in reversed(others)
        if section.zone is Zone.SIDEBOARD or not section.headed
    ]
    choices = [_without_companion(entries, total, deck_size) for entries, total in apart]
    choices = [(entries, total) for entries, total in choices if _could_command(entries)]
    exact = (entries for entries, total in choices if total == deck_size)
    near = (entries for entries, total in choices if total - len(entries) < deck_size or not others)
    return Apart(next(exact, []), next(near, []))


def _without_companion(entries: list[Entry], total: int, deck_size: int) -> tuple[list[Entry], int]:
    """MTGO keeps a companion beside the commanders."""
    if total == deck_size + 1 and len(entries) <= MOST_COMMANDERS + 1:
        rest = [entry for entry in entries if not is_companion(entry)]
        if len(rest) == len(entries) - 1:
            return rest, deck_size
    return entries, total


def _could_command(entries: list[Entry]) -> bool:
    if not (0 < len(entries) <= MOST_COMMANDERS and count_of(entries) == len(entries)):
        return False
    return not any(key in _NEVER_COMMANDERS or basic_land(key) for key in (card_key(e.name) for e in entries))


def out_of_order(entries: list[Entry]) -> list[Entry]:
    """Moxfield writes the commanders, and then the rest by name, with nothing between them."""
    if len(entries) < _FEWEST_TO_SHOW_ORDER:
        return []
    names = [entry.name.lower() for entry in entries]
    # Programs differ in how they sort punctuation, so the letters alone must be out of order too.
    breaks = [
        index
        for index, (name, following) in enumerate(pairwise(names), 1)
        if name > following and re.sub(r"\W", "", name) > re.sub(r"\W", "", following)
    ]
    # A few later cards are out of order too, where a printing has another name.
    if len(breaks) > MOST_COMMANDERS + len(entries) / 12:
        return []
    leading = entries[: max((index for index in breaks if index <= MOST_COMMANDERS), default=0)]
    return leading if _could_command(leading) else []


def is_moxfields(line: str) -> bool:
    return _MOXFIELD_PRINTING.search(line) is not None


def first_legend(entries: list[Entry]) -> list[Entry]:
    """The first card, if it has a legend's name, for one like "Aang, Airbender" is not out of order."""
    if len(entries) < 2 or ", " not in entries[0].name or ", " in entries[1].name:
        return []
    return entries[:1] if _could_command(entries[:1]) else []


def commanders_under_heading(entries: list[Entry]) -> list[Entry]:
    """Of a whole deck that follows the heading Commander with no break."""
    return out_of_order(entries) or entries[:1]


def typed_commanders(typed: str, entries: list[Entry], room: int) -> tuple[list[Entry], list[Entry]]:
    """The commanders of the separate field: those among the entries, and the others.

    Names hold commas, "and" and slashes, so the list decides whether the field has one name or two:
    by the cards in it or else by its `room` for more.
    """
    typed = typed[:_LONGEST_FIELD].strip()
    if not typed:
        return [], []
    by_key = {card_key(_front(entry.name)): entry for entry in entries}
    if (whole := by_key.get(card_key(typed))) is not None:
        return [whole], []
    pairs = [(pair, [_named(name, by_key) for name in pair]) for pair in _pairs(typed)]
    for _, (first, second) in pairs:
        if first and second and first != second:
            return [first, second], []
    for pair, (first, second) in pairs:
        if (found := first or second) and room > 0 and not (first and second) and _is_clear(typed, pair):
            return [found], [Entry(1, pair[found is first], 0)]
    if whole := _named(_front(typed), by_key):
        return [whole], []
    clear = [pair for pair, _ in pairs if _is_clear(typed, pair)]
    if clear and room != 1 and (room == MOST_COMMANDERS or _SURELY_BETWEEN_TWO.search(typed)):
        sure = [pair for pair in clear if _SURELY_BETWEEN_TWO.search(_between(typed, pair))]
        return [], [Entry(1, name, 0) for name in (sure or clear)[0]]
    return [], [Entry(1, " ".join(typed.split()), 0)]


def _pairs(typed: str) -> Iterator[tuple[str, str]]:
    for mark in islice(_BETWEEN_TWO.finditer(typed), 6):
        first, second = typed[: mark.start()].strip(), typed[mark.end() :].strip()
        if first and second:
            yield first, second


def _between(typed: str, pair: tuple[str, str]) -> str:
    return typed[len(pair[0]) : -len(pair[1])]


def _is_clear(typed: str, pair: tuple[str, str]) -> bool:
    """A comma is far more often inside a name."""
    return _between(typed, pair).strip() != ","


def _front(name: str) -> str:
    return name.partition(" /")[0]


def _named(name: str, by_key: dict[str, Entry]) -> Entry | None:
    """The one card that has this name, starts with these words, or is spelt nearly so."""
    key = card_key(name)
    if key in by_key:
        return by_key[key]
    words = re.compile(rf"{re.escape(name)}[ ,]", re.IGNORECASE)
    starting = [entry for entry in by_key.values() if words.match(entry.name)]
    if len(starting) == 1:
        return starting[0]
    close = get_close_matches(key, by_key, n=1, cutoff=0.88)
    return by_key[close[0]] if close else None
