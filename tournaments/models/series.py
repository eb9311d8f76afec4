from django.db import models

from tournaments.models.store import Store


class Series(models.Model):
    """An event and its repeats. While it is running, each next one is made as a copy of the latest."""

    store = models.ForeignKey(Store, models.CASCADE, related_name="series")
    running = models.BooleanField(default=True)
    # The date of the last event made. It outlasts that event, so that a deleted week is not made again.
    made_until = models.DateField(null=True)

    def __str__(self) -> str:
        return f"Series {self.pk}"
