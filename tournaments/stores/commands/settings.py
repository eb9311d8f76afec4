"""A store's details, its logo, and the code on its counter."""

import hashlib
from typing import Any

from rulebook.messages import Message, gettext_noop
from rulebook.names import tidy
from tournaments.core.access import Right, require_in_store
from tournaments.core.credentials import new_slug
from tournaments.core.limits import check_choice, check_fields, invalid, length_of
from tournaments.core.store_editing import editing_store
from tournaments.core.time_zones import zone_names
from tournaments.models import Account, Logo, Store
from tournaments.stores.accents import is_accent
from tournaments.stores.logos import as_logo

DETAILS = ("name", "location", "time_zone", "currency", "accent", "announcement", "public", "shows_ratings")

# Each changes who can see what, so it has an entry of its own.
_SWITCHED = {
    ("public", True): gettext_noop("Turned the public page on."),
    ("public", False): gettext_noop("Turned the public page off."),
    ("shows_ratings", True): gettext_noop("Began showing ratings."),
    ("shows_ratings", False): gettext_noop("Stopped showing ratings."),
}


def describe_store(actor: Account, store: Store, **details: Any) -> Store:
    """Change any of the store's `DETAILS`, and return the store as it then is."""
    details = _checked(details)
    with editing_store(actor, store, Right.OWN) as edit:
        changed = {name: value for name, value in details.items() if getattr(edit.store, name) != value}
        vars(edit.store).update(changed)
        if edit.store.public and not edit.store.name:
            raise invalid("name", gettext_noop("A store with a public page needs a name."))
        edit.store.save(update_fields=list(changed))
        details_changed = gettext_noop("Changed the store's details.")
        for template in dict.fromkeys(_SWITCHED.get(item, details_changed) for item in changed.items()):
            edit.record(Message(template))
        return edit.store


def _checked(details: dict[str, Any]) -> dict[str, Any]:
    for name in details:
        check_choice("field", name, DETAILS)
    check_fields(Store, **details)
    if "name" in details:
        details["name"] = tidy(details["name"])
    if "time_zone" in details:
        check_choice("time_zone", details["time_zone"], zone_names())
    if details.get("accent"):
        details["accent"] = details["accent"].lower()
        if not is_accent(details["accent"]):
            raise invalid("accent", gettext_noop("Write the colour as #rrggbb, such as #1a7f5a."))
    return details


def set_logo(actor: Account, store: Store, upload: bytes) -> Store:
    require_in_store(actor, store, Right.OWN)
    png = as_logo(upload)  # Before the lock, since decoding takes a while.
    with editing_store(actor, store, Right.OWN) as edit:
        Logo.objects.update_or_create(store=edit.store, defaults={"png": png})
        edit.store.logo_digest = hashlib.sha256(png).hexdigest()[: length_of(Store, "logo_digest")]
        edit.store.save(update_fields=["logo_digest"])
        edit.record(Message(gettext_noop("Changed the logo.")))
        return edit.store


def remove_logo(actor: Account, store: Store) -> None:
    with editing_store(actor, store, Right.OWN) as edit:
        if edit.store.logo_digest:
            Logo.objects.filter(store=edit.store).delete()
            edit.store.logo_digest = ""
            edit.store.save(update_fields=["logo_digest"])
            edit.record(Message(gettext_noop("Removed the logo.")))


def replace_counter_code(actor: Account, store: Store) -> Store:
    """Give the counter a new code. Sheets with the old one stop working, and events' own codes do not."""
    with editing_store(actor, store, Right.RUN) as edit:
        edit.store.counter_code = new_slug()
        edit.store.save(update_fields=["counter_code"])
        edit.record(Message(gettext_noop("Replaced the counter's QR code.")))
        return edit.store
