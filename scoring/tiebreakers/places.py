"""Tiebreakers from how a player finished at each table: their places and their scores."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from rulebook.messages import Message, gettext_noop
from rulebook.rulesets import RULESETS
from rulebook.snapshot import Outcome
from rulebook.tallies import Tally
from scoring.explanation import RESULT, ROUND, VALUE_USED, Section, result_of, section
from scoring.sheets import Array, Sheet, add_up, tallies_of
from scoring.standings import Column, Row
from scoring.swiss import Entry, Swiss
from scoring.tiebreakers.base import PODS, Figures, Tiebreaker


class Finish(NamedTuple):
    """One player's `SeatFigures` in one round."""

    place: int
    sharing: int
    score: int
    has_score: bool


def finish_of(swiss: Swiss, uid: str, entry: Entry) -> Finish | None:
    """None for a round that the player did not play to a result."""
    if entry.pod is None or not entry.pod.result or entry.forfeited or entry.outcome is Outcome.BYE:
        return None
    forfeits = swiss.rounds[entry.number - swiss.skipped - 1].forfeits
    return Finish(*tallies_of(entry.pod, forfeits)[entry.pod.players.index(uid)])


def finish_in_words(swiss: Swiss, uid: str, entry: Entry) -> Message:
    if entry.pod is None or (finish := finish_of(swiss, uid, entry)) is None:
        return result_of(entry)
    values = {
        "place": finish.place,
        "last": finish.place + finish.sharing - 1,
        "seats": len(entry.pod.players),
    }
    if finish.sharing > 1:
        return Message(gettext_noop("Shared places %(place)s to %(last)s of %(seats)s"), values)
    return Message(gettext_noop("Place %(place)s of %(seats)s"), values)


def _needs_scores(swiss: Swiss) -> bool:
    """Whether a result with no scores places nobody, as in a game whose tables must report them."""
    ruleset = RULESETS.get(swiss.config.ruleset)
    tally = ruleset.tally(swiss.config) if ruleset else None
    return tally is not None and tally.required and not tally.of_places


@dataclass(eq=False)
class TimesInPlace(Tiebreaker):
    column: Column
    description: str
    place: int
    pod_sizes: tuple[int, ...] = PODS
    settings: tuple[str, ...] = ()
    reach = 0

    def suits(self, tally: Tally | None) -> bool:
        return self.place == 1 or tally is not None

    def values(self, figures: Figures) -> Array:
        least = _needs_scores(figures.swiss)
        tallies = (sheet.tally for sheet in figures.sheets)
        return add_up((tally.place == self.place) & (tally.has_score >= least) for tally in tallies)

    def section(self, figures: Figures, row: Row) -> Section:
        swiss, uid = figures.swiss, row.uid
        lines = (
            (str(entry.number), finish_in_words(swiss, uid, entry), "1")
            for entry in figures.entries(uid)
            if (finish := finish_of(swiss, uid, entry)) and finish.place == self.place
            if finish.has_score or not _needs_scores(swiss)
        )
        summary = gettext_noop("Players who finish level each count the better place. A bye has no place.")
        return section(self.column, row, Message(summary), (ROUND, RESULT, VALUE_USED), lines)


@dataclass(eq=False)
class TotalScore(Tiebreaker):
    column: Column
    description: str
    pod_sizes: tuple[int, ...] = PODS
    settings: tuple[str, ...] = ()
    reach: int | None = 0

    def suits(self, tally: Tally | None) -> bool:
        return tally is not None and not tally.of_places and tally.lowest_wins == self.column.lower_is_better

    def values(self, figures: Figures) -> Array:
        return add_up(sheet.tally.score.astype(np.int64) for sheet in figures.sheets)

    def section(self, figures: Figures, row: Row) -> Section:
        swiss, uid = figures.swiss, row.uid
        lines = (
            (str(entry.number), finish_in_words(swiss, uid, entry), str(finish.score))
            for entry in figures.entries(uid)
            if (finish := finish_of(swiss, uid, entry)) and finish.has_score
        )
        summary = gettext_noop("The sum of the player's scores. A round without one adds nothing.")
        return section(self.column, row, Message(summary), (ROUND, RESULT, VALUE_USED), lines)


def _score_or_highest(sheet: Sheet) -> Array:
    score, has_score = sheet.tally.score.astype(np.int64), sheet.tally.has_score > 0
    highest = np.where(has_score, score, score.min()).max(axis=0) * has_score.any(axis=0)
    return np.where(has_score, score, highest)


class LowTotalScore(TotalScore):
    """Nothing would be the best score here, so a round without one counts as that round's worst."""

    def values(self, figures: Figures) -> Array:
        return add_up(map(_score_or_highest, figures.sheets))

    def section(self, figures: Figures, row: Row) -> Section:
        swiss, uid = figures.swiss, row.uid
        results = {entry.number: finish_in_words(swiss, uid, entry) for entry in figures.entries(uid)}
        lines = (
            (str(number), results.get(number, ""), str(figures.at(_score_or_highest(sheet), uid)))
            for number, sheet in enumerate(figures.sheets, swiss.skipped + 1)
        )
        summary = gettext_noop(
            "The sum of the player's scores. A round without one counts as that round's highest score."
        )
        return section(self.column, row, Message(summary), (ROUND, RESULT, VALUE_USED), lines)


FIRST_PLACES = TimesInPlace(
    Column("first_places", gettext_noop("1st"), gettext_noop("First places"), exported=True),
    gettext_noop("How often the player finished first at their table, alone or level."),
    place=1,
)
SECOND_PLACES = TimesInPlace(
    Column("second_places", gettext_noop("2nd"), gettext_noop("Second places"), exported=True),
    gettext_noop("How often the player finished second at their table, alone or level."),
    place=2,
)
THIRD_PLACES = TimesInPlace(
    Column("third_places", gettext_noop("3rd"), gettext_noop("Third places"), exported=True),
    gettext_noop("How often the player finished third at their table, alone or level."),
    place=3,
)
TOTAL_SCORE = TotalScore(
    Column("total_score", gettext_noop("Score"), gettext_noop("Total score"), exported=True),
    gettext_noop("The sum of the player's scores, where tables report them. Higher ranks higher."),
)
LOW_TOTAL_SCORE = LowTotalScore(
    Column(
        "low_total_score",
        gettext_noop("Score"),
        gettext_noop("Total score, lowest first"),
        lower_is_better=True,
        exported=True,
    ),
    gettext_noop("The sum of the player's scores, for a game in which the lowest wins."),
    reach=None,
)
