"""A list's lines, gathered into runs of cards between its headings and blank lines."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise, takewhile

from interchange.decks.card_lines import PLAIN, CardLine
from interchange.decks.headings import AFTER_A_COUNT, Heading, Zone
from interchange.decks.lines import LONGEST_LINE, REMARKS, Link, Part, Title, read_line
from interchange.decks.model import Entry
from rulebook.deck_formats import CardGame

_FOR_A_CARD_OR_TWO = (Zone.COMMANDER, Zone.COMPANION, Zone.IDENTITY)
_SMALL_WORDS = re.compile(r"\b(?:of|the|to|and|in|a|an|from|for|on|with|at|by|into|as|or|upon|ex)\b|['-]\w+")
_NOT_NAMES = {*AFTER_A_COUNT, "cards", "card", "total cards", "cards total"}
# Names of decks that look like a line of cards, though no card is called so.
_NUMBERED_TITLE = re.compile(
    r"[2-5][ -]?(?:c|colou?rs?)(?: .*)?|\d+[ -](?:rack|post|cast|whack)", re.IGNORECASE
)
_TOTAL = re.compile(r"(?:: |\()(\d+)\)?$")
_COPIES = re.compile(r"\d{1,3}")
_LONGEST_GROUP = 100
_WITH_OWN_MARKS = (CardGame.POKEMON, CardGame.NETRUNNER)
_MOST_WORDS = 10
_FEWEST_BARE_NAMES = 10


@dataclass(slots=True)
class Section:
    zone: Zone
    entries: list[Entry] = field(default_factory=list)
    headed: bool = False  # Otherwise only a blank line, or the top of the list, comes before it.
    known: bool = False  # Whether it has a heading, and its words are known.

    @property
    def count(self) -> int:
        return count_of(self.entries)


def count_of(entries: list[Entry]) -> int:
    return sum([entry.copies for entry in entries])


class Sections:
    """Reads lines in order. What only the size of the deck can settle is left open."""

    def __init__(self, lines: list[str], game: CardGame | None) -> None:
        self.found = [Section(Zone.MAIN)]
        self.marked: dict[Zone, list[Entry]] = {zone: [] for zone in Zone}  # By a mark on their own line.
        self.uncounted: set[int] = set()  # Lines taken for one card, in a list that otherwise gives counts.
        self.unread: list[int] = []
        self.links: list[str] = []
        self.title = ""
        self.title_line = 0  # Of a title that is known for one only by standing first.
        self.lines = [line.strip() for line in lines]
        self._game = game
        self._kind = ""
        self._nested = False  # Whether the current zone has groups of its own.
        self._open_heading = 0  # The line of a doubtful heading that no card has followed yet.
        filled = [(number, line) for number, line in enumerate(self.lines, 1) if line]
        gaps = [after[0] - before[0] for before, after in pairwise(filled)]
        # In a double-spaced list, only a wider gap is a break.
        self._spacing = min(gaps) if len(gaps) > 2 else 1
        self._filled = self._after_identity(filled) if game is CardGame.NETRUNNER else filled
        if self._filled and not self.title and _NUMBERED_TITLE.fullmatch(self._filled[0][1]):
            self.title, self._filled = self._filled[0][1][:LONGEST_LINE], self._filled[1:]
        self._read()

    def _read(self) -> None:
        previous, plain = 0, PLAIN.fullmatch if self._game not in _WITH_OWN_MARKS else None
        for index, (number, line) in enumerate(self._filled):
            if number - previous > self._spacing:
                self._blank_line()
            previous = number
            match = plain(line) if plain and len(line) <= LONGEST_LINE else None
            name = match[2] if match else ""
            if match and not (name.lower() in _NOT_NAMES or name.startswith(REMARKS) or "://" in name):
                self.found[-1].entries.append(Entry(int(match[1]), name, number, self._kind))
            else:
                for part in read_line(line, self._game):
                    self._take(part, index)
        self._close_heading()

    def _after_identity(self, filled: list[tuple[int, str]]) -> list[tuple[int, str]]:
        """NetrunnerDB starts with a title, which may look like anything, and then the identity."""
        for index, (number, line) in reversed(list(enumerate(filled[:2]))):
            card = next(read_line(line, self._game), None)
            if isinstance(card, CardLine) and card.copies in (None, 1) and ": " in card.name:
                self.marked[Zone.IDENTITY].append(Entry(1, card.name, number))
                if index and not (card.copies and _has_count(filled[0][1])):
                    self.title = re.sub(r"^#+ |\[/?b\]", "", filled[0][1][:LONGEST_LINE])
                    return filled[2:]
                return filled[:index] + filled[index + 1 :]
        return filled

    def _blank_line(self) -> None:
        current = self.found[-1]
        if current.entries:
            self._close_heading()
            self.found.append(Section(Zone.MAIN if current.zone in _FOR_A_CARD_OR_TWO else current.zone))

    def _take(self, part: Part, index: int) -> None:
        number = self._filled[index][0]
        if isinstance(part, CardLine):
            if part.copies is None:
                self._take_uncounted(part, index)
            else:
                self._add(part, number)
        elif isinstance(part, Heading) and self._has_wrong_total(part, index):
            self.unread.append(number)
        elif isinstance(part, Heading):
            self._start(part, number)
        elif isinstance(part, Title):
            self.title = part.text
        elif isinstance(part, Link):
            self.links.append(part.address)
        else:
            self.unread.append(number)

    def _add(self, card: CardLine, number: int) -> None:
        entry, current = Entry(card.copies or 1, card.name, number, self._kind), self.found[-1]
        if card.zone and card.zone is not current.zone:
            self.marked[card.zone].append(entry)
            self._open_heading = 0
        elif current.zone is Zone.TOKENS and card.category.lower() == "tokens":
            self.marked[Zone.MAIN].append(entry)  # Archidekt marks real tokens {noDeck}.
        else:
            current.entries.append(entry)

    def _start(self, heading: Heading, number: int) -> None:
        self._close_heading()
        current = self.found[-1]
        just_opened = current.headed and not current.entries
        if heading.zone:
            zone, self._nested = heading.zone, False
        elif current.zone in _FOR_A_CARD_OR_TWO:
            zone = current.zone if just_opened and heading.is_comment else Zone.MAIN
        else:
            # Archidekt sorts its groups by name, so Sorcery follows Sideboard and is no part of it.
            self._nested |= just_opened
            # It writes no colon, so "Against aggro:" is a part of the sideboard above it.
            is_part = (
                current.zone is Zone.SIDEBOARD and not heading.known and self.lines[number - 1][-1] == ":"
            )
            zone = current.zone if self._nested or heading.is_comment or is_part else Zone.MAIN
        self._kind = "" if heading.is_comment else heading.label
        self.found.append(Section(zone, headed=True, known=heading.known))
        is_doubtful = not (heading.known or heading.is_comment) and number != self._filled[0][0]
        if is_doubtful or self.lines[number - 1][0].isdigit():
            self._open_heading = number

    def _has_wrong_total(self, heading: Heading, index: int) -> bool:
        """Unknown words and a number, as in "Opt: 4", head the cards below only if it is their total."""
        number, line = self._filled[index]
        if heading.known or heading.is_comment or not (total := _TOTAL.search(line)):
            return False
        if line.endswith(")") and not (index and _has_count(self.lines[number - 2] or " ")):
            return False  # "Ramp (10)" at the top of a group is a heading, though a card was added since.
        below = takewhile(
            bool, (_COPIES.match(text) for _, text in self._filled[index + 1 : index + _LONGEST_GROUP])
        )
        copies = [int(match[0]) for match in below if match]
        return int(total[1]) not in (sum(copies), len(copies))

    def _close_heading(self) -> None:
        """A line like "17 Lands" or "Notes:" is a heading only if cards follow it."""
        if self._open_heading and not self.found[-1].entries:
            self.unread.append(self._open_heading)
        self._open_heading = 0

    def _take_uncounted(self, card: CardLine, index: int) -> None:
        number, line = self._filled[index]
        current = self.found[-1]
        is_expected = current.zone in _FOR_A_CARD_OR_TWO and not (
            current.entries or self._heads_a_group(index)
        )
        if index and self._filled[index - 1][1].lower() == "about" and line.startswith("Name "):
            self.title = line.removeprefix("Name ")
        elif card.zone or is_expected or (self._is_of_bare_names and _may_be_name(card.name)):
            self._add(card, number)
        elif self._heads_a_group(index):
            self._start(Heading(line, known=False), number)
        elif index == 0 and not self.title and card.name == line and self._starts_with_title():
            self.title, self.title_line = line, number
        elif _may_be_name(card.name) and _is_capitalised(card.name):
            self._add(card, number)
            self.uncounted.add(number)
        else:
            self.unread.append(number)

    def _starts_with_title(self) -> bool:
        if not any(_has_count(line) for _, line in self._filled[1:]):
            return False
        (number, line), (next_number, next_line) = self._filled[:2]
        stands_apart = next_number - number > self._spacing or not _has_count(next_line)
        is_sentence = line[0].islower() and line.count(" ") > 2
        return not (is_sentence or line[0] in "<{%$@!?") and (stands_apart or _is_capitalised(line))

    @cached_property
    def _is_of_bare_names(self) -> bool:
        bare = sum(not _has_count(line) for _, line in self._filled)
        return bare >= _FEWEST_BARE_NAMES and bare > len(self._filled) / 2

    def _heads_a_group(self, index: int) -> bool:
        """Whether this is a player's own name for the cards below, such as "Card advantage"."""
        if index not in self._group_starts:
            return False
        return len(self._group_starts) > 1 or f"[{self._filled[index][1]}" in self._filled[index + 1][1]

    @cached_property
    def _group_starts(self) -> set[int]:
        """Lines with no count, between a blank line and a line with one."""
        filled, spacing = self._filled, self._spacing
        return {
            index
            for index, ((number, line), (next_number, next_line)) in enumerate(pairwise(filled))
            if (index == 0 or number - filled[index - 1][0] > spacing)
            and next_number - number == spacing
            and _has_count(next_line)
            and not _has_count(line)
        }


def _has_count(line: str) -> bool:
    return line[0].isdigit() or bool(re.search(r"^\W{0,2}x?\d|[x×] ?\d+$", line[:LONGEST_LINE]))


def _may_be_name(text: str) -> bool:
    return text[0].isalpha() and text.count(" ") < _MOST_WORDS and not re.search(r"[=<>{}@\\]|\".*:", text)


def _is_capitalised(text: str) -> bool:
    return not any(word[0].islower() for word in _SMALL_WORDS.sub("", text).split())
