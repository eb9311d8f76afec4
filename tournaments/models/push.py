from django.db import models

from tournaments.models.player import Credential


class PushSender(models.Model):
    """This server as push services know it. There is one row, so every process and backup has the key."""

    private_key = models.TextField()  # As PEM.
    busy_until = models.DateTimeField(null=True)  # The lease of the one task that is sending.

    def __str__(self) -> str:
        return "Push sender"


class PushSubscription(models.Model):
    """One browser's wish to be notified in one event. Its endpoint and keys are secrets."""

    credential = models.ForeignKey(Credential, models.CASCADE, related_name="push_subscriptions")
    endpoint = models.CharField(max_length=2000)
    digest = models.CharField(max_length=64)  # Of the endpoint, so that a page can ask without sending it.
    service = models.CharField(max_length=300)  # The endpoint's origin.
    p256dh = models.CharField(max_length=88)
    auth = models.CharField(max_length=24)
    language = models.CharField(max_length=10)

    # By subject, enough of the last notification to tell whether there is news. It holds no names.
    told = models.JSONField(default=dict)
    due_at = models.DateTimeField(null=True, db_index=True)  # Set while there may be news.
    revision = models.PositiveBigIntegerField(default=0)  # Of the latest change that concerned it.
    failures = models.PositiveIntegerField(default=0)  # In a row.

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["credential", "digest"], name="one_subscription_per_browser")
        ]

    def __str__(self) -> str:
        return f"Push subscription {self.pk}"
