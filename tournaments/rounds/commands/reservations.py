"""What staff fix by hand for the round that is paired next."""

from collections.abc import Sequence

from django.db.models import Max

from rulebook.messages import Message, RuleError, gettext_noop
from tournaments.core.access import Right
from tournaments.core.actions import Action
from tournaments.core.editing import Edit, editing, refuse_if_shut
from tournaments.core.limits import check_choice
from tournaments.core.lookups import find_chosen, next_round_number
from tournaments.core.text import listed
from tournaments.divisions.queries.plans import overall_config
from tournaments.divisions.queries.tables import refuse_if_apart
from tournaments.judging.commands.penalty_record import record_places, with_struck
from tournaments.models import Account, Player, Reservation, Tournament
from tournaments.open_play.queries.night import is_open_play_next
from tournaments.rounds.commands.stale_rounds import refuse_if_round_changed
from tournaments.rounds.queries.progress import no_rounds
from tournaments.rounds.queries.reservations import arrangement_of as arrangement_of
from tournaments.rounds.queries.reservations import reservations_in as reservations_in

Kind = Reservation.Kind

_MESSAGES = {
    Kind.BYE: gettext_noop("Gave %(names)s a bye in the next round."),
    Kind.GAME_LOSS: gettext_noop("Gave %(names)s a match loss in the next round."),
    Kind.SITTING_OUT: gettext_noop("Had %(names)s sit out the next round."),
    Kind.SEAT: gettext_noop("Seated %(names)s together for the next round."),
    None: gettext_noop("Left %(names)s to be paired as usual."),
}


def set_reservation(edit: Edit, players: Sequence[Player], kind: Reservation.Kind | None) -> None:
    edit.remove(Reservation.objects.filter(player__in=players))
    if kind:
        last_group = reservations_in(edit.tournament).aggregate(last=Max("group", default=0))["last"]
        group = last_group + 1 if kind == Kind.SEAT else 0
        edit.add([Reservation(player=player, kind=kind, group=group) for player in players])


def reserve(
    actor: Account,
    tournament: Tournament,
    uids: Sequence[str],
    kind: Reservation.Kind | None,
    *,
    seen_round: int | None = None,
) -> list[Player]:
    """Fix these players' places in the next round, and return those whose match loss this took back.

    `SEAT` puts them at one table, and the rest are paired around them. None frees them.
    """
    check_choice("kind", kind, _MESSAGES)
    with editing(actor, tournament, Right.RUN) as edit:
        refuse_if_shut(edit.tournament)
        refuse_if_round_changed(edit.tournament, seen_round)
        if kind and edit.tournament.has_open_play and is_open_play_next(edit.tournament):
            raise no_rounds()
        players = find_chosen(edit.tournament, uids)
        if absent := [player for player in players if not player.is_active]:
            raise RuleError("not_active", gettext_noop("Not being paired: %(names)s."), names=listed(absent))
        largest = max(edit.tournament.config.pod_sizes)
        if kind == Kind.SEAT and not 2 <= len(players) <= largest:
            raise RuleError(
                "group_size", gettext_noop("Choose 2 to %(size)s players for one table."), size=largest
            )
        number = next_round_number(edit.tournament)
        if kind == Kind.SEAT:
            in_playoff = number > overall_config(edit.tournament).n_rounds
            refuse_if_apart(edit.tournament, players, in_playoff=in_playoff)
        set_reservation(edit, players, kind)
        struck = record_places(edit, number, players, kind)
        message = Message(_MESSAGES[kind], {"names": listed(players)})
        edit.record(Action.RESERVE, with_struck(message, struck), players=players)
        return struck
