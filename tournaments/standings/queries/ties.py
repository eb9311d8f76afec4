"""A full tie across a line that matters: a cut's, that of its byes, or the one under first place."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import pairing
import scoring
from pairing.advancing import split_field
from rulebook import snapshot
from rulebook.advancing import advancement_due
from rulebook.divisions import only
from tournaments.divisions.queries.plans import plan_in
from tournaments.models import Player, Tournament
from tournaments.standings.queries.computed import Computed, snapshot_at
from tournaments.standings.queries.ranking import ranked

FIRST_PLACE = 1


@dataclass(frozen=True)
class OpenTie:
    players: list[Player]  # As the standings list them.
    places: int  # How many of them are above the line.
    top: int  # How many players are above it in all.
    revision: int  # The play revision that it holds for.
    is_for_byes: bool = False  # The cut to `top` is clear, and the line is the one under its byes.
    division: str = ""  # Whose line it is, where the event has divisions.

    @property
    def uids(self) -> list[str]:
        return [player.uid for player in self.players]

    @property
    def is_for_first(self) -> bool:
        return self.top == FIRST_PLACE

    @property
    def favoured(self) -> list[Player]:
        """Those who are above the line for as long as nobody settles it."""
        return self.players[: self.places]


def open_tie(tournament: Tournament, standings: scoring.Standings, top: int, revision: int) -> OpenTie | None:
    """Return the unsettled tie across the line under `top`, in the standings of the latest Swiss round.

    A player who has left can win the event, but takes no place in a cut.
    """
    if not top:
        return None
    gone = set(tournament.players.exclude(status=Player.Status.ACTIVE).values_list("uid", flat=True))
    contenders = [row for row in standings.rows if top == FIRST_PLACE or row.uid not in gone]
    tie = scoring.open_tie(standings, contenders, top, tournament.ties)
    return (
        OpenTie(
            _players(tournament, standings, tie), tie.places, top, revision, division=_division_of(standings)
        )
        if tie
        else None
    )


def _division_of(standings: scoring.Standings) -> str:
    return standings.rows[0].division or ""


def next_tie(tournament: Tournament, standings: scoring.Standings, top: int, revision: int) -> OpenTie | None:
    """Return the tie across that line or, if the top cut's is clear, a tie for the playoff's byes.

    With divisions it is the first tie in any of them, and the event's line stands for each one's own.
    """
    if standings.divisions:
        return first_tie(tournament, standings, _lines(tournament, standings, top, revision), revision)
    if tie := open_tie(tournament, standings, top, revision):
        return tie
    is_cut = top and standings.rows and top == plan_in(tournament).cut_of(_division_of(standings))
    is_playoff_next = (
        is_cut and tournament.ruleset and not advancement_due(tournament.config, standings.as_of)
    )
    event = snapshot_at(tournament, revision) if is_playoff_next else None
    return (
        _tie_for_byes(tournament, only(event, _division_of(standings)), standings, revision)
        if event
        else None
    )


def first_tie(
    tournament: Tournament, standings: scoring.Standings, lines: Mapping[str, int], revision: int
) -> OpenTie | None:
    """Return the first tie across these lines, which go by division. One in the playoff has none."""
    swiss = tournament.rounds.published().scoring().count()
    parts = ((standings.of_division(name), top) for name, top in lines.items() if name in standings.divisions)
    ties = (next_tie(tournament, own, top, revision) for own, top in parts if own.rows and own.as_of <= swiss)
    return next(filter(None, ties), None)


def lines_under(staying: Iterable[scoring.Row]) -> Counter[str]:
    return Counter(row.division or "" for row in staying)


def _lines(
    tournament: Tournament, standings: scoring.Standings, top: int, revision: int
) -> Mapping[str, int]:
    plan, rule = plan_in(tournament), advancement_due(tournament.config, standings.as_of)
    if rule and top > FIRST_PLACE and (event := snapshot_at(tournament, revision)):
        return lines_under(split_field(event, standings, rule)[0])
    if top and top == plan.overall.top_cut:
        return {name: plan.cut_of(name) or FIRST_PLACE for name in standings.divisions}
    return dict.fromkeys(standings.divisions, top)


def _tie_for_byes(
    tournament: Tournament, event: snapshot.Tournament, standings: scoring.Standings, revision: int
) -> OpenTie | None:
    course = pairing.course_of(event, standings)
    if not (byes := course.opening_byes):
        return None
    tie = scoring.open_tie(standings, [standings.row_of[uid] for uid in course.seeds], byes, tournament.ties)
    if tie is None:
        return None
    players = _players(tournament, standings, tie)
    return OpenTie(players, tie.places, event.config.top_cut, revision, True, event.division)


def _players(tournament: Tournament, standings: scoring.Standings, tie: scoring.Tie) -> list[Player]:
    return [entry.player for entry in ranked(tournament, standings, (standings.row_of[u] for u in tie.uids))]


def stored_tie(tournament: Tournament, stored: Computed[scoring.Standings], top: int) -> OpenTie | None:
    """Return `next_tie` from the stored standings, or None while they are stale. It never waits."""
    return (
        next_tie(tournament, stored.value, top, stored.revision)
        if stored.value and not stored.stale
        else None
    )
