from django.db.models import QuerySet

from tournaments.models import Store, StoreChange


def store_history(store: Store) -> QuerySet[StoreChange]:
    """Return the store's changes, newest first, with the people and seasons that they name."""
    return store.changes.select_related("person", "other", "season").order_by("-pk")
