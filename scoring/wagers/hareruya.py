"""Each player wagers part of their stack, and the winner takes the pot."""

from collections.abc import Sequence

import numpy as np

from rulebook.messages import Message, gettext_noop
from rulebook.params import Kind, Param, Values
from scoring.base import Progress, Scores, Scoring
from scoring.sheets import Array, Sheet
from scoring.standings import Column
from scoring.swiss import Swiss
from scoring.wagers.orders import Means, over_orders
from scoring.wagers.settlement import Settlement, Terms

RECLAIM = "redistribute_discarded_draw_points"


def _share(name: str, default: float, label: str, help_: str, **visible_when: bool) -> Param:
    return Param(name, Kind.NUMBER, default, label, help_, minimum=0, maximum=1, visible_when=visible_when)


def opening_stacks(terms: Terms, players: int, versions: int = 1) -> Array:
    stacks = np.full((players + 1, versions), terms.start)
    stacks[players] = 0
    return stacks


class Hareruya(Scoring):
    name = "ScoringHareruya"
    label = gettext_noop("Hareruya wagers")
    pod_sizes = (3, 4, 5, 6)
    points_column = Column("points", gettext_noop("Stack"), gettext_noop("Stack"), 2, compared_at=9)
    params = (
        Param(
            "wagering_starting_points",
            Kind.NUMBER,
            1000,
            gettext_noop("Starting stack"),
            minimum=1,
            maximum=10**9,
        ),
        _share(
            "wager_percent",
            0.07,
            gettext_noop("Share of the stack wagered"),
            gettext_noop("From 0 to 1: 0.07 wagers seven points in a hundred."),
        ),
        _share(
            "draw_redistribution_fraction",
            1.0,
            gettext_noop("Share of a drawn pot paid to the drawers"),
            gettext_noop("From 0 to 1. The rest is discarded, unless it is reclaimed."),
        ),
        _share(
            "draw_distribution_shape",
            1.0,
            gettext_noop("How evenly a drawn pot is split"),
            gettext_noop("1 splits it equally; 0 goes by each drawer's own wager."),
        ),
        Param(RECLAIM, Kind.BOOLEAN, False, gettext_noop("Reclaim the rest of a drawn pot")),
        _share(
            "draw_discard_pod_fraction",
            1.0,
            gettext_noop("Share of the reclaimed points paid to the drawers"),
            gettext_noop("From 0 to 1. The rest is a dividend for every player in the event."),
            **{RECLAIM: True},
        ),
    )

    def round_worth(self, params: Values) -> float:
        return Terms.of(params).start

    def average(
        self, rounds: Sequence[Settlement], start: Array, progress: Progress
    ) -> tuple[Means, Message | None]:
        """The stacks over the orders of rounds that count, and a note if they are only an estimate."""
        return over_orders(rounds, start, [range(len(rounds))], progress), None

    def score(self, swiss: Swiss, progress: Progress) -> Scores:
        terms = Terms.of(swiss.params)
        settlements = [Settlement(Sheet.of(round_, swiss.index), terms) for round_ in swiss.rounds]
        # A round with nothing settled changes no stack wherever it comes, so it need not cost anything.
        settled = [index for index, settlement in enumerate(settlements) if settlement.seating.seated.any()]
        start = opening_stacks(terms, len(swiss.uids))
        means, estimate = self.average([settlements[index] for index in settled], start, progress)

        ledger = np.zeros((len(settlements), 2, *start.shape))  # By round: the wager, then the net gain.
        for index, before, after in zip(settled, means.before, means.after, strict=True):
            ledger[index] = settlements[index].wagers(before), after - before
        return Scores(
            means.final[:-1, 0].tolist(),
            notes=(estimate,) if estimate else (),
            estimate=estimate is not None,
            workings=dict(zip(swiss.uids, ledger.reshape(-1, len(start)).T.tolist(), strict=False)),
        )
