"""A cut between Swiss rounds: those below the line keep their standing and are no longer paired."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Max, QuerySet

from rulebook.limits import MAX_PLAYERS
from rulebook.messages import Message, RuleError, gettext_noop
from scoring import Row, Standings
from tournaments.core.access import Right, require
from tournaments.core.actions import Action
from tournaments.core.editing import editing, refuse_if_shut
from tournaments.core.errors import ConflictError
from tournaments.core.limits import check_range
from tournaments.core.loading import load_snapshot
from tournaments.core.lookups import current_round, find_players
from tournaments.models import Account, Player, Reservation, Tournament
from tournaments.registration.commands.waitlist import refuse_if_drafted
from tournaments.rounds.commands.rounds import refuse_if_outstanding
from tournaments.standings.queries.computed import exact_standings
from tournaments.standings.queries.ties import OpenTie, open_tie

_POINT_DECIMALS = 9  # As the standings compare wagers.


@dataclass(frozen=True)
class Line:
    """Who stays: those with at least `points`, and the `top` so many. Either may be left out."""

    points: float | None = None
    top: int | None = None
    keep_ties: bool = False  # Also those level on points with the last of the `top`.

    def count_above(self, rows: Sequence[Row]) -> int:
        points = [round(row.points, _POINT_DECIMALS) for row in rows]
        leaders = points[: self.top or 0]
        floors = [] if self.points is None else [self.points]
        floors += leaders[-1:] if self.keep_ties else []
        return max([len(leaders), *(sum(own >= floor for own in points) for floor in floors)])


@dataclass(frozen=True)
class Cut:
    standings: Standings
    revision: int  # The play revision that it was computed from.
    staying: Sequence[Row]
    leaving: Sequence[Row]
    tie: OpenTie | None = None


def refuse_if_no_time_to_cut(tournament: Tournament) -> None:
    refuse_if_shut(tournament)
    last = current_round(tournament)
    if last is None or last.unfilled or last.format.knocks_out or last.number >= tournament.config.n_rounds:
        raise ConflictError(
            "not_between_rounds",
            gettext_noop("This cut is made after one Swiss round is over and while another is planned."),
        )
    refuse_if_outstanding(last)
    refuse_if_drafted(tournament)


def preview_cut(tournament: Tournament, line: Line) -> Cut:
    """Return who would stay and leave, from fresh standings.

    Players who have left take no place above the line.
    """
    check_range("top", line.top, 1, MAX_PLAYERS)
    if line.points is None and line.top is None:
        raise RuleError("no_line", gettext_noop("Give the points needed, or how many players stay."))
    loaded = load_snapshot(tournament.pk)
    refuse_if_no_time_to_cut(tournament)
    standings = exact_standings(loaded, tournament, len(loaded.event.rounds))
    active = {player.uid for player in loaded.event.active_players}
    rows = [row for row in standings.rows if row.uid in active]
    staying = line.count_above(rows)
    if staying == len(rows):
        raise RuleError("nobody_cut", gettext_noop("Everyone is above that line. Set it higher."))
    if staying < min(loaded.event.config.pod_sizes):
        raise RuleError(
            "too_few_left", gettext_noop("Too few would stay to fill a table. Set the line lower.")
        )
    tie = open_tie(tournament, standings, staying, loaded.play_revision)
    return Cut(standings, loaded.play_revision, rows[:staying], rows[staying:], tie)


def make_cut(actor: Account, tournament: Tournament, line: Line, revision: int | None = None) -> Cut:
    """Bench the players below the line. With `revision`, only the cut that the actor previewed is made."""
    require(actor, tournament, Right.RUN)
    cut = preview_cut(tournament, line)  # Outside the lock, since standings can take a while.
    with editing(actor, tournament, Right.RUN) as edit:
        if edit.tournament.play_revision != cut.revision or revision not in (None, cut.revision):
            raise ConflictError(
                "cut_outdated", gettext_noop("Results or players have changed. Look at the cut again.")
            )
        refuse_if_no_time_to_cut(edit.tournament)
        players = find_players(edit.tournament, [row.uid for row in cut.leaving])
        number = cut.standings.as_of
        edit.remove(Reservation.objects.filter(player__in=players))
        for player in players:
            edit.update(player, status=Player.Status.BENCHED.value, cut_after=number)
        template = gettext_noop("Cut the field from %(before)s players to %(after)s.")
        message = Message(template, {"before": len(cut.staying) + len(players), "after": len(cut.staying)})
        edit.record(Action.DAY_TWO_CUT, message, players=players, round_number=number)
    return cut


def last_cut_players(tournament: Tournament) -> QuerySet[Player]:
    """Return the players whom the latest cut benched, and whose status nobody has changed since."""
    benched = tournament.players.filter(status=Player.Status.BENCHED, cut_after__isnull=False)
    return benched.filter(cut_after=benched.aggregate(last=Max("cut_after", default=0))["last"])


def undo_cut(actor: Account, tournament: Tournament) -> list[Player]:
    """Bring back the players whom the latest cut benched.

    Rounds published meanwhile count as not played for them.
    """
    with editing(actor, tournament, Right.RUN) as edit:
        refuse_if_shut(edit.tournament)
        if (last := current_round(edit.tournament)) and last.format.knocks_out:
            raise ConflictError("playoff_begun", gettext_noop("The playoff has begun. Take it back first."))
        players = list(last_cut_players(edit.tournament))
        if not players:
            raise ConflictError("no_cut", gettext_noop("There is no cut to take back."))
        number = players[0].cut_after
        for player in players:
            edit.update(player, status=Player.Status.ACTIVE.value, cut_after=None)
        message = Message(gettext_noop("Took back the cut after round %(number)s."), {"number": number})
        edit.record(Action.UNDO_DAY_TWO_CUT, message, players=players, round_number=number)
    return players
