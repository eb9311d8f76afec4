from functools import cached_property

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models.functions import Coalesce
from django.utils.translation import gettext_lazy as _

from rulebook.limits import MAX_NAME_LENGTH
from tournaments.models.player import Player
from tournaments.models.team import Participant

MAX_TIMES = 20  # How often a player can earn one achievement in a round.
MAX_RULINGS = 50  # How many claims staff can decide in one go. Each is its own entry in the history.


class Claim(models.Model):
    """An achievement that a player has claimed or been given. It counts once it is confirmed."""

    class State(models.TextChoices):
        CONFIRMED = "confirmed", _("Confirmed")
        PENDING = "pending", _("Not confirmed yet")
        DISPUTED = "disputed", _("Disputed")
        REJECTED = "rejected", _("Rejected by staff")

    player = models.ForeignKey(Player, models.CASCADE, related_name="claims")
    member_uid = models.CharField(max_length=36, blank=True)  # Whose it is in a team. Blank for all of it.
    achievement_uid = models.CharField(max_length=36)  # Not a link: an event can move, and its season stays.
    name = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)  # For when no season knows the UID.
    # Numbers, so that a claim outlives a log that replaces the rounds. No round means the whole event.
    round_number = models.PositiveSmallIntegerField(null=True)
    table = models.PositiveIntegerField(null=True)  # Where it was claimed.
    # A phone says which time it means, so a retry, or a tablemate who claims the same, adds no second one.
    occurrence = models.PositiveSmallIntegerField(
        default=1, validators=[MinValueValidator(1), MaxValueValidator(MAX_TIMES)]
    )

    author = models.ForeignKey(Player, models.CASCADE, null=True, related_name="claims_made")  # None: staff.
    objector = models.ForeignKey(Player, models.CASCADE, null=True, related_name="claims_disputed")
    confirmed = models.BooleanField(default=False)
    ruled = models.BooleanField(default=False)  # Staff have decided, so no player can change it.

    class Meta:
        constraints = [
            models.UniqueConstraint(
                "player",
                "member_uid",
                "achievement_uid",
                Coalesce("round_number", 0),
                "occurrence",
                name="one_claim_per_occurrence",
            )
        ]

    def __str__(self) -> str:
        return f"Claim of {self.player}"

    @cached_property
    def earner(self) -> Participant:
        member = self.player.members.filter(uid=self.member_uid).first() if self.member_uid else None
        return member or self.player

    @property
    def state(self) -> "Claim.State":
        if self.confirmed:
            return self.State.CONFIRMED
        if self.ruled:
            return self.State.REJECTED
        return self.State.DISPUTED if self.objector_id else self.State.PENDING
