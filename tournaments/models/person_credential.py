from django.db import models
from django.utils import timezone

from tournaments.core import credentials
from tournaments.models.account import Account
from tournaments.models.person import Person
from tournaments.models.tournament import Tournament


class PersonCredential(models.Model):
    """A phone's or a link's authority to enter a store's events as a regular. Deleting it revokes it."""

    person = models.ForeignKey(Person, models.CASCADE, related_name="credentials")
    digest = models.CharField(max_length=64, unique=True)
    # The phones that were connected with one code share these three.
    code_digest = models.CharField(max_length=64, db_index=True)
    issued_at = models.DateTimeField(default=timezone.now)
    # The member who has seen the code. It works only while they are in the store.
    issuer = models.ForeignKey(Account, models.CASCADE, null=True, related_name="+")

    def __str__(self) -> str:
        return f"Credential of {self.person}"

    @classmethod
    def for_token(cls, person: Person, token: str, issuer: Account | None = None) -> "PersonCredential":
        return cls(
            person=person,
            digest=credentials.digest(token),
            code_digest=credentials.digest(credentials.regular_code(token)),
            issuer=issuer,
        )


class UnconfirmedPhone(models.Model):
    """A phone that says it is an entry's person. It has no authority until staff confirm that."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="unconfirmed_phones")
    # No link, or removing the player would copy these digests into the history. It can be a member's.
    player_uid = models.CharField(max_length=36)
    # What confirming stores in the entry's `Credential`, and in the `PersonCredential`.
    entry_digest = models.CharField(max_length=64, unique=True)
    entry_code_digest = models.CharField(max_length=64)
    person_digest = models.CharField(max_length=64, db_index=True)
    person_code_digest = models.CharField(max_length=64)

    def __str__(self) -> str:
        return f"Phone {self.number}"

    @property
    def number(self) -> int:
        """What the phone shows, so that staff confirm the one in front of them. It is no secret."""
        return 100 + self.pk * 379 % 900  # Any 900 in a row differ, and neighbours look unlike.
