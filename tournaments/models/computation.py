from django.db import models

from tournaments.models.tournament import Tournament

LATEST = -1


class ComputationManager(models.Manager["Computation"]):
    def find(self, tournament_id: int, kind: str, as_of: int = LATEST) -> "Computation":
        """The row, made if need be, with its large answer left unread."""
        return self.defer("answer").get_or_create(tournament_id=tournament_id, kind=kind, as_of=as_of)[0]


class Computation(models.Model):
    """A cached answer of the background maths. Deleting one loses nothing."""

    class Kind(models.TextChoices):
        STANDINGS = "standings"
        ODDS = "odds"
        DUMP = "dump"  # See `ready_dumps`. Its revision is the id of an entry in the history.

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="computations")
    kind = models.CharField(max_length=12, choices=Kind)
    as_of = models.SmallIntegerField(default=LATEST)
    revision = models.PositiveBigIntegerField(default=0)  # The play revision it was computed from.
    answer = models.JSONField(null=True)
    refusal = models.JSONField(null=True)  # The message, where the rules allow no answer.
    claimed_at = models.DateTimeField(null=True)  # While a job is queued or running; its heartbeat.
    progress = models.FloatField(null=True)

    objects = ComputationManager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["tournament", "kind", "as_of"], name="one_computation")
        ]

    def __str__(self) -> str:
        return f"{self.kind} of {self.tournament}"
