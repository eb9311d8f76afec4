"""Who an advancement rule sends on, as the standings are."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from pairing import advancing
from rulebook import snapshot
from rulebook.advancing import phase_with_next_line, who_goes_on
from rulebook.config import Advancement
from rulebook.messages import Message
from scoring import Row, Standings
from tournaments.divisions.queries.plans import plan_in
from tournaments.models import Player, Tournament
from tournaments.standings.queries import computed
from tournaments.standings.queries.ranking import last_in_cut, ranked
from tournaments.standings.queries.ties import OpenTie

_ROWS_BESIDE_THE_LINE = 8


@dataclass(frozen=True)
class Cut:
    standings: Standings
    revision: int  # The play revision that it was computed from.
    staying: Sequence[Row]
    leaving: Sequence[Row]
    tie: OpenTie | None = None


def _current(tournament: Tournament) -> tuple[snapshot.Tournament, Standings, int] | None:
    """Return the snapshot, its stored standings and their revision, or None while those are stale."""
    stored = computed.standings(tournament)
    event = None if stored.stale else computed.snapshot_at(tournament, stored.revision)
    return (event, stored.value, stored.revision) if event and stored.value else None


def stored_cut(tournament: Tournament, rule: Advancement) -> Cut | None:
    """Return the cut that the stored standings give, or None while they are stale. It never waits."""
    if (current := _current(tournament)) is None:
        return None
    event, standings, revision = current
    return Cut(standings, revision, *advancing.split_field(event, standings, rule))


def near_the_line(tournament: Tournament, cut: Cut) -> dict[str, Any]:
    """Return what `phases/line.html` shows of a cut that has players on both sides."""
    lines, by_tiebreaker = [], False
    for name in dict.fromkeys(row.division for row in cut.standings.rows):
        above = [row for row in cut.staying if row.division == name][-_ROWS_BESIDE_THE_LINE:]
        below = [row for row in cut.leaving if row.division == name][:_ROWS_BESIDE_THE_LINE]
        if below:
            lines.append((name, *(ranked(tournament, cut.standings, rows) for rows in (above, below))))
        if above and below and not cut.standings.by_group:  # Then places decide, whatever the points.
            is_level = above[-1].points == below[0].points
            by_tiebreaker |= is_level and bool(cut.standings.separating(above[-1], below[0]))
    return {"cut": cut, "lines": lines, "by_tiebreaker": by_tiebreaker}


def passed_over(tournament: Tournament, after: int) -> list[Player]:
    """Return those whom the cut just made benched, but who would go on if it were made now."""
    if (current := _current(tournament)) is None:
        return []
    event, standings, _ = current
    rows = (standings.row_of[uid] for uid in advancing.passed_over(event, after, standings))
    return [entry.player for entry in ranked(tournament, standings, rows)]


def next_line(tournament: Tournament, standings: Standings) -> tuple[str | None, Message | None]:
    """Return the UID just above the next cut's line, if it has one, and its rule unless it is the top cut."""
    if phase := phase_with_next_line(tournament.config, standings.as_of):
        if phase.advancement is None or phase.has_advanced:
            return None, None  # Points start again, so these standings will not decide it.
        # A division that has played its rounds by then is spared.
        if (
            not standings.rows
            or plan_in(tournament).rounds_of(standings.rows[0].division or "") > phase.last_round
        ):
            event = computed.shared_snapshot(tournament)
            staying, leaving = advancing.split_field(event, standings, phase.advancement)
            return (staying[-1].uid if staying and leaving else None), who_goes_on(phase.advancement)
    return last_in_cut(tournament, standings), None
