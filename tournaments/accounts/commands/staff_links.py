"""The one-time links that bring in an event's staff and a store's members alike."""

from collections.abc import Iterable
from typing import TypeVar

from django.db.models import QuerySet

from rulebook.messages import RuleError, gettext_noop
from rulebook.names import identity, tidy
from tournaments.core.credentials import digest, new_token
from tournaments.core.errors import ConflictError, MissingError
from tournaments.core.limits import check_fields
from tournaments.models import Account, StaffMember, StoreMember

Member = TypeVar("Member", StaffMember, StoreMember)


def checked_name(model: type[Member], name: str, taken: Iterable[str]) -> str:
    """Return a newcomer's name, tidied. Refuse one that would not tell them from the others."""
    if not (name := tidy(name)):
        raise RuleError("no_name", gettext_noop("A member of staff needs a name."))
    check_fields(model, name=name)
    if identity(name) in map(identity, taken):
        raise ConflictError(
            "name_taken",
            gettext_noop("%(name)s is on the staff already. Give them a new link, or add an initial."),
            name=name,
        )
    return name


def new_link(member: Member, issuer: Account) -> str:
    """Replace the member's link, and return its token."""
    token = new_token()
    _save_link(member, digest(token), issuer)
    return token


def end_link(member: Member) -> None:
    _save_link(member, "", None)


def _save_link(member: Member, token_digest: str, issuer: Account | None) -> None:
    """Save the link directly, since an `Edit` would copy it into the history."""
    member.invitation_digest, member.issuer = token_digest, issuer
    member.save(update_fields=["invitation_digest", "issuer"])


def waiting_for(model: type[Member], token: str) -> QuerySet[Member]:
    return model.objects.filter(account=None, invitation_digest=digest(token))


def first_invited(waiting: QuerySet[Member]) -> Member:
    member = waiting.first()
    if member is None:
        raise MissingError("invitation_used", gettext_noop("This link has been used or has expired."))
    return member
