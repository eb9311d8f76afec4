"""A round robin's tiebreakers. Each adds up what a player's matches are worth to it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from rulebook.messages import Message, gettext_noop
from scoring.explanation import (
    OPPONENT,
    RESULT,
    ROUND,
    VALUE_USED,
    Cell,
    PlayerRef,
    Section,
    outcome_label,
    section,
)
from scoring.round_robin.crosstable import Crosstable, Result
from scoring.standings import Column, Row

_THEIR_SCORE = gettext_noop("Their score")


@dataclass(frozen=True, slots=True)
class Tiebreaker:
    column: Column  # Its key, its labels and its direction.
    summary: str
    worth: Callable[[Crosstable, str, Result], float | None]  # Of one match. None if it does not count.
    shows_scores: bool = False  # Whether its explanation needs the opponents' scores.

    def value(self, table: Crosstable, uid: str) -> float:
        return sum(self.worth(table, uid, result) or 0 for result in table.results.get(uid, ()))

    def section(self, table: Crosstable, row: Row) -> Section:
        headers = (ROUND, OPPONENT, RESULT, *[_THEIR_SCORE] * self.shows_scores, VALUE_USED)
        return section(self.column, row, Message(self.summary), headers, self._lines(table, row.uid))

    def _lines(self, table: Crosstable, uid: str) -> Iterator[tuple[Cell, ...]]:
        for result in table.results.get(uid, ()):
            if (worth := self.worth(table, uid, result)) is not None:
                yield (
                    str(result.number),
                    PlayerRef(result.opponent) if result.opponent else "",
                    outcome_label(result.outcome),
                    *[f"{table.opponents_score(result):g}"] * self.shows_scores,
                    self.column.format(worth),
                )


def _against_equals(table: Crosstable, uid: str, result: Result) -> float | None:
    return result.score if table.points.get(result.opponent or "") == table.points[uid] else None


def _if_won(table: Crosstable, uid: str, result: Result) -> float | None:
    return 1 if result.score == 1 else None


def _share_of_opponent(table: Crosstable, uid: str, result: Result) -> float | None:
    return result.score * table.opponents_score(result)


def _against_upper_half(table: Crosstable, uid: str, result: Result) -> float | None:
    return result.score if 2 * table.opponents_score(result) >= table.most_matches else None


HEAD_TO_HEAD = Tiebreaker(
    Column(
        "head_to_head", gettext_noop("H2H"), gettext_noop("Head-to-head"), 1, exported=True, within_group=True
    ),
    gettext_noop("The matches against those on the same points. A win counts 1 and a draw a half."),
    _against_equals,
)
MATCHES_WON = Tiebreaker(
    Column("matches_won", gettext_noop("Wins"), gettext_noop("Matches won"), exported=True),
    gettext_noop("A bye counts as a win, since it stands for a match that the opponent did not play."),
    _if_won,
)
SONNEBORN_BERGER = Tiebreaker(
    Column("sonneborn_berger", gettext_noop("SB"), gettext_noop("Sonneborn-Berger"), 2, exported=True),
    gettext_noop(
        "The score of each opponent beaten, and half that of each drawn with. "
        "A score is 1 for each win and a half for each draw."
    ),
    _share_of_opponent,
    shows_scores=True,
)
KOYA = Tiebreaker(
    Column("koya", gettext_noop("Koya"), gettext_noop("Koya score"), 1, exported=True),
    gettext_noop(
        "The matches against those who have at least half of the score on offer so far. "
        "A win counts 1 and a draw a half."
    ),
    _against_upper_half,
    shows_scores=True,
)

TIEBREAKERS = {each.column.key: each for each in (HEAD_TO_HEAD, MATCHES_WON, SONNEBORN_BERGER, KOYA)}
