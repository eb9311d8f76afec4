"""The frame around every command on a store: the right, the lock, the transaction and the history.

A command that needs both locks takes the store's first, and then the event's.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import F

from rulebook.messages import Message
from tournaments.core.access import Right, require_in_store
from tournaments.core.signals import results_changed
from tournaments.models import Account, Person, Season, Store, StoreChange


class StoreEdit:
    """Records the changes to a locked store."""

    def __init__(self, actor: Account | None, store: Store) -> None:
        self.actor = actor
        self.store = store

    def record(
        self,
        message: Message,
        *,
        person: Person | None = None,
        other: Person | None = None,
        season: Season | None = None,
        affects_results: bool = False,
    ) -> StoreChange:
        """Enter a change in the history, and tell the open pages of its `season`.

        `affects_results` has the store's seasons, records and ratings computed again.
        """
        if season:
            Season.objects.filter(pk=season.pk).update(revision=F("revision") + 1)
        if affects_results:
            results_changed.send(StoreEdit, store_id=self.store.pk)
        return self.store.changes.create(
            actor=str(self.actor or ""), message=message.to_json(), person=person, other=other, season=season
        )


@contextmanager
def locked_store(store: Store) -> Iterator[StoreEdit]:
    """Lock the store in a transaction. Commands that have an account to check use `editing_store`."""
    with transaction.atomic():
        yield StoreEdit(None, Store.objects.select_for_update(no_key=True).get(pk=store.pk))


@contextmanager
def editing_store(actor: Account, store: Store, right: Right) -> Iterator[StoreEdit]:
    """Lock the store in a transaction, check the actor's right, and yield the `StoreEdit` to record with."""
    with locked_store(store) as edit:
        require_in_store(actor, edit.store, right)
        edit.actor = actor
        yield edit
