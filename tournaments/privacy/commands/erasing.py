"""Erasing an event at once and for good. For the kind that can be taken back, see `deleting`."""

import shutil
from functools import partial

from django.db import connection, transaction

from rulebook.messages import RuleError, gettext_noop
from rulebook.names import fold
from tournaments.core.access import erasable_by, stores_of
from tournaments.core.errors import MissingError
from tournaments.core.signals import results_changed
from tournaments.files.auto_export import export_folder
from tournaments.models import Account, Job, SentForm, Tournament
from tournaments.privacy.commands.regulars import delete_people_with


@transaction.atomic
def erase_event(actor: Account, event_id: int, typed_name: str) -> None:
    """Erase an event, even a deleted or frozen one. The owner types its name, since this is final."""
    event = erasable_by(actor).select_for_update().filter(pk=event_id).first()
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
    """Delete an event's rows and all that is stored beside them. The caller holds its lock."""
    staff = list(Account.objects.filter(posts__tournament=event, is_organizer=False))
    clear_traces_on_commit(event)
    rewrite_database_on_commit()
    if delete_people_with(event) or event.finished:
        results_changed.send(Tournament, store_id=event.store_id)
    event.delete()
    # A staff link makes an account in its holder's name. One that never got a password has no other use.
    for account in staff:
        if not (account.has_usable_password() or account.posts.exists() or stores_of(account).exists()):
            account.delete()


def clear_traces_on_commit(event: Tournament) -> None:
    """Delete what may name a player outside the event's rows: responses, jobs and exports."""
    SentForm.objects.forget_responses()
    forget_jobs = partial(Job.objects.forget, event.pk, event.owner_id)
    forget_jobs()
    # Again, for a job that read the rows before this commit.
    transaction.on_commit(lambda: forget_jobs(), robust=True)
    transaction.on_commit(partial(shutil.rmtree, export_folder(event.uid), ignore_errors=True))


def rewrite_database_on_commit() -> None:
    """Have SQLite drop its freed pages, which still hold what was deleted."""
    if connection.vendor == "sqlite":
        transaction.on_commit(_rewrite_database_file, robust=True)


def _rewrite_database_file() -> None:
    with connection.cursor() as cursor:
        cursor.execute("VACUUM")
        cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
