"""Erasing one of a store's regulars from all that it holds. Their results stand, under an alias.

Each event is a transaction of its own, so that a room which is playing waits for one event at most. The
person's row goes last: if the work stops part-way, they are still there to be erased again.
"""

from collections.abc import Collection

from django.db import transaction

from rulebook.messages import Message, RuleError, gettext_noop
from rulebook.names import fold
from tournaments.core import event_cache
from tournaments.core.access import Right, require_in_store
from tournaments.core.errors import ConflictError
from tournaments.core.limits import length_of
from tournaments.core.queueing import let_others_write
from tournaments.core.store_editing import editing_store
from tournaments.models import Account, Job, PersonCredential, SentForm, Store, StoreChange, Tournament
from tournaments.privacy.commands.anonymising import record_anonymising, scrub
from tournaments.privacy.commands.erasing import rewrite_database_on_commit
from tournaments.privacy.commands.regulars import forget_strays, put_under_alias, reword
from tournaments.privacy.queries.people import retired_copies
from tournaments.privacy.queries.regulars import Sought, preview_erasing
from tournaments.regulars.queries.lookups import find_person, find_regular, participants_of, with_merged

_PAUSE_SECONDS = 0.03  # SQLite's waiting writers try again every 25 ms at first.


def erase_person(
    actor: Account, store: Store, uid: str, typed_name: str, mentions: Collection[str] = ()
) -> str:
    """Erase a person with everyone merged with them, and return their alias. It cannot be undone.

    `mentions` are the keys, from the preview, of the doubtful words that do mean this person.
    """
    check_confirmation(actor, store, uid, typed_name)
    return erase_confirmed(actor, store, uid, mentions)


def check_confirmation(actor: Account, store: Store, uid: str, typed_name: str) -> None:
    require_in_store(actor, store, Right.OWN)
    person = find_regular(store, uid)
    if fold(typed_name) != fold(person.name):
        raise RuleError(
            "wrong_name",
            gettext_noop("Nothing was erased. To erase this person, type their name: %(name)s"),
            name=person.name,
        )


def erase_confirmed(actor: Account, store: Store, uid: str, mentions: Collection[str] = ()) -> str:
    """Do the work of `erase_person`, once the name has been checked. Doing it again changes nothing."""
    require_in_store(actor, store, Right.OWN)
    person = find_person(store, uid).main
    if person.erased:
        return person.name
    if mentions and set(mentions) - {each.mention.key for each in preview_erasing(person).mentions}:
        raise ConflictError(
            "mentions_changed",
            gettext_noop("A text that you ticked has changed, so they are not erased yet. Look again."),
        )
    PersonCredential.objects.filter(person__in=with_merged(person)).delete()  # No phone joins meanwhile.
    sought = Sought(person, set(mentions))
    for number, event_id in enumerate(sought.events()):
        if number:
            let_others_write(_PAUSE_SECONDS)
        _erase_from_event(actor, event_id, sought)
    return _erase_from_store(actor, store, sought)


def _erase_from_event(actor: Account, event_id: int, sought: Sought) -> None:
    with transaction.atomic(), event_cache.bypassed():
        event = Tournament.with_deleted.select_for_update(no_key=True).filter(pk=event_id).first()
        if event is None:
            return
        copies = list(retired_copies(event).select_for_update(no_key=True))
        person, entries = sought.in_event(event, copies)
        # A second entry of theirs, removed or merged away, may have been given a row of its own.
        strays = {entry.person_uid for entry in entries} - sought.uids
        forget_strays([event, *copies], entries, strays, sought.alias)
        for each in (event, *copies):
            if scrub(each, person):
                record_anonymising(actor, each, person, affects_play=bool(entries) and not each.deleted_at)


def _erase_from_store(actor: Account, store: Store, earlier: Sought) -> str:
    with editing_store(actor, store, Right.OWN) as edit:
        sought = Sought(find_person(store, earlier.person.uid), earlier.ticked, also_known_as=earlier.names)
        person = sought.person
        if person.erased:
            return person.name
        if person.merged_into_id:
            raise ConflictError(
                "merged_meanwhile",
                gettext_noop(
                    "They were merged into someone else meanwhile. Erase that person, or split them."
                ),
            )
        # Staff may have entered them, or merged someone into them, while the events were gone through.
        named = (each for each in participants_of(person) if each.name != sought.alias)
        for event_id in sorted({each.entry.tournament_id for each in named}):
            _erase_from_event(actor, event_id, sought)
        _scrub_store(edit.store, sought)
        put_under_alias(person, sought.alias)
        edit.record(
            Message(gettext_noop("Erased a regular, who is now %(person)s.")),
            person=person,
            affects_results=True,
        )
        SentForm.objects.forget_responses()
        _forget_jobs(edit.store)
        rewrite_database_on_commit()
        return sought.alias


def _forget_jobs(store: Store) -> None:
    """Clear every event's jobs too: a list can name someone who was never entered from it."""
    Job.objects.filter(store=store, state=Job.State.WAITING, has_upload=True).end(Job.State.WITHDRAWN)
    Job.objects.forget_in_store(store.founder_id)
    with_data = Job.objects.filter(tournament__store=store, data__isnull=False)
    for event_id in set(with_data.values_list("tournament", flat=True)):
        Job.objects.forget(event_id, store.founder_id)


def _scrub_store(store: Store, sought: Sought) -> None:
    announcement = sought.in_store.in_typed(store.announcement, "announcement")
    Store.objects.filter(pk=store.pk).update(announcement=announcement[: length_of(Store, "announcement")])
    for adjustment, reason in sought.adjustments():
        reword(adjustment, reason)
    for pk, message in sought.store_history():
        StoreChange.objects.filter(pk=pk).update(message=message)
