"""From events' results to a season's table."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal, localcontext
from itertools import groupby
from operator import itemgetter

from rulebook.messages import Message, gettext_noop
from rulebook.params import Values
from scoring.seasons.points import EXACT, as_decimal, in_full, shown
from scoring.seasons.results import EventResults
from scoring.seasons.rows import EventScore, Part, SeasonRow, Source
from scoring.seasons.rules import Achievement, Adjustment, season_rules
from scoring.seasons.scores import Scorer


@dataclass(slots=True)
class _Tally:
    scores: list[EventScore] = field(default_factory=list)
    extras: list[Part] = field(default_factory=list)
    events_won: int = 0


def season_table(
    rules: Values,
    events: Iterable[EventResults],
    achievements: Iterable[Achievement] = (),
    adjustments: Iterable[Adjustment] = (),
    divisions: Mapping[str, str] | None = None,
) -> list[SeasonRow]:
    """A row for everyone with a place or an adjustment, in rank order. Level rows are in order of person.

    Those who have one of `divisions`, by person, are ranked within it too.
    """
    rules = season_rules(rules)
    held = sorted((event for event in events if event.placements), key=lambda event: (event.date, event.key))
    with localcontext(EXACT):
        tallies = _tallies(Scorer(rules, achievements), held)
        if bonus := as_decimal(rules["perfect_attendance_points"]):
            for tally in tallies.values():
                if len(tally.scores) == len(held):
                    tally.extras.append(Source.PERFECT.part(bonus))
        for each in adjustments:
            tallies[each.person].extras.append(Source.ADJUSTED.part(each.points, reason=each.reason))
        table = _ranked([_unranked_row(person, tallies[person], rules) for person in sorted(tallies)])
        return _with_divisions(table, divisions or {})


def why_ahead(upper: SeasonRow, lower: SeasonRow) -> Message:
    """What separates two rows, with the upper one's figure first."""
    if upper.total != lower.total:
        template = gettext_noop("More points: %(upper)s against %(lower)s.")
        return _comparison(template, upper.total, lower.total)
    if upper.events_won != lower.events_won:
        template = gettext_noop("Level on points, with more events won: %(upper)s against %(lower)s.")
        return Message(template, {"upper": upper.events_won, "lower": lower.events_won})
    length = max(len(upper.scores), len(lower.scores))
    for first, second in zip(_best_first(upper, length), _best_first(lower, length), strict=True):
        if first != second:
            template = gettext_noop(
                "Level on points and events won. From the best score down, "
                "the first that differs is %(upper)s against %(lower)s."
            )
            return _comparison(template, first, second)
    return Message(gettext_noop("Level on points, events won and every score."))


def _comparison(template: str, upper: Decimal, lower: Decimal) -> Message:
    written = in_full if shown(upper) == shown(lower) else shown
    return Message(template, {"upper": written(upper), "lower": written(lower)})


def _best_first(row: SeasonRow, length: int) -> list[Decimal]:
    missed = [Decimal(0)] * (length - len(row.scores))
    return sorted([*(each.score for each in row.scores), *missed], reverse=True)


def _tallies(scorer: Scorer, events: Sequence[EventResults]) -> defaultdict[str, _Tally]:
    tallies: defaultdict[str, _Tally] = defaultdict(_Tally)
    for event in events:
        field_sizes = event.field_sizes()
        for person, placement in event.best_placements().items():
            if not placement.place:
                continue  # The disqualified add to the attendance, and take nothing from the event.
            parts = scorer.parts(placement, field_sizes[placement.division])
            score = sum((part.points for part in parts), Decimal(0)) * event.weight
            tally = tallies[person]
            tally.scores.append(EventScore(event.key, placement.place, score, True, event.weight, parts))
            tally.events_won += event.is_win(placement)
    return tallies


def _unranked_row(person: str, tally: _Tally, rules: Values) -> SeasonRow:
    scores = _with_best_counted(tally.scores, rules["best"])
    counted = (each.score for each in scores if each.counted)
    return SeasonRow(
        person=person,
        rank=0,
        level=False,
        qualified=len(scores) >= rules["minimum_events"],
        total=sum((*counted, *(part.points for part in tally.extras)), Decimal(0)),
        events=len(scores),
        events_won=tally.events_won,
        scores=scores,
        extras=tuple(tally.extras),
    )


def _with_best_counted(scores: Sequence[EventScore], best: int) -> tuple[EventScore, ...]:
    """Of two equal scores, the earlier one counts."""
    if not 0 < best < len(scores):
        return tuple(scores)
    kept = set(sorted(range(len(scores)), key=lambda index: -scores[index].score)[:best])
    return tuple(each if index in kept else replace(each, counted=False) for index, each in enumerate(scores))


def _merit(row: SeasonRow) -> tuple[Decimal, int, list[Decimal], int, list[Decimal]]:
    """Higher is better. It orders as `_best_first` does, without a zero for every event missed."""
    scores = _best_first(row, len(row.scores))
    gains, losses = [score for score in scores if score > 0], [score for score in scores if score < 0]
    return row.total, row.events_won, gains, -len(losses), losses


def _ranked(rows: Sequence[SeasonRow]) -> list[SeasonRow]:
    by_merit = sorted(((_merit(row), row) for row in rows), key=itemgetter(0), reverse=True)
    table: list[SeasonRow] = []
    for _, group in groupby(by_merit, key=itemgetter(0)):
        level = [row for _, row in group]
        table += [replace(row, rank=len(table) + 1, level=len(level) > 1) for row in level]
    return table


def _with_divisions(table: Sequence[SeasonRow], divisions: Mapping[str, str]) -> list[SeasonRow]:
    rows = {row.person: row for row in table}
    for name in set(divisions.values()):
        for own in _ranked([row for row in table if divisions.get(row.person) == name]):
            rows[own.person] = replace(
                rows[own.person], division=name, division_rank=own.rank, division_level=own.level
            )
    return list(rows.values())
