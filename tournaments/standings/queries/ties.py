"""A full tie across a line that matters: a cut's, that of its byes, or the one under first place."""

from dataclasses import dataclass

import pairing
import scoring
from rulebook import snapshot
from rulebook.advancing import advancement_due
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
    return OpenTie(_players(tournament, standings, tie), tie.places, top, revision) if tie else None


def next_tie(tournament: Tournament, standings: scoring.Standings, top: int, revision: int) -> OpenTie | None:
    """Return the tie across that line or, if the top cut's is clear, a tie for the playoff's byes."""
    if tie := open_tie(tournament, standings, top, revision):
        return tie
    is_cut = top and top == tournament.config.top_cut and tournament.ruleset
    is_playoff_next = is_cut and not advancement_due(tournament.config, standings.as_of)
    event = snapshot_at(tournament, revision) if is_playoff_next else None
    return _tie_for_byes(tournament, event, standings, revision) if event else None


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
    return OpenTie(players, tie.places, tournament.config.top_cut, revision, is_for_byes=True)


def _players(tournament: Tournament, standings: scoring.Standings, tie: scoring.Tie) -> list[Player]:
    return [entry.player for entry in ranked(tournament, standings, (standings.row_of[u] for u in tie.uids))]


def stored_tie(tournament: Tournament, stored: Computed[scoring.Standings], top: int) -> OpenTie | None:
    """Return `next_tie` from the stored standings, or None while they are stale. It never waits."""
    return (
        next_tie(tournament, stored.value, top, stored.revision)
        if stored.value and not stored.stale
        else None
    )
