"""Checking players in, so that nobody is paired against an empty chair."""

from collections.abc import Sequence

from django.utils import timezone

from rulebook.messages import Message, gettext_noop
from tournaments.core.access import Actor, Right
from tournaments.core.actions import Action
from tournaments.core.editing import Edit, editing, refuse_if_shut
from tournaments.core.errors import ConflictError
from tournaments.core.limits import check_choice
from tournaments.core.lookups import find_chosen, find_player
from tournaments.core.text import listed
from tournaments.models import Account, Player, TeamMember, Tournament
from tournaments.registration.commands.waitlist import fill_places_and_record, set_aside
from tournaments.registration.queries.waitlist import (
    has_started,
    headcount,
    in_order_of_entry,
    phones_check_in,
)

Status = Player.Status
CheckIn = Tournament.CheckIn

_STAGE_MESSAGES = {
    CheckIn.DESK: gettext_noop("Left check-in to staff."),
    CheckIn.PHONES: gettext_noop("Opened check-in to players' phones."),
    CheckIn.CLOSED: gettext_noop("Closed check-in."),
}


def check_in(actor: Account, tournament: Tournament, uids: Sequence[str] | None) -> list[Player]:
    """Check in these players, or with None all who have a place.

    Return those who were not checked in before.
    """
    with editing(actor, tournament, Right.JUDGE) as edit:
        if uids is None:
            return _check_in(edit, list(in_order_of_entry(edit.tournament, Status.REGISTERED)))
        return _check_in(edit, find_chosen(edit.tournament, uids))


def check_in_self(actor: Actor, tournament: Tournament, member: TeamMember | None = None) -> None:
    """Check oneself in. One member checks in their whole team."""
    with editing(actor, tournament, Right.PLAY) as edit:
        edit.member = member
        if not phones_check_in(edit.tournament):
            raise ConflictError(
                "check_in_at_desk", gettext_noop("Check-in by phone is not open. Check in with staff.")
            )
        _check_in(edit, [edit.tournament.players.get(pk=actor.pk)])


def _check_in(edit: Edit, players: Sequence[Player]) -> list[Player]:
    refuse_if_shut(edit.tournament)
    if waitlisted := [player for player in players if player.status == Status.WAITLISTED]:
        raise ConflictError(
            "waitlisted",
            gettext_noop("On the waitlist: %(names)s. They need a place before they can check in."),
            names=listed(waitlisted),
        )
    arrived = [player for player in players if player.status == Status.REGISTERED]
    for player in arrived:
        edit.update(player, status=Status.ACTIVE.value)
    if arrived:
        message = Message(gettext_noop("Checked in %(names)s."), {"names": listed(arrived)})
        edit.record(Action.CHECK_IN, message, players=arrived)
    return arrived


def undo_check_in(actor: Account, tournament: Tournament, uid: str) -> None:
    with editing(actor, tournament, Right.JUDGE) as edit:
        _refuse_if_over(edit.tournament)
        player = find_player(edit.tournament, uid)
        if player.is_active:
            set_aside(edit, player, Status.REGISTERED)
            message = Message(gettext_noop("Took back the check-in of %(name)s."), {"name": str(player)})
            edit.record(Action.UNDO_CHECK_IN, message, players=[player])


def set_check_in(actor: Account, tournament: Tournament, stage: Tournament.CheckIn) -> None:
    """Set who may check players in.

    Closing gives the places of absent players to those on the waitlist, if any.
    """
    check_choice("stage", stage, CheckIn.values)
    with editing(actor, tournament, Right.RUN) as edit:
        _refuse_if_over(edit.tournament)
        if not edit.update(edit.tournament, check_in=stage.value):
            return
        message = Message(_STAGE_MESSAGES[stage])
        absent = _requeue_absent(edit) if stage == CheckIn.CLOSED else []
        if absent:
            template = gettext_noop("%(change)s Moved to the end of the waitlist: %(names)s.")
            message = Message(template, {"change": message, "names": listed(absent)})
        fill_places_and_record(edit, Action.SET_CHECK_IN, message, players=absent, affects_play=False)


def _requeue_absent(edit: Edit) -> list[Player]:
    """Move absent players to the waitlist, one for each player on it. The last to have entered go first."""
    latest_first = in_order_of_entry(edit.tournament, Status.REGISTERED).reverse()
    absent = list(latest_first[: headcount(edit.tournament).waitlisted])
    now = timezone.now()
    for player in absent:
        edit.update(player, status=Status.WAITLISTED.value, requeued_at=now)
    return absent


def _refuse_if_over(tournament: Tournament) -> None:
    refuse_if_shut(tournament)
    if not tournament.config.option("check_in"):
        raise ConflictError(
            "no_check_in",
            gettext_noop("This event has no check-in. Its owner can turn it on in the settings."),
        )
    if has_started(tournament):
        raise ConflictError(
            "check_in_over",
            gettext_noop(
                "Check-in ended with round 1. Check latecomers in, and drop those who are not here."
            ),
        )
