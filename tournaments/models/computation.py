from django.db import models

from tournaments.models.tournament import Tournament


class Computation(models.Model):
    """A cached answer of the background maths. Deleting one loses nothing."""

    class Kind(models.TextChoices):
        STANDINGS = "standings"
        ODDS = "odds"

    LATEST = -1

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="computations")
    kind = models.CharField(max_length=12, choices=Kind)
    as_of = models.SmallIntegerField(default=LATEST)
    revision = models.PositiveBigIntegerField(default=0)  # The play revision it was computed from.
    answer = models.JSONField(null=True)
    refusal = models.JSONField(null=True)  # The message, where the rules allow no answer.
    claimed_at = models.DateTimeField(null=True)  # While a job is queued or running; its heartbeat.
    progress = models.FloatField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["tournament", "kind", "as_of"], name="one_computation")]

    def __str__(self) -> str:
        return f"{self.kind} of {self.tournament}"
