"""Contact details from a player list. Only a `Person` holds them, so no event's history or file does."""

from collections import defaultdict
from collections.abc import Sequence

from interchange.player_lists import CONTACT_ROLES, Entry
from rulebook.messages import Message, gettext_noop
from rulebook.names import fold, identity, tidy
from tournaments.core.credentials import new_uid
from tournaments.core.limits import check_fields
from tournaments.core.store_editing import StoreEdit
from tournaments.models import Person, Tournament
from tournaments.regulars.queries.arrivals import entries_by_person
from tournaments.regulars.queries.directory import CONTACT_FIELDS, details_of


def details_in(entry: Entry) -> dict[str, str]:
    return {role.value: text for role in CONTACT_ROLES if (text := getattr(entry, role.value))}


def people_for(edit: StoreEdit, tournament: Tournament, entries: Sequence[Entry]) -> list[str]:
    """Store the entries' contact details, and return a `person_uid` for each. The caller locks the event too.

    An entry is a regular's if their name and their e-mail address or publisher ID are its own.
    """
    known, taken = _by_proof(edit, entries), set(entries_by_person(tournament))
    uids, new, found = [], [], []
    for entry in entries:
        details, name = details_in(entry), tidy(entry.name)
        check_fields(Person, **details)
        matches = {each.main: each for key in _proofs(name, details) for each in known.get(key, ())}
        if len(matches) == 1 and (person := matches.popitem()[1]).main.uid not in taken:
            taken.add(person.main.uid)
            found.append((person, details))
        else:
            person = Person(store=edit.store, uid=new_uid(), name=name, search_name=fold(name), **details)
            new += [person] if details else []
        uids.append(person.uid)
    Person.objects.bulk_create(new, batch_size=2000)
    if count := len(new) + _fill_in_blanks(found):
        template = gettext_noop("People whose contact details came from a player list: %(count)s.")
        edit.record(Message(template, {"count": count}))
    return uids


def _proofs(name: str, details: dict[str, str]) -> list[tuple[str, str, str]]:
    """Return what an entry is matched by. A family shares an address, so the name is part of each."""
    return [
        (identity(name), field, "".join(text.casefold().split()))
        for field in ("email", "publisher_id")
        if (text := details.get(field))
    ]


def _by_proof(edit: StoreEdit, entries: Sequence[Entry]) -> dict[tuple[str, str, str], list[Person]]:
    names = {fold(tidy(entry.name)) for entry in entries if details_in(entry)}
    namesakes = edit.store.people.filter(erased=False, search_name__in=names).select_related("merged_into")
    known = defaultdict(list)
    for person in namesakes.order_by("-pk"):
        for key in _proofs(person.name, {"email": person.email, "publisher_id": person.publisher_id}):
            known[key].append(person)
    return known


def _fill_in_blanks(found: Sequence[tuple[Person, dict[str, str]]]) -> int:
    """Give regulars the details that they lack, and return how many gained one. A list overwrites nothing."""
    stored, changed = details_of([person.main for person, _ in found]), []
    for person, details in found:
        if lacking := {field: text for field, text in details.items() if not stored[person.main.pk][field]}:
            vars(person).update(lacking)
            changed.append(person)
    return Person.objects.bulk_update(changed, CONTACT_FIELDS, batch_size=500)
