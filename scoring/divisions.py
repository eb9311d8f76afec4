"""Standings by division. Points and tiebreakers rest on the whole event, and ranks count within each."""

from collections.abc import Mapping
from dataclasses import replace

from rulebook.snapshot import Tournament
from scoring.ending import ending_of
from scoring.standings import DivisionResult, Standings


def ranked_within(view: Tournament, everyone: Standings, as_of: int) -> Standings:
    """One division's standings, from its view and the Swiss standings of everyone as one field."""
    own = {player.uid for player in view.own_players}
    swiss_ranks = {uid: rank for rank, uid in enumerate(filter(own.__contains__, everyone.swiss_order), 1)}
    as_of = min(as_of, len(view.rounds))
    ending = ending_of(view, swiss_ranks, as_of)
    rows = (
        replace(row, rank=rank, swiss_rank=swiss_ranks[row.uid], division=view.division, overall=row.rank)
        for rank, row in enumerate(map(everyone.row_of.__getitem__, ending.order), 1)
    )
    return replace(
        everyone,
        as_of=as_of,
        rows=tuple(rows),
        notes=(*everyone.notes, *ending.notes),
        disqualified=tuple(replace(r, division=view.division) for r in everyone.disqualified if r.uid in own),
        workings={uid: workings for uid, workings in everyone.workings.items() if uid in own},
        has_winner=ending.has_winner,
    )


def side_by_side(parts: Mapping[str, Standings], as_of: int) -> Standings:
    """The event's standings, from each division's."""
    *_, last = parts.values()
    return replace(
        last,
        as_of=as_of,
        rows=tuple(row for part in parts.values() for row in part.rows),
        notes=tuple(note for note in last.notes if all(note in part.notes for part in parts.values())),
        estimate=any(part.estimate for part in parts.values()),
        disqualified=tuple(row for part in parts.values() for row in part.disqualified),
        workings={uid: workings for part in parts.values() for uid, workings in part.workings.items()},
        divisions={name: DivisionResult(p.as_of, p.has_winner, p.notes) for name, p in parts.items()},
    )
