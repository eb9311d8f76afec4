"""Deleting an event, which takes effect only after a while."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from rulebook.messages import Message, gettext_noop
from tournaments.core.access import Right, owned_by
from tournaments.core.actions import Action
from tournaments.core.editing import Edit, editing
from tournaments.core.errors import MissingError
from tournaments.models import Account, Tournament
from tournaments.models.tournament import KEPT_AFTER_DELETION
from tournaments.privacy.commands.erasing import erase


def deleted_events(owner: Account) -> QuerySet[Tournament]:
    return owned_by(owner).filter(deleted_at__gt=timezone.now() - KEPT_AFTER_DELETION)


def delete_event(actor: Account, tournament: Tournament) -> None:
    """Mark the event as deleted.

    Every page, link and phone stops working at once. No row is touched until it is purged.
    """
    with editing(actor, tournament, Right.OWN, even_frozen=True) as edit:
        edit.record(Action.DELETE, Message(gettext_noop("Deleted the event.")), affects_play=False)
        edit.tournament.deleted_at = timezone.now()
        edit.tournament.save(update_fields=["deleted_at"])


def purge_deleted_events() -> None:
    """Erase the deleted events that can no longer be brought back."""
    expired = Tournament.with_deleted.filter(deleted_at__lte=timezone.now() - KEPT_AFTER_DELETION)
    for pk in expired.values_list("pk", flat=True):
        with transaction.atomic():
            if tournament := expired.select_for_update().filter(pk=pk).first():
                erase(tournament)


@transaction.atomic
def bring_back_event(actor: Account, event_id: int) -> Tournament:
    tournament = deleted_events(actor).select_for_update().filter(pk=event_id).first()
    if tournament is None:
        raise MissingError("no_such_event", gettext_noop("That event is not among your deleted ones."))
    tournament.deleted_at = None
    tournament.save(update_fields=["deleted_at"])
    Edit(actor, tournament).record(
        Action.BRING_BACK, Message(gettext_noop("Brought the event back.")), affects_play=False
    )
    return tournament
