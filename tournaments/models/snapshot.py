from django.db import models
from django.utils import timezone
from django.utils.translation import gettext

from rulebook.messages import Message
from tournaments.models.tournament import Tournament


class Snapshot(models.Model):
    """An event's rows at one moment, to go back to. Not to be confused with what scoring reads."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="snapshots")
    taken_at = models.DateTimeField(default=timezone.now)
    occasion = models.JSONField()
    data = models.BinaryField()  # A `tournaments.dumps` dump, as compressed JSON.

    def __str__(self) -> str:
        return Message.from_json(self.occasion).render(gettext)
