"""Erasing an event at once and for good. `deleting` is the kind that can be taken back."""

import shutil
from functools import partial

from django.db import connection, transaction

from rulebook.messages import RuleError, gettext_noop
from rulebook.names import fold
from tournaments.auto_export import export_folder
from tournaments.errors import MissingError
from tournaments.models import Account, SentForm, Tournament


@transaction.atomic
def erase_event(actor: Account, event_id: int, typed_name: str) -> None:
    """A deleted or frozen one too. Its name has to be typed, since nothing brings it back."""
    event = Tournament.with_deleted.select_for_update().filter(owner=actor, pk=event_id).first()
    if event is None:
        raise MissingError("no_such_event", gettext_noop("That event is not among yours."))
    if fold(typed_name) != fold(event.name):
        raise RuleError(
            "wrong_name",
            gettext_noop("Nothing was erased. To erase this event, type its name: %(name)s"),
            name=event.name,
        )
    erase(event)


def erase(event: Tournament) -> None:
    """Delete an event's rows and all that is kept beside them. The caller holds its lock."""
    staff = list(Account.objects.filter(posts__tournament=event, is_organizer=False))
    event.delete()
    # A staff link makes an account in its holder's name. One that never got a password has no other use.
    for account in staff:
        if not account.has_usable_password() and not account.posts.exists():
            account.delete()
    clear_traces_on_commit(event)


def clear_traces_on_commit(event: Tournament) -> None:
    """What the data folder holds beside the rows: the automatic exports, and SQLite's freed pages."""
    SentForm.objects.forget_responses()
    transaction.on_commit(partial(shutil.rmtree, export_folder(event.uid), ignore_errors=True))
    if connection.vendor == "sqlite":
        transaction.on_commit(_rewrite_database_file, robust=True)


def _rewrite_database_file() -> None:
    with connection.cursor() as cursor:
        cursor.execute("VACUUM")
        cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
