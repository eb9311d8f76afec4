from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tournaments.models.player import Player
from tournaments.models.round import Pod


class Report(models.Model):
    """What a player says happened. It is not a result until the event's policy makes it one."""

    class State(models.TextChoices):
        OPEN = "open"  # The author's current report for the table.
        CLOSED = "closed"  # Replaced by its author, or overtaken by staff.
        STRAY = "stray"  # It no longer fits its table, so staff have to look at it.

    class Stance(models.TextChoices):
        """A player's answer to an intentional draw."""

        AGREE = "agree", _("Agrees to an intentional draw")
        CONCEDE = "concede", _("Concedes, and lets the others draw")
        WITHDRAW = "withdraw", _("No longer agrees to a draw")

    class Cause(models.TextChoices):
        """Why a report is stray."""

        TABLE_CHANGED = "table_changed", _("The table had changed when the report arrived.")
        RESULT_STANDS = "result_stands", _("The table already had a different result, which stands.")

    author = models.ForeignKey(Player, models.CASCADE, related_name="reports")
    team_seat = models.PositiveSmallIntegerField(default=0)  # From 1, if it is about one seat's match.
    key = models.CharField(max_length=64)  # Chosen by the phone, so that a retry counts once.
    pod = models.ForeignKey(Pod, models.CASCADE, null=True, related_name="reports")
    # For each game, the UIDs of its winner or drawers. A stance has none until the whole table has answered.
    games = models.JSONField(default=list)
    stance = models.CharField(max_length=8, choices=Stance, blank=True)
    state = models.CharField(max_length=8, choices=State, default=State.OPEN)
    created_at = models.DateTimeField(default=timezone.now)

    # A stray report has no pod, since its table may be gone. It keeps in words what the player saw and said.
    cause = models.CharField(max_length=16, choices=Cause, blank=True)
    round_number = models.PositiveSmallIntegerField(null=True)
    table = models.PositiveIntegerField(null=True)
    saw = models.TextField(blank=True)
    said = models.TextField(blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["author", "key", "team_seat"], name="one_report_per_key"),
            models.UniqueConstraint(
                fields=["pod", "author", "team_seat"],
                condition=models.Q(state="open"),
                name="one_open_report_per_author",
            ),
        ]

    def __str__(self) -> str:
        return f"Report by {self.author}"
