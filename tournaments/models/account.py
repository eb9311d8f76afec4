from django.contrib.auth.models import AbstractUser
from django.db import models
from django.utils import timezone


class Account(AbstractUser):
    """An organizer or a member of staff. Players have no account.

    `is_superuser` marks who may invite organizers. It opens nobody else's events.
    """

    # False for an account that a staff link made, since any owner can hand those out.
    is_organizer = models.BooleanField(default=True)


class ApiToken(models.Model):
    account = models.ForeignKey(Account, models.CASCADE, related_name="api_tokens")
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Token {self.pk} of {self.account}"


class Invitation(models.Model):
    """A link that creates one organizer's account and is then deleted."""

    digest = models.CharField(max_length=64, unique=True)
    # Nobody, for the link that the server prints until its first organizer exists.
    inviter = models.ForeignKey(Account, models.CASCADE, null=True, related_name="invitations")
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Invitation {self.pk}"


class Attempt(models.Model):
    """A wrong code, or a request for a reset mail. It counts for some minutes, in every web process."""

    # Keyed digests of who is counted: a network or an account, and one browser there.
    source = models.CharField(max_length=64, db_index=True)
    browser = models.CharField(max_length=64, blank=True)
    at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return f"Attempt at {self.at}"
