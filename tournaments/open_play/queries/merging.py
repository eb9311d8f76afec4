"""When two entries of an open night can be merged."""

from rulebook.messages import gettext_noop
from tournaments.core.errors import ConflictError
from tournaments.core.lookups import current_round
from tournaments.models import Player, Round, Tournament
from tournaments.open_play.queries.pods import running_pods


def refuse_if_both_playing(keep: Player, duplicate: Player) -> None:
    """An entry at a table must have the person's latest game."""
    if not keep.tournament.has_open_play:
        return
    running = running_pods(current_round(keep.tournament))
    for own, other in ((keep, duplicate), (duplicate, keep)):
        for pod in running.filter(seats__player=own):
            if other.seats.filter(round__number__gt=pod.round.number).exists():
                template = gettext_noop(
                    "Table %(table)s is still playing, and the other entry has had a game since it began. "
                    "Enter its result or change that pod, and then merge."
                )
                raise ConflictError("both_played", template, table=pod.table)


def refuse_if_games_cannot_move(tournament: Tournament, round_: Round) -> None:
    """Games move to later rounds only when none is being played, since results are sent to a round."""
    latest = current_round(tournament)
    if latest and latest.number not in round_.numbers_alongside:
        template = gettext_noop(
            "Both entries had games in open play. Take back the rounds that follow it, and then merge."
        )
        raise ConflictError("both_played", template)
    if tournament.queue_open or running_pods(latest).exists():
        template = gettext_noop(
            "Both entries have had games. Drop one of them for now, and merge them once the queue is "
            "closed and every game is over."
        )
        raise ConflictError("both_played", template)
