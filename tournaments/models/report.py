from django.db import models
from django.utils import timezone

from tournaments.models.player import Player
from tournaments.models.round import Pod


class Report(models.Model):
    """What a player says happened. It is not a result until the event's policy makes it one."""

    class State(models.TextChoices):
        OPEN = "open"  # The author's current word on the table.
        CLOSED = "closed"  # Replaced by its author, or overtaken by staff.
        STRAY = "stray"  # Its table had changed, so staff have to look at it.

    author = models.ForeignKey(Player, models.CASCADE, related_name="reports")
    key = models.CharField(max_length=64)  # Chosen by the phone, so that a retry counts once.
    pod = models.ForeignKey(Pod, models.CASCADE, null=True, related_name="reports")
    games = models.JSONField()  # For each game, the UIDs of its winner or drawers.
    state = models.CharField(max_length=8, choices=State, default=State.OPEN)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["author", "key"], name="one_report_per_key"),
            models.UniqueConstraint(
                fields=["pod", "author"], condition=models.Q(state="open"), name="one_open_report_per_author"
            ),
        ]

    def __str__(self) -> str:
        return f"Report by {self.author}"
