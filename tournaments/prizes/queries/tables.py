"""A prize table with today's entries filled in."""

import json
from dataclasses import dataclass
from decimal import Decimal
from itertools import groupby

from scoring.prizes.awards import amounts_by_place
from scoring.prizes.table import ZERO, Basis, Line, PrizeTable
from tournaments.core.credentials import digest
from tournaments.models import Tournament
from tournaments.prizes.amounts import Prize
from tournaments.prizes.queries.fees import entry_count


def table_of(tournament: Tournament) -> PrizeTable | None:
    return PrizeTable.from_json(tournament.prize_table) if tournament.prize_table else None


def table_key(tournament: Tournament) -> str:
    """Return what a form sends back to say which table it showed."""
    return digest(json.dumps(tournament.prize_table, sort_keys=True))[:16]


def prize_in(table: PrizeTable, amount: Decimal, note: str = "") -> Prize:
    return Prize(amount, table.unit, table.item, note)


def places_in_words(places: range) -> str:
    return f"{places[0]}-{places[-1]}" if len(places) > 1 else str(places[0])


@dataclass(frozen=True, slots=True)
class Offered:
    who: str
    prize: Prize  # For each. Without an amount, where a share cannot be worked out yet.
    share: Decimal | None = None


@dataclass(frozen=True)
class Offer:
    table: PrizeTable
    entries: int
    pool: Prize | None
    lines: list[Offered]
    left_over: Decimal | None  # Of the pool, where that is known before any result. Negative: overspent.
    each_entry_adds: Prize | None = None

    @property
    def has_unfilled_shares(self) -> bool:
        return self.table.basis is Basis.SHARE and 0 < self.entries < sum(
            len(line.places) for line in self.table.lines if line.amount
        )


def offer(tournament: Tournament, table: PrizeTable) -> Offer:
    """Return what the table pays with today's entries, if nobody ties."""
    count = entry_count(tournament)
    pool = table.pool(count, tournament.fee)
    is_plain = not tournament.division_names  # Each division has a pool and places of its own.
    left_over = None
    if table.basis is Basis.SHARE:
        # While people are still entering, a place that nobody fills yet is on offer all the same.
        places = len(table.lines_by_place())
        filled = count if tournament.rounds.published().exists() else places
        amounts = amounts_by_place(table, pool, filled) if is_plain else []
        amounts += [ZERO] * (places - len(amounts))
        lines = [each for line in table.lines for each in _shares(table, line, amounts)]
    else:
        lines = [Offered(line.who, prize_in(table, line.amount, line.note)) for line in table.lines]
        if table.basis is Basis.PLACE and table.has_pool and is_plain:
            left_over = pool - sum(line.amount for line in table.lines_by_place())
    shown_pool, adds = prize_in(table, pool) if table.has_pool else None, table.for_each_entry(tournament.fee)
    return Offer(table, count, shown_pool, lines, left_over, prize_in(table, adds) if adds else None)


def _shares(table: PrizeTable, line: Line, amounts: list[Decimal]) -> list[Offered]:
    """Return the line, or its two parts where the odd cents reach only some of its places."""
    parts = [(amount, list(run)) for amount, run in groupby(line.places, lambda place: amounts[place - 1])]
    return [
        Offered(places_in_words(range(run[0], run[-1] + 1)), prize_in(table, amount, line.note), line.amount)
        for amount, run in parts
    ]
