"""Adding a regular, and changing their name, contact details and privacy."""

from typing import Any

from rulebook.messages import Message, gettext_noop
from rulebook.names import fold, tidy
from tournaments.core.access import Right
from tournaments.core.limits import check_fields
from tournaments.core.store_editing import StoreEdit, editing_store, locked_store
from tournaments.models import Account, Person, Store
from tournaments.registration.commands.validation import clean_name
from tournaments.regulars.queries.directory import CONTACT_FIELDS, details_of
from tournaments.regulars.queries.lookups import find_regular, with_merged
from tournaments.regulars.queries.publicity import is_private


def _cleaned(values: dict[str, Any]) -> dict[str, Any]:
    if unknown := values.keys() - {"name", "private", *CONTACT_FIELDS}:
        raise TypeError(f"A person has no {', '.join(sorted(unknown))} to set.")
    cleaned = values | {field: tidy(values[field]) for field in CONTACT_FIELDS if field in values}
    if "name" in values:
        cleaned["name"] = clean_name(values["name"])
    check_fields(Person, **cleaned)
    return cleaned


def add_person(actor: Account, store: Store, name: str, **details: Any) -> Person:
    """Add a regular who has not played yet. `details` are their contact details and `private`."""
    with editing_store(actor, store, Right.RUN) as edit:
        values = _cleaned({"name": name, **details})
        person = store.people.create(**values, search_name=fold(values["name"]), added_by_staff=True)
        edit.record(Message(gettext_noop("Added %(person)s to the regulars.")), person=person)
        return person


def edit_person(actor: Account, store: Store, uid: str, **changes: Any) -> Person:
    """Change a regular's name, contact details or `private`. Their entries keep the names that they have."""
    with editing_store(actor, store, Right.RUN) as edit:
        person = find_regular(store, uid)
        shown = {"name": person.name, **details_of([person])[person.pk]}
        changed = {field: value for field, value in _cleaned(changes).items() if shown[field] != value}
        if "private" in changed:
            _set_private(edit, person, changed.pop("private"))
        if "name" in changed:
            name = changed.pop("name")
            store.people.filter(pk=person.pk).update(name=name, search_name=fold(name), told_apart=False)
            edit.record(Message(gettext_noop("Renamed %(person)s.")), person=person, affects_results=True)
        if changed:
            store.people.filter(pk=person.pk).update(**changed)
            # A blank would show the detail of someone merged into them.
            with_merged(person).update(**{field: "" for field, value in changed.items() if not value})
            edit.record(Message(gettext_noop("Changed the contact details of %(person)s.")), person=person)
        person.refresh_from_db()
        return person


def set_own_privacy(person: Person, private: bool) -> None:
    """Make a person's page private or public, as their own phone asks."""
    with locked_store(person.store) as edit:
        main = find_regular(edit.store, person.uid)
        if is_private(main) != private:
            _set_private(edit, main, private)


def _set_private(edit: StoreEdit, person: Person, private: bool) -> None:
    with_merged(person).update(private=private)
    if private:
        message = Message(gettext_noop("Made the page of %(person)s private."))
    else:
        message = Message(gettext_noop("The page of %(person)s is no longer private."))
    edit.record(message, person=person)
