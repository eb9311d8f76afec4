"""What one round does to the stacks."""

from dataclasses import dataclass

import numpy as np

from rulebook.params import Values
from scoring.sheets import Array, Sheet


@dataclass(frozen=True, slots=True)
class Terms:
    """The wager parameters, as the payout formulas use them."""

    start: float
    wager: float
    paid_out: float  # Share of a drawn pot: the log's R.
    evenly: float  # The log's S.
    bonus: float  # Share of a drawn pot that is reclaimed for the drawers.
    dividend: float  # Share that is reclaimed for the whole field.

    @classmethod
    def of(cls, params: Values) -> "Terms":
        paid_out = params["draw_redistribution_fraction"]
        reclaimed = 1 - paid_out if params["redistribute_discarded_draw_points"] else 0
        return cls(
            start=float(params["wagering_starting_points"]),
            wager=float(params["wager_percent"]),
            paid_out=paid_out,
            evenly=params["draw_distribution_shape"],
            bonus=reclaimed * params["draw_discard_pod_fraction"],
            dividend=reclaimed * (1 - params["draw_discard_pod_fraction"]),
        )

    def opening_stacks(self, players: int, versions: int = 1) -> Array:
        stacks = np.full((players + 1, versions), self.start)
        stacks[players] = 0
        return stacks


class Settlement:
    """Maps stacks before a round to stacks after it. Any leading axes are settled independently.

    Each player keeps a share of their own stack and takes a share of their table's total.
    """

    def __init__(self, sheet: Sheet, terms: Terms) -> None:
        self.seating = seating = sheet.seating
        # A table settles once each player at it has an outcome, which match losses can give without a result.
        undecided = seating.seated & ~(sheet.finished | sheet.listed_byes | sheet.forfeits)
        self.waiting = seating.by_player(seating.total(undecided) > 0)
        self._wager = terms.wager * (seating.seated & ~self.waiting)
        self.idle = not self._wager.any()

        self._paid = paid = sheet.named & ~sheet.forfeits
        self._payees = payees = seating.total(paid)
        # A draw stays a draw when match losses leave one drawer, and with none the pot vanishes.
        drawn = sheet.drawn_tables & (payees > 0)
        even_share = terms.evenly * (terms.paid_out + terms.bonus) / np.maximum(payees, 1)
        self.keep = 1 - self._wager
        self.take: Array = paid * seating.by_player(terms.wager * np.where(drawn, even_share, 1.0))

        self._bonus = None
        if by_wager := terms.wager * (1 - terms.evenly):
            # The bonus goes by share of the drawers' wagers, which are the whole pot unless someone lost.
            partial = drawn & (payees < seating.sizes)
            own_share = terms.paid_out * drawn + terms.bonus * (drawn & ~partial)
            self.keep = self.keep + paid * seating.by_player(by_wager * own_share)
            if terms.bonus and partial.any():
                self._bonus = paid * seating.by_player(by_wager * terms.bonus * partial)

        dividend = terms.wager * terms.dividend / max(seating.nobody, 1)
        self._dividend = dividend * drawn if dividend and drawn.any() else None

    @property
    def linear(self) -> bool:
        return self._bonus is None

    def __call__(self, stacks: Array) -> Array:
        stacks, later_dividends = self._when_seated(stacks)
        table_total = self.seating.by_player(self.seating.total(stacks))
        after: Array = self.keep * stacks
        if self._bonus is not None:
            after += self._bonus * table_total * self._share_of_drawers(stacks)
        table_total *= self.take
        after += table_total
        if later_dividends is not None:
            after += later_dividends
        return after

    def wagers(self, stacks: Array) -> Array:
        wagers: Array = self._wager * self._when_seated(stacks)[0]
        return wagers

    def _share_of_drawers(self, stacks: Array) -> Array:
        seating = self.seating
        drawers = seating.by_player(seating.total(stacks * self._paid))
        equal = 1 / np.maximum(seating.by_player(self._payees), 1)
        return np.where(drawers > 0, stacks / np.where(drawers > 0, drawers, 1), equal)

    def _when_seated(self, stacks: Array) -> tuple[Array, Array | None]:
        """Stacks with the dividends of earlier tables added, and the dividends still to come."""
        if self._dividend is None:
            return stacks, None
        # After each table, paid so far = before it x growth + rate x the table's opening total.
        # Dividing by the growth so far turns that recurrence into a running sum.
        growth = np.cumprod(1 + self._dividend * self.seating.sizes, axis=-2)
        paid = growth * np.cumsum(self._dividend / growth * self.seating.total(stacks), axis=-2)
        before = np.zeros_like(paid)
        before[..., 1:, :] = paid[..., :-1, :]
        earlier = self.seating.by_player(before)
        later = paid[..., -1:, :] - earlier
        earlier[..., -1, :] = later[..., -1, :] = 0
        return stacks + earlier, later
