"""Each player wagers part of their stack, and the winner takes the pot."""

from collections.abc import Iterable, Iterator, Sequence
from functools import reduce

from rulebook.messages import Message, gettext_noop
from rulebook.params import Kind, Param, Values
from scoring.base import Bounds, Progress, Scores, Scoring
from scoring.explanation import Section
from scoring.sheets import Array, Sheet
from scoring.standings import Row
from scoring.swiss import Swiss
from scoring.wagers.bounds import stack_bounds
from scoring.wagers.ledger import STACK, Ledger, running_stacks, stack_section
from scoring.wagers.orders import Play
from scoring.wagers.settlement import Settlement, Terms

MAX_PROOF_COST = 20_000_000  # Players squared times `simulation_cost`: a few seconds.
RECLAIM = "redistribute_discarded_draw_points"


def _share(name: str, default: float, label: str, help_: str, **visible_when: bool) -> Param:
    return Param(name, Kind.NUMBER, default, label, help_, minimum=0, maximum=1, visible_when=visible_when)


class Hareruya(Scoring):
    name = "ScoringHareruya"
    label = gettext_noop("Hareruya wagers")
    pod_sizes = (3, 4, 5, 6)
    points_column = STACK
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

    summary = gettext_noop(
        "Each player at a table wagers %(share)s%% of their stack, and the pot goes to the winner or "
        "the drawers. A bye wagers nothing. What is received includes any dividend."
    )

    def round_worth(self, params: Values) -> float:
        return Terms.of(params).start

    def win_margin(self, params: Values, pod_size: int) -> float:
        terms = Terms.of(params)
        return terms.start * terms.wager * pod_size

    def average(
        self, play: Play, rounds: Sequence[Settlement], start: Array, progress: Progress
    ) -> tuple[Array, Message | None]:
        """The stacks over the orders of rounds that count, and a note if they are only an estimate."""
        stacks = start[None]
        for index in range(len(rounds)):
            stacks = play(index, stacks, 1)
        return stacks[0], None

    def quick_average(self, rounds: Sequence[Settlement], start: Array) -> Array:
        """The same for simulations, which keep no ledger."""
        return reduce(lambda stacks, round_: round_(stacks), rounds, start)

    def score(self, swiss: Swiss, progress: Progress) -> Scores:
        terms = Terms.of(swiss.params)
        start = terms.opening_stacks(len(swiss.uids))
        ledger = Ledger([Settlement(sheet, terms) for sheet in swiss.sheets], start)
        stacks, estimate = self.average(ledger.play, ledger.played, start, progress)
        return Scores(
            swiss.listed(stacks.round(11)),  # Only noise is lost: 930.0 instead of 929.9999999999999.
            notes=(estimate,) if estimate else (),
            estimate=estimate is not None,
            workings=dict(zip(swiss.uids, ledger.workings(), strict=True)),
        )

    def sections(self, swiss: Swiss, row: Row, workings: Sequence[float]) -> Iterable[Section]:
        terms = Terms.of(swiss.params)
        summary = Message(self.summary, {"share": f"{terms.wager * 100:g}"})
        return [stack_section(swiss, row, workings, terms.start, summary)]

    def stacks(self, swiss: Swiss, workings: Sequence[float]) -> tuple[float, ...]:
        return running_stacks(Terms.of(swiss.params).start, workings)

    def simulate(self, swiss: Swiss, sheets: Sequence[Sheet]) -> Iterator[Array]:
        terms = Terms.of(swiss.params)
        versions = max((sheet.named.shape[-1] for sheet in sheets), default=1)
        rounds = [Settlement(sheet, terms) for sheet in sheets]
        yield self.quick_average(rounds, terms.opening_stacks(len(swiss.uids), versions))

    def bounds(self, swiss: Swiss, number: int, unpaired: int) -> Bounds | None:
        terms, rounds = Terms.of(swiss.params), len(swiss.rounds)
        if unpaired or terms.bonus or terms.dividend or self.simulation_notes(swiss.params, rounds):
            return None
        if len(swiss.uids) ** 2 * self.simulation_cost(rounds) > MAX_PROOF_COST:
            return None
        return stack_bounds(swiss, number, self.quick_average)
