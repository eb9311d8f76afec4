"""What each round cost and paid a player, kept so that explaining a stack repeats no maths."""

from collections.abc import Sequence
from itertools import accumulate

import numpy as np

from rulebook.messages import Message, gettext_noop
from rulebook.snapshot import Outcome
from scoring.explanation import RESULT, ROUND, Cell, Section, result_of, section
from scoring.sheets import Array
from scoring.standings import Column, Row
from scoring.swiss import Entry, Swiss
from scoring.wagers.settlement import Settlement

STACK = Column("points", gettext_noop("Stack"), gettext_noop("Stack"), 2, compared_at=9)


class Ledger:
    """Plays rounds for an average over orders, and takes the same average of each round's own effect."""

    def __init__(self, rounds: Sequence[Settlement], start: Array) -> None:
        self._rounds = rounds
        # A round with nothing settled changes no stack wherever it comes, so it need not be played.
        self._indexes = [index for index, round_ in enumerate(rounds) if not round_.idle]
        self.played = [rounds[index] for index in self._indexes]
        self._before, self._after = np.zeros((2, len(rounds), *start.shape))

    def play(self, index: int, stacks: Array, share: float) -> Array:
        after = self.played[index](stacks)
        self._before[self._indexes[index]] += share * np.add.reduce(stacks)
        self._after[self._indexes[index]] += share * np.add.reduce(after)
        return after

    def workings(self) -> list[list[float]]:
        """By player: the wager of each round, then the net gain of each round."""
        wagers = [round_.wagers(before) for round_, before in zip(self._rounds, self._before, strict=True)]
        columns = np.concatenate([np.reshape(wagers, self._before.shape), self._after - self._before])
        workings: list[list[float]] = columns[:, :-1, 0].T.tolist()
        return workings


def running_stacks(start: float, workings: Sequence[float]) -> tuple[float, ...]:
    return tuple(accumulate(workings[len(workings) // 2 :], initial=start))


def stack_section(
    swiss: Swiss, row: Row, workings: Sequence[float], start: float, summary: Message
) -> Section:
    entries = {entry.number: entry for entry in swiss.entries(row.uid)}
    stacks = running_stacks(start, workings)
    lines: list[tuple[Cell, ...]] = [("", Message(gettext_noop("Start")), "", "", STACK.format(start))]
    for number, wager in enumerate(workings[: len(stacks) - 1], 1):
        entry = entries.get(number, Entry(number, Outcome.PENDING, None, False))
        received = stacks[number] - stacks[number - 1] + wager
        amounts = (STACK.format(amount) for amount in (wager, received, stacks[number]))
        lines.append((str(number), result_of(entry), *amounts))
    headers = (ROUND, RESULT, gettext_noop("Wagered"), gettext_noop("Received"), STACK.title)
    return section(STACK, row, summary, headers, lines)
