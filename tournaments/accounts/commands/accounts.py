"""Organizers' accounts, invitations and API tokens."""

from datetime import timedelta
from itertools import count

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.text import slugify

from rulebook.messages import RuleError, gettext_noop
from tournaments.core.credentials import digest, new_token
from tournaments.core.errors import ForbiddenError, MissingError
from tournaments.models import Account, ApiToken, Invitation

INVITATION_LIFETIME = timedelta(days=7)


def _invitation_path(inviter: Account | None) -> str:
    token = new_token()
    Invitation.objects.create(digest=digest(token), inviter=inviter)
    return reverse("accept-invitation", args=[token])


@transaction.atomic
def first_organizer_path() -> str | None:
    """Return a one-time link, or None once the first organizer exists. It replaces any printed before."""
    Invitation.objects.filter(inviter=None).delete()
    return None if Account.objects.filter(is_superuser=True).exists() else _invitation_path(None)


def invite_organizer(actor: Account) -> str:
    if not actor.is_superuser:
        raise ForbiddenError(
            "forbidden", gettext_noop("Only this server's first organizer can invite others.")
        )
    return _invitation_path(actor)


def valid_invitations(token: str) -> QuerySet[Invitation]:
    return Invitation.objects.filter(
        digest=digest(token), created_at__gt=timezone.now() - INVITATION_LIFETIME
    )


@transaction.atomic
def accept_invitation(token: str, account: Account) -> None:
    """Save the new account and use up the link."""
    invitation = valid_invitations(token).select_for_update().first()
    if invitation is None:
        raise MissingError("invitation_used", gettext_noop("This link has been used or has expired."))
    account.is_superuser = invitation.inviter_id is None
    account.save()
    invitation.delete()


def create_staff_account(name: str) -> Account:
    """Create an account that is named after its holder, with no password until they choose one."""
    stem = slugify(name, allow_unicode=True)[:100] or "staff"
    usernames = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    free = next(name for name in usernames if not Account.objects.filter(username__iexact=name).exists())
    return Account.objects.create_user(free, is_organizer=False)


def create_api_token(account: Account) -> str:
    token = new_token()
    ApiToken.objects.create(account=account, digest=digest(token))
    return token


def revoke_api_token(account: Account, token_id: int) -> None:
    account.api_tokens.filter(pk=token_id).delete()


@transaction.atomic
def issue_api_token(username: str) -> str:
    """Create a token for the server's operator.

    An organizer who does not exist is created, with no password.
    """
    account = Account.objects.filter(username=username).first()
    if account is None:
        account = Account(username=username)
        account.set_unusable_password()
        try:
            account.full_clean()
        except ValidationError as error:
            raise RuleError(
                "invalid_username", gettext_noop("Not a usable username: %(why)s"), why=error.messages[0]
            ) from error
        account.save()
    return create_api_token(account)
