"""Finding the store that an account or a request means."""

from django.db.models import Exists, OuterRef

from rulebook.messages import gettext_noop
from tournaments.core.access import employers_of, may_have_store, stores_of
from tournaments.core.errors import MissingError
from tournaments.models import Account, Store, Tournament


def home_store(account: Account) -> Store | None:
    """Return the account's own store if it holds an event, and otherwise one where they are a member."""
    has_events = Exists(Tournament.objects.filter(store=OuterRef("pk"), simulated=False))
    own = Store.objects.filter(has_events, founder=account).first()
    found = own or employers_of(account).first() or stores_of(account).first()
    return found or (Store.objects.founded_by(account) if may_have_store(account) else None)


def find_store(account: Account, store_id: int | None) -> Store | None:
    """Return the one of the account's stores that has this id, or None without an id."""
    if store_id is None:
        return None
    store = stores_of(account).filter(pk=store_id).first()
    if store is None:
        raise MissingError("no_such_store", gettext_noop("That store is not among yours."))
    return store
