"""Which store a page that creates an event puts it into."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest

from tournaments.core.access import Right, employers_of, store_for_new_event, stores_of
from tournaments.models import Store
from tournaments.web.visits import account_of


def store_asked_for(request: HttpRequest) -> Store | None:
    """Return the store that `?store=` names. Refuse one where the account cannot create events."""
    if not (asked := request.GET.get("store")):
        return None
    stores = {str(store.pk): store for store in stores_of(account_of(request), Right.RUN)}
    if asked not in stores:
        raise PermissionDenied
    return stores[asked]


def choice_of_store(request: HttpRequest, store: Store | None) -> dict[str, Any]:
    """Return the context of stores/choice.html, which only a member of another's store gets to see."""
    account = account_of(request)
    if not employers_of(account).exists():
        return {}
    default = store_for_new_event(account)  # First, since it may create the account's own.
    return {"chosen_store": store or default, "stores": stores_of(account, Right.RUN).order_by("pk")}
