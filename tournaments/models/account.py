from django.contrib.auth.models import AbstractUser
from django.db import models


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
