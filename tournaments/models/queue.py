from django.db import models
from django.utils import timezone

from rulebook.formats.open_play import ANY_BRACKET
from tournaments.models.player import Player


class QueueEntry(models.Model):
    """What a player wants of open play.

    They are waiting whenever they are `queued`, active and at no table. So a result puts them back in the
    queue, and undoing it takes them out again, with no change to this row.
    """

    player = models.OneToOneField(Player, models.CASCADE, related_name="queue_entry")
    queued = models.BooleanField(default=False)
    since = models.DateTimeField(default=timezone.now)  # Their wait starts here, or as their last game ended.
    bracket = models.PositiveSmallIntegerField(default=ANY_BRACKET)
    party = models.PositiveIntegerField(default=0)  # The code that friends who queue together share.
    # These two last until their next pod starts.
    accepts = models.JSONField(default=list)  # The offers that they took.
    parted = models.CharField(max_length=36, blank=True)  # The UID of their pod that was dissolved.

    class Meta:
        verbose_name_plural = "queue entries"

    def __str__(self) -> str:
        return f"{self.player} in the queue"
