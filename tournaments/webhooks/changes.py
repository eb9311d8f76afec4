"""What a change did to rounds and tables, read off the rows that it touched.

So no command has to announce anything, and an undo, a repair or a restore is told like any other change.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from tournaments.core.loading import GAME_COLUMNS
from tournaments.models import Mark, Seat

Step = Mapping[str, Any]
Values = Mapping[str, Any]

_SEATING = ("pod_id", "player_id", "number")


@dataclass(frozen=True)
class Effects:
    published: set[int]  # Round ids.
    withdrawn: set[int]  # Round ids.
    reseated: set[int]  # Pod ids.
    marked: set[tuple[int, int]]  # Round and player ids, for a bye, a forfeit or a round sat out.
    forfeited: set[tuple[int, int]]  # Those of them whose forfeit came or went.
    decided: set[int]  # Ids of pods whose result came, changed or went.
    removed_rounds: dict[int, Values]
    removed_pods: dict[int, Values]


def effects_of(steps: Sequence[Step]) -> Effects:
    """Return what the steps did, in at most two queries.

    A row that was removed and put back as it was does not count.
    """
    sides: dict[str, dict[int, tuple[Values, Values]]] = defaultdict(dict)
    for step in steps:
        before, after = sides[step["model"]].get(step["pk"], (None, None))
        sides[step["model"]][step["pk"]] = _joined(before, after, step)
    _fill_in_columns(sides["seat"], Seat)
    _fill_in_columns(sides["mark"], Mark)

    def differing(model: str, *columns: str) -> set[tuple[Any, ...]]:
        before, after = (set(_column_values(sides[model], side, columns)) for side in (0, 1))
        return before ^ after

    public = {pk: [side.get("draft") is False for side in pair] for pk, pair in sides["round"].items()}
    outcomes = differing("seat", "pod_id", "number", "outcome")
    games = differing("game", "pod_id", "number", *GAME_COLUMNS)
    restated = {pk for pk, (a, b) in sides["pod"].items() if a and b and a.get("points") != b.get("points")}
    marks = differing("mark", "round_id", "player_id", "kind")
    return Effects(
        published={pk for pk, (was, now) in public.items() if now and not was},
        withdrawn={pk for pk, (was, now) in public.items() if was and not now},
        reseated={fact[0] for fact in differing("seat", *_SEATING)}
        | {pk for pk, (before, after) in sides["pod"].items() if before.get("table") != after.get("table")},
        marked={(round_id, player_id) for round_id, player_id, kind in marks if kind in Mark.PLACES},
        forfeited={(round_id, player) for round_id, player, kind in marks if kind == Mark.Kind.GAME_LOSS},
        decided=restated
        | {fact[0] for fact in games}
        | {pk for pk, _, how in outcomes if how != Seat.Outcome.PENDING},
        removed_rounds={pk: before for pk, (before, after) in sides["round"].items() if before and not after},
        removed_pods={pk: before for pk, (before, after) in sides["pod"].items() if before and not after},
    )


def _joined(before: Values | None, after: Values | None, step: Step) -> tuple[Values, Values]:
    """Return a row's first and last values, with one more step. A side is empty where there was no row."""
    first = (step["before"] or {}) if before is None else before and {**(step["before"] or {}), **before}
    return first, {} if step["after"] is None else {**(after or {}), **step["after"]}


def _fill_in_columns(rows: dict[int, tuple[Values, Values]], model: type[Seat] | type[Mark]) -> None:
    """Fill in the rows' other columns, since an update notes only those that it changed."""
    partial = [pk for pk, (_, after) in rows.items() if after and "id" not in after]
    for values in model.objects.filter(pk__in=partial).values():
        before, after = rows[values["id"]]
        rows[values["id"]] = ({**values, **before}, {**values, **after})


def _column_values(
    rows: Mapping[int, tuple[Values, Values]], side: int, columns: Sequence[str]
) -> Iterator[tuple[Any, ...]]:
    """Yield these columns of each row as a tuple. JSON columns are given as text, so that it is hashable."""
    for pair in rows.values():
        if "id" in pair[side]:
            values = (pair[side][column] for column in columns)
            yield tuple(repr(value) if isinstance(value, list | dict) else value for value in values)
