"""The least and the most that each stack can end on, once every round is paired.

With nothing reclaimed, a round multiplies stacks only by shares that are not negative. So paying every
undecided player the least, or the most, that they could get gives a floor, or a ceiling, for everyone.
"""

from collections.abc import Callable, Sequence

import numpy as np

from rulebook.snapshot import Outcome, Round
from scoring.base import TABLE_OUTCOMES, Bounds
from scoring.sheets import Array
from scoring.swiss import Swiss, is_waiting
from scoring.wagers.settlement import Settlement, Terms

Average = Callable[[Sequence[Settlement], Array], Array]

CASES_AT_ONCE = 256


def _draw_share(round_: Round, uid: str, terms: Terms, most: bool) -> float:
    """Of the pot, beyond what comes back of the player's own wager."""
    players = round_.pod_of[uid].players
    fewest_paid = 2 if round_.forfeits.isdisjoint(players) else 1
    return terms.paid_out * terms.evenly / (fewest_paid if most else len(players))


def _limits(
    swiss: Swiss, number: int, cases: Sequence[tuple[str, Outcome]], average: Average, most: bool
) -> Array:
    """A version for each case, which fixes one outcome in round `number`, then one that fixes none."""
    terms = Terms.of(swiss.params)
    settlements = [Settlement(sheet, terms) for sheet in swiss.sheets]
    for round_, sheet, settlement in zip(swiss.rounds, swiss.sheets, settlements, strict=True):
        # Everyone at a table still playing will wager, and can receive from nothing up to the pot.
        waiting = settlement.waiting & ~sheet.forfeits
        of_pot = np.repeat(1.0 * (waiting & most), len(cases) + 1, axis=1)
        of_wager = np.zeros_like(of_pot)
        for version, (uid, outcome) in enumerate(cases if round_.number == number else ()):
            at = swiss.index[uid], version
            of_pot[at] = outcome is Outcome.WIN
            if outcome is Outcome.DRAW:
                of_pot[at] = _draw_share(round_, uid, terms, most)
                of_wager[at] = terms.paid_out * (1 - terms.evenly)
        settlement.keep = settlement.keep + terms.wager * (of_wager - settlement.waiting)
        settlement.take = settlement.take + terms.wager * of_pot
    return average(settlements, terms.opening_stacks(len(swiss.uids), len(cases) + 1))


def stack_bounds(swiss: Swiss, number: int, average: Average) -> Bounds:
    def limits(cases: Sequence[tuple[str, Outcome]]) -> Array:
        return np.stack([_limits(swiss, number, cases, average, most) for most in (False, True)], axis=-1)

    whatever = limits([])[:, 0].tolist()
    bounds = {
        uid: dict.fromkeys((Outcome.PENDING, *TABLE_OUTCOMES), (low, high))
        for uid, (low, high) in zip(swiss.uids, whatever, strict=False)
    }
    round_ = swiss.rounds[number - 1]
    cases = [(uid, outcome) for uid in round_.pod_of if is_waiting(round_, uid) for outcome in TABLE_OUTCOMES]
    for first in range(0, len(cases), CASES_AT_ONCE):
        part = cases[first : first + CASES_AT_ONCE]
        found = limits(part)
        for version, (uid, outcome) in enumerate(part):
            bounds[uid][outcome] = tuple(found[swiss.index[uid], version].tolist())
    return bounds
