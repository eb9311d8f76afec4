from django.db import models
from django.utils import timezone
from django.utils.translation import gettext

from rulebook.messages import Message
from tournaments.models.tournament import Tournament


class Snapshot(models.Model):
    """A saved copy of an event's rows, to restore later. It is not the snapshot that scoring reads."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="snapshots")
    taken_at = models.DateTimeField(default=timezone.now)
    occasion = models.JSONField()
    data = models.BinaryField()  # A `tournaments.core.dumps` dump, as compressed JSON.

    def __str__(self) -> str:
        return Message.from_json(self.occasion).render(gettext)
