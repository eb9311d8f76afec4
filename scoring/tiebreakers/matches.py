"""Tiebreakers that add up what each match is worth to them, where a win scores 1 and a draw a half."""

from abc import abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import groupby

import numpy as np

from rulebook.messages import Message, gettext_noop
from rulebook.snapshot import Outcome
from scoring.explanation import (
    OPPONENT,
    RESULT,
    ROUND,
    VALUE_USED,
    Cell,
    PlayerRef,
    Section,
    outcome_label,
    result_of,
    section,
)
from scoring.sheets import MARKS, Array, Lookup, Mark, add_up
from scoring.standings import Column, Row
from scoring.tiebreakers.base import Figures, Tiebreaker
from scoring.tiebreakers.crosstable import Results
from scoring.tiebreakers.level import level_before

# From a round and one opponent for each player: whether the match counts, and what it is worth.
Worth = Callable[[Results, Lookup], tuple[Array, Array]]

_THEIR_SCORE = gettext_noop("Their score")
_OUTCOMES = {int(mark): outcome for outcome, mark in MARKS.items()} | {int(Mark.FORFEIT): Outcome.LOSS}


class MatchByMatch(Tiebreaker):
    shows_scores = False  # Whether its explanation needs the opponents' scores.
    once_a_table = False  # Rather than once for each opponent there.

    @abstractmethod
    def worth(self, figures: Figures) -> Worth: ...

    @abstractmethod
    def summary(self, figures: Figures) -> str: ...

    def values(self, figures: Figures) -> Array:
        return add_up(counts * worth for *_, counts, worth in self._matches(figures))

    def section(self, figures: Figures, row: Row) -> Section:
        headers = (ROUND, OPPONENT, RESULT, *[_THEIR_SCORE] * self.shows_scores, VALUE_USED)
        return section(
            self.column, row, Message(self.summary(figures)), headers, self._lines(figures, row.uid)
        )

    def _matches(self, figures: Figures) -> Iterator[tuple[Results, Array, Array, Array]]:
        worth = self.worth(figures)
        for results in figures.crosstable.rounds:
            for opponents in results.opponents[:1] if self.once_a_table else results.opponents:
                yield results, opponents, *worth(results, Lookup(opponents))

    def _lines(self, figures: Figures, uid: str) -> Iterator[tuple[Cell, ...]]:
        uids, entries = figures.swiss.uids, {entry.number: entry for entry in figures.entries(uid)}
        for number, matches in groupby(self._matches(figures), lambda match: match[0].number):
            seats = [[figures.at(each, uid) for each in (r.marks, *rest)] for r, *rest in matches]
            met = sorted((seat for seat in seats if seat[1] < len(uids)), key=lambda seat: uids[seat[1]])
            entry = entries.get(number)
            is_whole_pod = self.once_a_table and entry and len(entry.opponents(uid)) > 1
            for mark, opponent, counts, worth in met or seats[:1]:
                if mark != Mark.NONE and counts:
                    yield (
                        str(number),
                        PlayerRef(uids[opponent]) if met and not is_whole_pod else "",
                        result_of(entry) if entry else outcome_label(_OUTCOMES[mark]),
                        *[f"{figures.crosstable.scores.item(opponent, 0):g}"] * self.shows_scores,
                        self.column.format(worth),
                    )


class HeadToHead(MatchByMatch):
    column = Column(
        "head_to_head", gettext_noop("H2H"), gettext_noop("Head-to-head"), 1, exported=True, within_group=True
    )
    description = gettext_noop("The results against those who are level on everything before it.")
    settings = ()  # It is about the tie as it stands, so it never freezes.

    def worth(self, figures: Figures) -> Worth:
        ties = level_before(figures, self)
        applies = self._applies(ties)
        return lambda results, theirs: ((theirs(ties) == ties) & applies, results.scores)

    def summary(self, figures: Figures) -> str:
        if figures.chain[0] is self:
            return gettext_noop(
                "The matches against those on the same points. A win counts 1 and a draw a half."
            )
        return gettext_noop(
            "The matches against those who are level on points and on every tiebreaker before this one. "
            "A win counts 1 and a draw a half."
        )

    def _applies(self, ties: Array) -> Array:
        return np.ones((1, 1), dtype=bool)


class HeadToHeadOfTwo(HeadToHead):
    column = replace(
        HeadToHead.column, key="head_to_head_of_two", title=gettext_noop("Head-to-head between two")
    )
    description = gettext_noop("Their own match, when exactly two are level on everything before it.")

    def summary(self, figures: Figures) -> str:
        return gettext_noop(
            "It applies only when exactly two players are level on everything before it, and they have met. "
            "A win counts 1 and a draw a half."
        )

    def _applies(self, ties: Array) -> Array:
        is_pair: Array = np.bincount(ties.ravel()).take(ties) == 2
        return is_pair


class MatchesWon(MatchByMatch):
    column = Column("matches_won", gettext_noop("Wins"), gettext_noop("Matches won"), exported=True)
    description = gettext_noop("Favours wins over draws. A bye counts as a win.")
    once_a_table = True
    reach = 0

    def worth(self, figures: Figures) -> Worth:
        return lambda results, theirs: (results.scores == 1, np.ones((1, 1), dtype=int))

    def summary(self, figures: Figures) -> str:
        if figures.crosstable.groups is None:
            return gettext_noop("A bye counts as a win.")
        return gettext_noop(
            "A bye counts as a win, since it stands for a match that the opponent did not play."
        )


class SonnebornBerger(MatchByMatch):
    column = Column(
        "sonneborn_berger", gettext_noop("SB"), gettext_noop("Sonneborn-Berger"), 2, exported=True
    )
    description = gettext_noop("Favours those who beat, or drew with, the stronger opponents.")
    shows_scores = True
    reach = 1

    def worth(self, figures: Figures) -> Worth:
        scores = figures.crosstable.scores
        return lambda results, theirs: (np.ones((1, 1), dtype=bool), results.scores * theirs(scores))

    def summary(self, figures: Figures) -> str:
        return gettext_noop(
            "The score of each opponent beaten, and half that of each drawn with. "
            "A score is 1 for each win and a half for each draw."
        )


class Koya(MatchByMatch):
    column = Column("koya", gettext_noop("Koya"), gettext_noop("Koya score"), 1, exported=True)
    description = gettext_noop("The results against those who scored at least half.")
    shows_scores = True

    def worth(self, figures: Figures) -> Worth:
        table = figures.crosstable
        return lambda results, theirs: (2 * theirs(table.scores) >= table.most_matches, results.scores)

    def summary(self, figures: Figures) -> str:
        return gettext_noop(
            "The matches against those who have at least half of the score on offer so far. "
            "A win counts 1 and a draw a half."
        )


HEAD_TO_HEAD = HeadToHead()
HEAD_TO_HEAD_OF_TWO = HeadToHeadOfTwo()
MATCHES_WON = MatchesWon()
SONNEBORN_BERGER = SonnebornBerger()
KOYA = Koya()
