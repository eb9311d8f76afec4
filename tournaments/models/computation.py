import json
import zlib
from typing import Any

from django.db import models

from tournaments.models.tournament import Tournament
from tournaments.prepared import only, prepared

LATEST = -1


@prepared
def _computations(tournament_id: int, kind: str, as_of: int) -> models.QuerySet["Computation"]:
    return Computation.objects.filter(tournament=tournament_id, kind=kind, as_of=as_of)


class ComputationManager(models.Manager["Computation"]):
    def find(self, tournament_id: int, kind: str, as_of: int = LATEST) -> "Computation":
        """The row, made if need be."""
        found = only(_computations(tournament_id, str(kind), as_of))
        return found or self.get_or_create(tournament_id=tournament_id, kind=kind, as_of=as_of)[0]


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
    refusal = models.JSONField(null=True)  # The message, where the rules allow no answer.
    claimed_at = models.DateTimeField(null=True)  # While a job is queued or running; its heartbeat.
    progress = models.FloatField(null=True)
    rests_until = models.DateTimeField(null=True)  # The next job starts no earlier.

    objects = ComputationManager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["tournament", "kind", "as_of"], name="one_computation")
        ]

    def __str__(self) -> str:
        return f"{self.kind} of {self.tournament}"


class Answer(models.Model):
    """Apart from its computation, because SQLite writes a whole row again to change one column."""

    computation = models.OneToOneField(Computation, models.CASCADE, primary_key=True, related_name="answer")
    data = models.BinaryField()  # JSON, compressed with zlib.

    def __str__(self) -> str:
        return str(self.computation)

    @classmethod
    def holding(cls, computation: Computation, value: Any) -> "Answer":
        return cls(computation=computation, data=zlib.compress(json.dumps(value).encode(), level=1))

    @property
    def value(self) -> Any:
        return json.loads(zlib.decompress(self.data))
