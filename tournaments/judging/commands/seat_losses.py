"""Where teams play seat against seat, a member's match loss costs their own seat, and the team plays on."""

from collections.abc import Sequence

from rulebook.messages import gettext_noop
from rulebook.snapshot import Game
from tournaments.core.editing import Edit
from tournaments.core.errors import ConflictError
from tournaments.judging.commands.penalty_record import put_on_record
from tournaments.models import Penalty, Pod, Round
from tournaments.results.commands.writing import close_reports, write_result
from tournaments.results.queries.games import Games
from tournaments.results.queries.tables import Table, load_table
from tournaments.rounds.queries.progress import is_in_play, pods_seating


def costs_a_seat(edit: Edit, penalty: Penalty) -> bool:
    ruleset = edit.tournament.ruleset
    return penalty.kind == Penalty.Kind.LOSS and bool(penalty.member_uid and ruleset and ruleset.seat_ruleset)


def lose_seat(edit: Edit, penalty: Penalty, round_: Round) -> None:
    match = _match_of(edit, penalty, round_)
    if match and match.games and len(match.playing) == len(match.seats):
        raise ConflictError(
            "table_finished",
            gettext_noop("Seat %(seat)s has a result. Clear it first if it should not stand."),
            seat=match.letter,
        )
    put_on_record(edit, [penalty])
    settle_seats(edit, round_, [penalty])


def settle_seats(edit: Edit, round_: Round, penalties: Sequence[Penalty]) -> None:
    """Give or take back walkovers at the seats of these penalties, while their tables are in play."""
    for penalty in penalties:
        match = _match_of(edit, penalty, round_) if penalty.round_number == round_.number else None
        if match and not match.has_team_result and is_in_play(edit.tournament, match.pod):
            games = match.of_seat(_walkover(match))
            write_result(edit, match, games, Pod.Source.STAFF if games else "")
            close_reports(edit, match.reports)


def _match_of(edit: Edit, penalty: Penalty, round_: Round) -> Table | None:
    pod = pods_seating(round_, [penalty.player]).first()
    match = load_table(edit.tournament.config, pod).seen_by(penalty.member) if pod else None
    return match if match and match.team_seat else None


def _walkover(match: Table) -> Games:
    """A seat that both players lose counts for neither team, as a draw does. A playoff leaves it open."""
    if len(match.playing) == 1:
        return match.ruleset.walkover(match.match, *match.playing)
    return () if match.playing or match.match.playoff else [Game(tuple(match.players))]
