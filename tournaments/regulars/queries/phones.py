"""Whom a phone stands for in a store, and the phones that wait for staff to say so."""

from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce

from rulebook.messages import gettext_noop
from rulebook.names import identity
from tournaments.core.access import rights_in_store
from tournaments.core.credentials import digest
from tournaments.core.errors import MissingError
from tournaments.models import (
    Participant,
    Person,
    PersonCredential,
    Player,
    Store,
    Tournament,
    UnconfirmedPhone,
)
from tournaments.regulars.queries.lookups import entries_of, with_merged
from tournaments.teams.queries.lineups import members_in


def _working(**wanted: object) -> PersonCredential | None:
    """Return such a credential, unless its person is erased or its issuer has left the store."""
    rows = PersonCredential.objects.select_related("person__merged_into", "person__store", "issuer")
    credential = rows.filter(**wanted).order_by("pk").first()
    if credential is None or credential.person.erased or credential.person.main.erased:
        return None
    if credential.issuer and not rights_in_store(credential.issuer, credential.person.store):
        return None
    return credential


def credential_with_token(token: str) -> PersonCredential | None:
    """Return the token's credential, in whichever store."""
    return _working(digest=digest(token)) if token else None


def linked_credential(token: str) -> PersonCredential:
    if credential := credential_with_token(token):
        return credential
    raise MissingError(
        "no_such_link", gettext_noop("That link has been replaced. Ask staff for the new one.")
    )


def credential_with_code(code: str) -> PersonCredential | None:
    return _working(code_digest=digest(code))


def credential_in(store_id: int, token: str) -> PersonCredential | None:
    credential = credential_with_token(token)
    return credential if credential and credential.person.store_id == store_id else None


def credential_for(tournament: Tournament, token: str) -> PersonCredential | None:
    """Return the credential, if it is for the event's store. A demo knows no regulars."""
    return None if tournament.simulated else credential_in(tournament.store_id, token)


def person_with_token(store: Store, token: str) -> Person | None:
    """Return the person whom the token's holder counts as."""
    credential = credential_in(store.pk, token)
    return credential.person.main if credential else None


def entry_in(tournament: Tournament, person: Person) -> Participant | None:
    """Return the person's entry, or in a team the member who they are."""
    theirs = Q(person_uid__in=with_merged(person).values("uid"))
    member = members_in(tournament).filter(theirs).order_by("pk").first() if tournament.has_teams else None
    return member or tournament.players.filter(theirs).order_by("pk").first()


def is_entry_of(player: Participant, person: Person) -> bool:
    return with_merged(person).filter(uid=player.person_uid).exists()


def has_name(person: Person, name: str) -> bool:
    return identity(name) == identity(person.main.name)


def open_entries(person: Person) -> QuerySet[Player]:
    """Return the person's entries in events that are still to come or under way, the latest first."""
    shut = Q(tournament__finished=True) | Q(tournament__archived=True) | Q(tournament__frozen=True)
    entries = entries_of(person).filter(tournament__deleted_at=None).exclude(shut)
    return entries.select_related("tournament").order_by("-tournament__active_at")


def unconfirmed_phones(tournament: Tournament) -> QuerySet[UnconfirmedPhone]:
    """Return the phones that wait for staff, each with its entry's `name`, the earliest first.

    One whose entry has gone, or that has since joined as someone else, waits no longer.
    """
    entry = tournament.players.filter(uid=OuterRef("player_uid"))
    member = members_in(tournament).filter(uid=OuterRef("player_uid"))
    other = tournament.credentials.filter(digest=OuterRef("entry_digest")).exclude(
        Q(issued_to=OuterRef("player_uid")) | Q(member_uid=OuterRef("player_uid"))
    )
    phones = tournament.unconfirmed_phones.filter(Exists(entry) | Exists(member), ~Exists(other))
    name = Coalesce(Subquery(entry.values("display_name")), Subquery(member.values("name")[:1]))
    return phones.annotate(name=name).order_by("pk")


def unconfirmed_phone(tournament: Tournament, token: str) -> UnconfirmedPhone | None:
    """Return the request of the phone that holds this token for the event."""
    return unconfirmed_phones(tournament).filter(entry_digest=digest(token)).first() if token else None


def awaits_staff(regular_token: str) -> bool:
    return UnconfirmedPhone.objects.filter(person_digest=digest(regular_token)).exists()


def may_have_regulars(tournament: Tournament) -> bool:
    """Return whether anyone can have played here before. The players of a one-off event are not asked."""
    others = Tournament.objects.filter(store=tournament.store_id, simulated=False).exclude(pk=tournament.pk)
    return not tournament.simulated and others.exists()
