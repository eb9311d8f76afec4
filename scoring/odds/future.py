"""The rest of the Swiss rounds, played out many times at once."""

from collections.abc import Iterator, Sequence
from itertools import groupby

import numpy as np

from rulebook.config import Config
from rulebook.rulesets import ruleset_for
from rulebook.snapshot import Pod, Round
from scoring.base import Scoring
from scoring.odds.endings import Tables, endings_of
from scoring.sheets import Array, Seating, Sheet, mask
from scoring.standings import FLOAT_HALF
from scoring.swiss import Swiss, is_open

NOISE = 1e-12  # Simulated values that are closer than this stand for the same fraction.


class PairedRound:
    def __init__(self, config: Config, round_: Round, sheet: Sheet, random: np.random.Generator) -> None:
        self._sheet, self._random, self._tables = sheet, random, None
        if round_.pending_pods:
            self._tables = Tables(
                [
                    endings_of(config, round_.number, pod, round_.forfeits)
                    if is_open(round_, pod)
                    else [(pod, 1)]
                    for pod in round_.pods
                ],
                round_.forfeits,
            )

    def play(self, versions: int) -> Sheet:
        sheet = self._sheet
        if self._tables is None:
            return sheet
        return self._tables.play(sheet.seating, sheet.listed_byes, sheet.forfeits, self._random, versions)


def _table_sizes(config: Config, players: int) -> list[int]:
    """The preferred size wherever the rest can still be seated. Whoever is left over has a bye."""
    spare = players % config.pod_sizes[0]
    if (
        config.allow_bye
        and config.option("byes_first")
        and spare <= min(config.max_byes, min(config.pod_sizes) - 1)
    ):
        players -= spare
    first_table = {0: 0}
    for seated in range(1, players + 1):
        if size := next((size for size in config.pod_sizes if seated - size in first_table), 0):
            first_table[seated] = size
    sizes, seated = [], max(first_table)
    while seated:
        sizes.append(first_table[seated])
        seated -= sizes[-1]
    return sizes


class UnpairedRound:
    """Paired by points if the game is, with level players and seats at random. Repeats are not avoided."""

    def __init__(self, swiss: Swiss, number: int, active: Array, random: np.random.Generator) -> None:
        self._sizes = _table_sizes(swiss.config, int(active.sum()))
        pods = {size: Pod("", 0, size, tuple(map(str, range(size)))) for size in set(self._sizes)}
        endings = {size: endings_of(swiss.config, number, pod) for size, pod in pods.items()}
        self._tables = Tables([endings[size] for size in self._sizes])
        self._active, self._random = active, random
        self._by_points = ruleset_for(swiss.config).pairs_by_points(swiss.config, number)

    def play(self, points: Array, versions: int) -> Sheet:
        players, nobody = np.flatnonzero(self._active), len(self._active) - 1
        luck = 1e-6 * self._random.random((versions, len(players)))
        points = points * self._by_points
        order = players[np.argsort(luck - np.broadcast_to(points, (nobody + 1, versions))[players].T)]
        seats = np.full((max(self._sizes, default=1), len(self._sizes) + 1, versions), nobody)
        table = placed = 0
        for size, alike in groupby(self._sizes):
            count = len(list(alike))
            tables = order[:, placed : placed + count * size].reshape(versions, count, size)
            seats[:size, table : table + count] = self._random.permuted(tables, axis=2).T
            table, placed = table + count, placed + count * size
        seating = Seating(seats, nobody)
        return self._tables.play(
            seating, self._active & ~seating.seated, np.zeros_like(self._active), self._random, versions
        )


class Future:
    def __init__(
        self,
        scoring: Scoring,
        swiss: Swiss,
        active: Sequence[str],
        unpaired: int,
        seed: int,
        others: Sequence[str] = (),
    ) -> None:
        """Those who are `active` contend for the cut. The `others` are paired with them, and do not."""
        self._scoring, self._swiss, self._active = scoring, swiss, mask(active, swiss.index)
        random = np.random.default_rng(seed)
        self._paired = [
            PairedRound(swiss.config, round_, sheet, random)
            for round_, sheet in zip(swiss.rounds, swiss.sheets, strict=True)
        ]
        numbers = range(len(swiss.rounds) + 1, len(swiss.rounds) + unpaired + 1)
        field = self._active | mask(others, swiss.index)
        self._unpaired = [UnpairedRound(swiss, number, field, random) for number in numbers]

    def play(self, versions: int) -> list[Sheet]:
        sheets = [round_.play(versions) for round_ in self._paired]
        for round_ in self._unpaired:
            sheets.append(round_.play(next(self._scoring.simulate(self._swiss, sheets)), versions))
        return sheets

    def in_cut(self, sheets: Sequence[Sheet], versions: int, cut: int) -> Array:
        """By player and version. Each key narrows the tie at the last place, so nothing is sorted."""
        level = np.repeat(self._active, versions, axis=1)
        if level[:, 0].sum() <= cut:
            return level
        inside = np.zeros_like(level)
        for key in self._keys(sheets):
            standing = np.where(level, key, np.where(inside, np.inf, -np.inf))
            last = np.partition(standing, -cut, axis=0)[-cut]
            inside, reached = standing > last + NOISE, standing >= last - NOISE
            level = reached & ~inside
            if np.count_nonzero(reached) == cut * versions:
                break
        inside |= level
        return inside

    def _keys(self, sheets: Sequence[Sheet]) -> Iterator[Array]:
        """Higher is better."""
        scoring, swiss = self._scoring, self._swiss
        columns = (scoring.points_column, *scoring.columns(swiss.params))
        for column, values in zip(columns, scoring.simulate(swiss, sheets), strict=True):
            if column.compared_at is not None:
                values = np.floor(values * 10**column.compared_at + FLOAT_HALF)
            yield -values if column.lower_is_better else values
        places = {uid: place for place, uid in enumerate(sorted(swiss.uids, key=str.lower))}
        yield np.array([[-places[uid]] for uid in swiss.uids] + [[0]])
