"""A prize table as its organizer states it, and the checks that it must pass."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from decimal import Decimal
from enum import StrEnum
from itertools import pairwise
from typing import Any

from rulebook.limits import MAX_PLAYERS
from rulebook.messages import RuleError, gettext_noop
from rulebook.names import tidy

MAX_LINES = 40
MAX_AMOUNT = 99_999_999
MAX_WHO_LENGTH = 20
MAX_TEXT_LENGTH = 80  # Of a note, or the name of an item.
ZERO, CENT = Decimal("0.00"), Decimal("0.01")


class Basis(StrEnum):
    """What prizes go by."""

    SHARE = "share"  # A percentage of the pool for each place. The rest are fixed amounts.
    PLACE = "place"
    RECORD = "record"
    WINS = "wins"
    POINTS = "points"

    @property
    def goes_by_place(self) -> bool:
        return self in (Basis.SHARE, Basis.PLACE)


class Unit(StrEnum):
    MONEY = "money"
    CREDIT = "credit"
    ITEMS = "items"


_PLACE = r"([1-9][0-9]*)(?:st|nd|rd|th|\.?[ºª°]|\.)?"
_DASH = r" ?[-\N{EN DASH}\N{EM DASH}\N{MINUS SIGN}] ?"
_PLACES = (
    rf"{_PLACE}(?:(?:{_DASH}| to ){_PLACE})?",
    gettext_noop("“%(who)s” is not a place such as 1, or a range such as 5-8."),
)
_WHO = {
    Basis.SHARE: _PLACES,
    Basis.PLACE: _PLACES,
    Basis.RECORD: (
        rf"([0-9]+){_DASH}([0-9]+)(?:{_DASH}([0-9]+))?",
        gettext_noop("“%(who)s” is not a record such as 3-0 or 2-0-1."),
    ),
    Basis.WINS: (r"([0-9]+)\+?", gettext_noop("“%(who)s” is not a number of wins.")),
    Basis.POINTS: (r"([0-9]+(?:[.,][0-9]{1,2})?)\+?", gettext_noop("“%(who)s” is not a number of points.")),
}


@dataclass(frozen=True, slots=True)
class Line:
    who: str  # By the table's basis: "1" or "5-8", "2-0-1", or a least number of wins or points.
    amount: Decimal = ZERO  # For each of them. In a table of shares, a percentage.
    note: str = ""  # What each gets besides, such as "playmat".

    @property
    def numbers(self) -> tuple[Decimal, ...]:
        return tuple(map(Decimal, self.who.split("-")))

    @property
    def places(self) -> range:
        return range(int(self.numbers[0]), int(self.numbers[-1]) + 1)

    @property
    def record(self) -> tuple[int, int, int]:
        """Wins, losses and draws."""
        wins, losses, draws, *_ = *map(int, self.numbers), 0
        return wins, losses, draws


@dataclass(frozen=True, slots=True)
class PrizeTable:
    """Its pool is the sum of `added`, `per_entry` for each entry, and `fee_percent` of their fees."""

    basis: Basis
    lines: tuple[Line, ...]  # The best first, once checked.
    unit: Unit = Unit.MONEY
    item: str = ""  # What the items are, such as "packs".
    added: Decimal = ZERO
    per_entry: Decimal = ZERO
    fee_percent: Decimal = ZERO
    no_cents: bool = False
    ties_share: bool = True

    @property
    def step(self) -> Decimal:
        """The smallest amount that can be handed over."""
        return Decimal("1.00") if self.no_cents or self.unit is Unit.ITEMS else CENT

    @property
    def follows_entries(self) -> bool:
        return bool(self.per_entry or self.fee_percent)

    @property
    def has_pool(self) -> bool:
        return bool(self.added) or self.follows_entries

    def for_each_entry(self, fee: Decimal | None) -> Decimal:
        return self.per_entry + (fee or 0) * self.fee_percent / 100

    def pool(self, entries: int, fee: Decimal | None) -> Decimal:
        """Return the pool for so many entries, rounded down to a whole step."""
        exact = self.added + entries * self.for_each_entry(fee)
        return exact // self.step * self.step

    def lines_by_place(self) -> list[Line]:
        """Return the line of each place, from first to the last with a prize. A gap has an empty one."""
        found = {place: line for line in self.lines for place in line.places}
        return [found.get(place) or Line(str(place)) for place in range(1, max(found) + 1)]

    def to_json(self) -> dict[str, Any]:
        return {
            "basis": self.basis.value,
            "lines": [
                {"who": line.who, "amount": str(line.amount), "note": line.note} for line in self.lines
            ],
            "unit": self.unit.value,
            "item": self.item,
            "added": str(self.added),
            "per_entry": str(self.per_entry),
            "fee_percent": str(self.fee_percent),
            "no_cents": self.no_cents,
            "ties_share": self.ties_share,
        }

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "PrizeTable":
        """Read a table, of which only the basis and the lines are required. It is not checked."""
        return cls(
            Basis(data["basis"]),
            tuple(
                Line(line["who"], Decimal(line.get("amount") or 0), line.get("note", ""))
                for line in data["lines"]
            ),
            Unit(data.get("unit", Unit.MONEY)),
            data.get("item", ""),
            added=Decimal(data.get("added") or 0),
            per_entry=Decimal(data.get("per_entry") or 0),
            fee_percent=Decimal(data.get("fee_percent") or 0),
            no_cents=bool(data.get("no_cents")),
            ties_share=bool(data.get("ties_share", True)),
        )


def _best_first(basis: Basis, line: Line) -> tuple[Decimal | int, ...]:
    """Return a key to sort lines by."""
    if basis is Basis.RECORD:
        wins, losses, draws = line.record
        return -wins, -draws, losses
    return line.numbers if basis.goes_by_place else (-line.numbers[0],)


def checked(table: PrizeTable) -> PrizeTable:
    """Return the table in its one spelling and order, or raise a `RuleError` that says what is wrong."""
    if not 0 < len(table.lines) <= MAX_LINES:
        raise _refusal(gettext_noop("A prize table needs from 1 to %(limit)s lines."), limit=MAX_LINES)
    lines = sorted(
        (_line(table, line) for line in table.lines), key=lambda line: _best_first(table.basis, line)
    )
    table = replace(
        table,
        lines=tuple(lines),
        item=_text(table.item) if table.unit is Unit.ITEMS else "",
        added=_amount(table.added),
        per_entry=_amount(table.per_entry),
        fee_percent=_amount(table.fee_percent, 100),
    )
    if table.unit is Unit.ITEMS and not table.item:
        raise _refusal(gettext_noop("Say what the prizes are, such as “packs”."))
    if table.unit is Unit.ITEMS and table.fee_percent:
        raise _refusal(gettext_noop("A share of the fees is money. For items, say how many per entry."))
    for upper, lower in pairwise(lines):
        if upper.who == lower.who or (table.basis.goes_by_place and lower.places[0] in upper.places):
            template = gettext_noop("“%(first)s” and “%(second)s” overlap. Give each prize one line.")
            raise _refusal(template, first=upper.who, second=lower.who)
    if table.basis is Basis.SHARE:
        _check_shares(table)
    return table


def _refusal(template: str, /, **params: object) -> RuleError:
    return RuleError("invalid_prize_table", template, **params)


def _amount(amount: Decimal, maximum: int = MAX_AMOUNT) -> Decimal:
    if not (amount.is_finite() and 0 <= amount <= maximum and amount == round(amount, 2)):
        template = gettext_noop("%(amount)s is not from 0 to %(maximum)s, with two decimals at most.")
        raise _refusal(template, amount=str(amount)[:20], maximum=maximum)
    return abs(round(amount, 2))


def _text(text: str) -> str:
    if len(text := tidy(text)) > MAX_TEXT_LENGTH:
        template = gettext_noop("A note or the name of an item can have %(limit)s characters at most.")
        raise _refusal(template, limit=MAX_TEXT_LENGTH)
    return text


def _line(table: PrizeTable, line: Line) -> Line:
    line = Line(_who(table.basis, line.who), _amount(line.amount), _text(line.note))
    if not (line.amount or line.note):
        raise _refusal(gettext_noop("“%(who)s” has no prize. Give it one, or clear the line."), who=line.who)
    if table.basis is not Basis.SHARE and line.amount % table.step:
        raise _refusal(gettext_noop("The prize for “%(who)s” must be a whole number."), who=line.who)
    return line


def _who(basis: Basis, typed: str) -> str:
    pattern, template = _WHO[basis]
    typed = tidy(typed)
    found = re.fullmatch(pattern, typed.lower()) if len(typed) <= MAX_WHO_LENGTH else None
    numbers = [Decimal(part.replace(",", ".")) for part in found.groups() if part] if found else []
    if not numbers or (basis.goes_by_place and not numbers[0] <= numbers[-1] <= MAX_PLAYERS):
        raise _refusal(template, who=typed[:MAX_WHO_LENGTH])
    if basis.goes_by_place:
        numbers = sorted(set(numbers))
    elif numbers[2:] == [0]:
        numbers.pop()
    return "-".join(f"{number.normalize():f}" for number in numbers)


def _check_shares(table: PrizeTable) -> None:
    if not table.has_pool:
        raise _refusal(gettext_noop("Shares need a pool: a fixed sum, so much per entry, or both."))
    shares = [line.amount for line in table.lines_by_place()]
    if (total := sum(shares, ZERO)) != 100:
        template = gettext_noop(
            "The shares add up to %(total)s, and must make 100. In a range, each place gets the share."
        )
        raise _refusal(template, total=f"{total.normalize():f}")
    for place in range(1, len(shares)):
        if shares[place] > shares[place - 1]:
            template = gettext_noop("Place %(place)s would get more than the place above it.")
            raise _refusal(template, place=place + 1)
