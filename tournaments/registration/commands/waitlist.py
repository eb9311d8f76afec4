"""The cap and its waitlist, as every command that takes or frees a place applies them."""

from collections.abc import Sequence

from rulebook.config import Config
from rulebook.messages import Message, gettext_noop
from tournaments.core.access import Right
from tournaments.core.actions import Action
from tournaments.core.editing import Edit, editing, refuse_if_shut
from tournaments.core.errors import ConflictError
from tournaments.core.lookups import draft_round, find_player
from tournaments.core.text import listed
from tournaments.models import Account, Player, Reservation, Tournament
from tournaments.registration.queries.waitlist import (
    check_in_is_open,
    field_is_set,
    headcount,
    in_order_of_entry,
    placed_status,
)
from tournaments.registration.queries.waitlist import statuses_for_newcomers as statuses_for_newcomers
from tournaments.rounds.commands.seating import vacate

Status = Player.Status


def refuse_if_drafted(tournament: Tournament) -> None:
    if draft := draft_round(tournament):
        raise ConflictError(
            "has_draft",
            gettext_noop("Discard the draft pairings of round %(number)s first."),
            number=draft.number,
        )


def set_aside(edit: Edit, player: Player, status: Player.Status) -> None:
    """Give a waiting status to someone who is in no published round.

    They leave the draft and their group, since no round may name a waiting player.
    """
    edit.remove(player.group_seats.all())
    edit.remove(Reservation.objects.filter(player=player))
    if draft := draft_round(edit.tournament):
        vacate(edit, draft, player)
        edit.remove(draft.marks.filter(player=player))
    edit.update(player, status=status.value)


def fill_places_and_record(
    edit: Edit,
    action: Action,
    message: Message,
    *,
    players: Sequence[Player] = (),
    reason: str = "",
    affects_play: bool = True,
) -> None:
    """Fill any free places from the waitlist, and record the change.

    It is one history entry, so that undoing it takes the places back.
    """
    if promoted := _promote(edit):
        template = gettext_noop("%(change)s Moved up from the waitlist: %(names)s.")
        message = Message(template, {"change": message, "names": listed(promoted)})
    edit.record(
        action,
        message,
        players=[*players, *promoted],
        reason=reason,
        affects_play=affects_play or any(player.is_active for player in promoted),
    )


def _promote(edit: Edit) -> list[Player]:
    """Move players up from the waitlist, but only until the field is set: later, they may have gone home."""
    tournament = edit.tournament
    if field_is_set(tournament):
        return []
    promoted = list(in_order_of_entry(tournament, Status.WAITLISTED)[: headcount(tournament).free])
    status = placed_status(tournament)
    for player in promoted:
        edit.update(player, status=status.value)
    return promoted


def follow_check_in_option(edit: Edit, before: Config) -> list[Player]:
    """Update statuses after check-in is turned on or off, and return the players changed.

    Once the field is set, nobody is.
    """
    tournament = edit.tournament
    required = tournament.config.option("check_in")
    if required == before.option("check_in") or field_is_set(tournament):
        return []
    if required:
        refuse_if_drafted(tournament)
        edit.update(tournament, check_in=Tournament.CheckIn.DESK.value)
        edit.remove(Reservation.objects.filter(player__tournament=tournament))
    old, new = (Status.ACTIVE, Status.REGISTERED) if required else (Status.REGISTERED, Status.ACTIVE)
    players = list(tournament.players.filter(status=old))
    for player in players:
        edit.update(player, status=new.value)
    return players


def let_in(actor: Account, tournament: Tournament, uid: str) -> None:
    """Give a place to someone on the waitlist, out of turn and over the cap if need be."""
    with editing(actor, tournament, Right.RUN) as edit:
        refuse_if_shut(edit.tournament)
        player = find_player(edit.tournament, uid)
        if player.status == Status.WAITLISTED:
            status = Status.REGISTERED if check_in_is_open(edit.tournament) else Status.ACTIVE
            edit.update(player, status=status.value)
            message = Message(gettext_noop("Let %(name)s in from the waitlist."), {"name": str(player)})
            edit.record(Action.LET_IN, message, players=[player], affects_play=player.is_active)
