"""What staff fix by hand for the round that is paired next."""

from collections import defaultdict
from collections.abc import Sequence

from django.db.models import Max, QuerySet

from pairing import Arrangement
from rulebook.messages import Message, RuleError, gettext_noop
from tournaments.access import Right
from tournaments.commands.editing import Edit, editing, refuse_if_shut
from tournaments.models import Account, Player, Reservation, Tournament
from tournaments.queries.lookups import find_chosen
from tournaments.wording import listed

Kind = Reservation.Kind

_MESSAGES = {
    Kind.BYE: gettext_noop("Gave %(names)s a bye in the next round."),
    Kind.GAME_LOSS: gettext_noop("Gave %(names)s a game loss in the next round."),
    Kind.SITTING_OUT: gettext_noop("Had %(names)s sit out the next round."),
    Kind.SEAT: gettext_noop("Seated %(names)s together for the next round."),
    None: gettext_noop("Left %(names)s to be paired as usual."),
}


def reservations_in(tournament: Tournament) -> QuerySet[Reservation]:
    return Reservation.objects.filter(player__tournament=tournament)


def arrangement_of(tournament: Tournament) -> Arrangement:
    groups: dict[tuple[str, int], tuple[str, ...]] = defaultdict(tuple)
    for kind, group, uid in (
        reservations_in(tournament).order_by("pk").values_list("kind", "group", "player__uid")
    ):
        groups[kind, group] += (uid,)
    return Arrangement(
        groups=tuple(uids for (kind, _), uids in groups.items() if kind == Kind.SEAT),
        byes=groups[Kind.BYE, 0],
        game_losses=groups[Kind.GAME_LOSS, 0],
        sitting_out=groups[Kind.SITTING_OUT, 0],
    )


def set_reservation(edit: Edit, players: Sequence[Player], kind: Reservation.Kind | None) -> None:
    edit.remove(Reservation.objects.filter(player__in=players))
    if kind:
        last_group = reservations_in(edit.tournament).aggregate(last=Max("group", default=0))["last"]
        group = last_group + 1 if kind == Kind.SEAT else 0
        edit.add([Reservation(player=player, kind=kind, group=group) for player in players])


def reserve(
    actor: Account, tournament: Tournament, uids: Sequence[str], kind: Reservation.Kind | None
) -> None:
    """`SEAT` puts these players at one table, and the rest are paired around them. None frees them."""
    with editing(actor, tournament, Right.RUN) as edit:
        refuse_if_shut(edit.tournament)
        players = find_chosen(edit.tournament, uids)
        if absent := [player for player in players if not player.is_active]:
            raise RuleError("not_active", gettext_noop("Not being paired: %(names)s."), names=listed(absent))
        largest = max(edit.tournament.config.pod_sizes)
        if kind == Kind.SEAT and not 2 <= len(players) <= largest:
            raise RuleError(
                "group_size", gettext_noop("Choose 2 to %(size)s players for one table."), size=largest
            )
        set_reservation(edit, players, kind)
        edit.record("reserve", Message(_MESSAGES[kind], {"names": listed(players)}), players=players)
