from django.db import models
from django.utils import timezone
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from rulebook.messages import Message
from tournaments.core.encoding import RowEncoder
from tournaments.models.player import Player
from tournaments.models.tournament import Tournament


class Change(models.Model):
    """One entry in an event's history."""

    class Severity(models.TextChoices):
        INFO = "info", pgettext_lazy("noun", "Change")
        WARNING = "warning", _("Warning")
        ERROR = "error", _("Error")

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="changes")
    at = models.DateTimeField(default=timezone.now)
    actor = models.CharField(max_length=300, blank=True)  # As text, which outlives an account. Blank: Podium.
    action = models.CharField(max_length=40)  # Declared in `core.actions`.
    severity = models.CharField(max_length=8, choices=Severity, default=Severity.INFO)
    message = models.JSONField()
    reason = models.TextField(blank=True)
    players = models.ManyToManyField(Player, related_name="changes")
    round_number = models.PositiveSmallIntegerField(null=True)
    table = models.PositiveIntegerField(null=True)
    # Each row touched, in order: {"model", "pk", "before", "after"}. A side is null where there was no row.
    rows = models.JSONField(default=list, encoder=RowEncoder)
    row_count = models.PositiveIntegerField(default=0)  # So that a list of entries need not read them.
    revision = models.PositiveBigIntegerField(default=0)  # The one it made. 0: another server's, or long ago.
    play_revision = models.PositiveBigIntegerField(default=0)  # The one it made, if it affected play.
    undoes = models.OneToOneField("self", models.SET_NULL, null=True, related_name="undone_by")

    class Meta:
        indexes = [models.Index(fields=["tournament", "revision"], name="change_feed")]

    def __str__(self) -> str:
        return Message.from_json(self.message).render(gettext)
