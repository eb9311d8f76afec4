from datetime import timedelta
from typing import ClassVar

from django.db import models
from django.utils import timezone

RESPONSE_KEPT = timedelta(hours=1)
KEY_KEPT = timedelta(days=30)


class SentFormManager(models.Manager["SentForm"]):
    def purge(self) -> None:
        now = timezone.now()
        self.filter(sent_at__lte=now - KEY_KEPT).delete()
        self.filter(sent_at__lte=now - RESPONSE_KEPT).exclude(response="").update(response="")

    def forget_responses(self) -> None:
        """Erase the stored responses, since any of them may name anyone.

        Their forms still cannot act twice.
        """
        self.exclude(response="").update(response="")


class SentForm(models.Model):
    """A form that was accepted, so that sending it again does nothing. See `podium.resending`."""

    key = models.CharField(max_length=64, primary_key=True)
    # Encrypted with the form as it was sent, which only the sender's browser has.
    response = models.TextField(blank=True)
    sent_at = models.DateTimeField(default=timezone.now, db_index=True)

    objects: ClassVar[SentFormManager] = SentFormManager()

    def __str__(self) -> str:
        return f"Form sent at {self.sent_at}"
