"""A regular's own code: using it on a phone, forgetting a phone, and issuing a new one."""

from collections.abc import Callable
from datetime import timedelta
from typing import NamedTuple

from django.utils import timezone

from rulebook.messages import Message, gettext_noop
from tournaments.accounts.security.throttling import Caller, guessing
from tournaments.core.access import Right
from tournaments.core.actions import Action
from tournaments.core.credentials import as_issued, as_regular_token, digest, new_token, regular_code
from tournaments.core.editing import locked
from tournaments.core.errors import ConflictError
from tournaments.core.store_editing import StoreEdit, editing_store, locked_store
from tournaments.models import Account, Participant, Person, PersonCredential, Player, Store, UnconfirmedPhone
from tournaments.models.team import about
from tournaments.registration.commands.joining import matches_any, unknown_code_error
from tournaments.regulars.commands.merging import merge
from tournaments.regulars.queries.lookups import entries_of, find_person, participants_of, with_merged
from tournaments.regulars.queries.phones import (
    credential_in,
    credential_with_code,
    credential_with_token,
    entry_in,
    linked_credential,
    open_entries,
)

_STILL_TONIGHT = timedelta(hours=12)  # After an event's last change.

HeldToken = Callable[[Store], str]  # Gives the token that the phone has for a store, or an empty string.


class Recognition(NamedTuple):
    store: Store
    person: Person
    token: str
    merged: Player | None = None  # Tonight's entry as a newcomer, which now counts as theirs.
    duplicate: Player | None = None  # The same, where it cannot, since they have another in that event.


def use_code(caller: Caller, code: str, name: str, held: HeldToken) -> Recognition:
    """Have a phone remember the regular whose code this is.

    `name` is theirs, needed only while the caller's network is throttled.
    """
    code = as_issued(code)
    with guessing(caller, named=bool(name)) as needs_name:
        found = credential_with_code(code)
        if found and (not needs_name or matches_any(name, found.person.main.name)):
            with locked_store(found.person.store) as edit:
                if found := credential_with_code(code):
                    return _recognise(edit, found, code, held(edit.store))
        raise unknown_code_error(
            needs_name, gettext_noop("That code is not known here. Check it, or ask staff for a new one.")
        )


def use_link(token: str, held: HeldToken) -> Recognition:
    """The same for the link that staff issued, which is too long to guess."""
    with locked_store(linked_credential(token).person.store) as edit:
        return _recognise(edit, linked_credential(token), regular_code(token), held(edit.store))


def _recognise(edit: StoreEdit, proof: PersonCredential, code: str, held_token: str) -> Recognition:
    person, held = proof.person.main, credential_in(edit.store.pk, held_token)
    if held and held.person.main == person:
        return Recognition(edit.store, person, held_token)
    token = as_regular_token(new_token(), code)
    credential = PersonCredential.for_token(proof.person, token, proof.issuer)
    credential.issued_at = proof.issued_at
    credential.save()
    edit.record(Message(gettext_noop("%(person)s connected a phone with their code.")), person=person)
    recognition = Recognition(edit.store, person, token)
    if held is None:
        return recognition
    entry = _only_entry_tonight(held.person)
    if entry and not entry_in(entry.tournament, person):
        merge(edit, [held.person], person)
        held.person.credentials.all().delete()  # Whoever saw the newcomer's code has proved nothing.
        return recognition._replace(merged=entry)
    _disconnect(held)
    return recognition._replace(duplicate=entry)


def _only_entry_tonight(person: Person) -> Player | None:
    """Return the entry of someone who is new tonight. Anyone with a past has only lent their phone."""
    entries = list(entries_of(person).filter(tournament__deleted_at=None).select_related("tournament")[:2])
    if len(entries) != 1 or person.added_by_staff or with_merged(person).count() > 1:
        return None
    event = entries[0].tournament
    is_to_come = not (event.finished or event.archived or event.rounds.published().exists())
    return entries[0] if is_to_come or timezone.now() - event.active_at < _STILL_TONIGHT else None


def forget_phone(token: str) -> None:
    """End a phone's token. The regular's code goes on working."""
    UnconfirmedPhone.objects.filter(person_digest=digest(token)).delete()
    if held := credential_with_token(token):
        with locked_store(held.person.store) as edit:
            _disconnect(held)
            edit.record(Message(gettext_noop("A phone forgot %(person)s.")), person=held.person.main)


def _disconnect(held: PersonCredential) -> None:
    with_code = PersonCredential.objects.filter(code_digest=held.code_digest, person=held.person_id)
    if with_code.exclude(pk=held.pk).exists():
        with_code.filter(pk=held.pk).delete()
    else:
        with_code.update(digest=digest(new_token()))


def issue_code(actor: Account, store: Store, person_uid: str) -> tuple[Person, str]:
    """Return the person, and the token of their new link and code.

    Their earlier codes and phones stop working, also in the events that they are in now.
    """
    with editing_store(actor, store, Right.RUN) as edit:
        person = find_person(edit.store, person_uid).main
        if person.erased:
            raise ConflictError("erased", gettext_noop("Someone who has been erased cannot be remembered."))
        PersonCredential.objects.filter(person__in=with_merged(person)).delete()
        for player in sorted(
            participants_of(person, open_entries(person)), key=lambda each: each.entry.tournament_id
        ):
            _disconnect_entry(actor, player)
        token = as_regular_token(new_token())
        PersonCredential.for_token(person, token, actor).save()
        edit.record(Message(gettext_noop("Issued a new code to %(person)s.")), person=person)
    return person, token


def _disconnect_entry(actor: Account, player: Participant) -> None:
    with locked(player.tournament) as edit:
        edit.actor = actor
        edit.tournament.unconfirmed_phones.filter(player_uid=player.uid).delete()
        if player.credentials.all().delete()[0]:
            template = gettext_noop(
                "Issued a new regular's code to %(name)s, which disconnected their phones."
            )
            message = Message(template, {"name": str(player), **about(player)})
            edit.record(Action.END_LINKS, message, players=[player.entry], affects_play=False)
