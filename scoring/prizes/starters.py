"""Tables to start from."""

from decimal import Decimal

from rulebook.messages import gettext_noop
from scoring.prizes.table import MAX_LINES, Basis, Line, PrizeTable, Unit

STARTERS = {
    "top_4": gettext_noop("Top 4: 40, 30, 15, 15"),
    "top_8": gettext_noop("Top 8: 30, 20, 13, 13, then 6 each"),
    "per_win": gettext_noop("A pack for each win"),
}
_SHARES = {"top_4": {"1": 40, "2": 30, "3-4": 15}, "top_8": {"1": 30, "2": 20, "3-4": 13, "5-8": 6}}


def starter(name: str, *, has_fee: bool, rounds: int, packs: str = "packs") -> PrizeTable:
    """Return one of `STARTERS`. Its pool is the fees as store credit or, with no fee, a pack per entry."""
    if name not in _SHARES:
        wins = range(min(max(rounds, 1), MAX_LINES), 0, -1)
        return PrizeTable(Basis.WINS, tuple(Line(str(n), Decimal(n)) for n in wins), Unit.ITEMS, packs)
    lines = tuple(Line(who, Decimal(share)) for who, share in _SHARES[name].items())
    if has_fee:
        return PrizeTable(Basis.SHARE, lines, Unit.CREDIT, fee_percent=Decimal(100))
    return PrizeTable(Basis.SHARE, lines, Unit.ITEMS, packs, per_entry=Decimal(1))
