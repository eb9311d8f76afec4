from datetime import datetime, timedelta

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tournaments.models.tournament import Tournament

USUAL_MINUTES = 10
MAX_MINUTES = 120


class Announcement(models.Model):
    """A short message from staff to the room. `Tournament.announcement` is the event's description."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="announcements")
    text = models.CharField(_("Announcement"), max_length=160)  # What a projector has room for.
    sent_at = models.DateTimeField(default=timezone.now)
    minutes = models.PositiveSmallIntegerField(
        default=USUAL_MINUTES, validators=[MinValueValidator(1), MaxValueValidator(MAX_MINUTES)]
    )
    taken_down = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.text

    @property
    def ends_at(self) -> datetime:
        """When it stops showing, unless it is replaced or taken down first."""
        return self.sent_at + timedelta(minutes=self.minutes)
