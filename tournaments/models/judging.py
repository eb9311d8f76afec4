"""Judge calls, penalties and time extensions. Judges' names are stored as text, which outlives their role."""

from datetime import timedelta
from functools import cached_property

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from rulebook.limits import MAX_NAME_LENGTH
from tournaments.models.account import Account
from tournaments.models.player import Player
from tournaments.models.round import Pod, Round
from tournaments.models.team import Participant, TeamMember


def _member_of(team: Player, uid: str) -> TeamMember | None:
    return team.members.filter(uid=uid).first() if uid else None


class JudgeCall(models.Model):
    """A table that wants a judge now. Closing the call deletes it, and the history keeps it."""

    pod = models.OneToOneField(Pod, models.CASCADE, related_name="call")
    caller = models.ForeignKey(Player, models.CASCADE, related_name="calls")
    member_uid = models.CharField(max_length=36, blank=True)  # Who in the caller's team called.
    judge = models.ForeignKey(Account, models.SET_NULL, null=True, related_name="+")  # Who has taken it.
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Call from {self.pod}"

    @cached_property
    def called_by(self) -> Participant:
        return _member_of(self.caller, self.member_uid) or self.caller

    @property
    def minutes_ago(self) -> int:
        return (timezone.now() - self.created_at) // timedelta(minutes=1)


class Penalty(models.Model):
    class Kind(models.TextChoices):
        WARNING = "warning", _("Warning")
        GAME_LOSS = "game_loss", _("Game loss")  # One game of a match, which goes on.
        LOSS = "loss", _("Match loss")
        NO_SHOW = "no_show", _("No-show")
        DISQUALIFICATION = "disqualification", _("Disqualification")

    player = models.ForeignKey(Player, models.CASCADE, related_name="penalties")
    member_uid = models.CharField(max_length=36, blank=True)  # Whose it is in a team. Blank for all of it.
    kind = models.CharField(max_length=16, choices=Kind)
    infraction = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    note = models.TextField(blank=True)
    judge = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    # Numbers, so that the record outlives a round that is taken back. A loss can be for the round to come.
    round_number = models.PositiveSmallIntegerField(null=True)
    table = models.PositiveIntegerField(null=True)
    # What taking it back has to put right.
    forfeit = models.BooleanField(default=False)
    status_before = models.CharField(max_length=12, choices=Player.Status, blank=True)
    extra = models.JSONField(default=dict)

    class Meta:
        verbose_name_plural = "penalties"

    def __str__(self) -> str:
        return f"{self.player}: {self.kind}"

    @cached_property
    def member(self) -> TeamMember | None:
        """Whose it is in a team. None if it is the whole team's, or they have been replaced."""
        return _member_of(self.player, self.member_uid)

    def is_before(self, round_: Round | None) -> bool:
        return round_ is not None and (self.round_number or 0) < round_.numbers_alongside.start


class Extension(models.Model):
    """One grant of extra time at a table. `Pod.extra_minutes` is their sum."""

    pod = models.ForeignKey(Pod, models.CASCADE, related_name="extensions")
    minutes = models.PositiveSmallIntegerField()
    reason = models.CharField(max_length=200, blank=True)
    judge = models.CharField(max_length=MAX_NAME_LENGTH)

    def __str__(self) -> str:
        return f"{self.pod}: {self.minutes} min"


class DeckCheck(models.Model):
    """A check of one player's deck. Its extension gave back the time that it took."""

    extension = models.ForeignKey(Extension, models.CASCADE, related_name="deck_checks")
    player = models.ForeignKey(Player, models.CASCADE, related_name="deck_checks")
    member_uid = models.CharField(max_length=36, blank=True)  # Whose deck, in a team.

    def __str__(self) -> str:
        return f"Deck check of {self.player}"
