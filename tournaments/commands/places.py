"""The cap and its waitlist, as every command that takes or frees a place applies them."""

from collections.abc import Sequence

from rulebook.config import Config
from rulebook.messages import Message, gettext_noop
from tournaments.access import Right
from tournaments.commands.editing import Edit, editing, refuse_if_shut
from tournaments.commands.seating import vacate
from tournaments.errors import ConflictError
from tournaments.models import Account, Player, Reservation, Tournament
from tournaments.queries.lookups import draft_round, find_player
from tournaments.queries.places import (
    check_in_is_open,
    has_started,
    headcount,
    in_order_of_entry,
    phones_check_in,
)
from tournaments.wording import listed

Status = Player.Status


def refuse_if_drafted(tournament: Tournament) -> None:
    if draft := draft_round(tournament):
        raise ConflictError(
            "has_draft", gettext_noop("Discard the draft of round %(number)s first."), number=draft.number
        )


def statuses_for_newcomers(tournament: Tournament, count: int, *, by_staff: bool) -> list[Player.Status]:
    if by_staff and has_started(tournament):
        return [Status.ACTIVE] * count  # A late entry stands at the desk, and staff have said yes.
    places = headcount(tournament)
    placed = 0 if places.is_full else min(count, places.free or count)
    status = Status.ACTIVE if not by_staff and phones_check_in(tournament) else _placed_status(tournament)
    return [status] * placed + [Status.WAITLISTED] * (count - placed)


def _placed_status(tournament: Tournament) -> Player.Status:
    return Status.REGISTERED if tournament.config.option("check_in") else Status.ACTIVE


def set_aside(edit: Edit, player: Player, status: Player.Status) -> None:
    """Make someone who is in no published round wait. No round may name a waiting player."""
    edit.remove(Reservation.objects.filter(player=player))
    if draft := draft_round(edit.tournament):
        vacate(edit, draft, player)
        edit.remove(draft.marks.filter(player=player))
    edit.update(player, status=status.value)


def fill_places_and_record(
    edit: Edit,
    action: str,
    message: Message,
    *,
    players: Sequence[Player] = (),
    reason: str = "",
    affects_play: bool = True,
) -> None:
    """Ends a change that may have freed places. It is one entry, so that undoing it takes them back."""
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
    """Only before round 1: later, whoever waited may have gone home."""
    tournament = edit.tournament
    if has_started(tournament):
        return []
    promoted = list(in_order_of_entry(tournament, Status.WAITLISTED)[: headcount(tournament).free])
    status = _placed_status(tournament)
    for player in promoted:
        edit.update(player, status=status.value)
    return promoted


def follow_check_in_option(edit: Edit, before: Config) -> list[Player]:
    """Those whose status changes with it. Once round 1 is published, nobody's does."""
    tournament = edit.tournament
    required = tournament.config.option("check_in")
    if required == before.option("check_in") or has_started(tournament):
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
            edit.record("let_in", message, players=[player], affects_play=player.is_active)
