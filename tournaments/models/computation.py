import json
import zlib
from typing import Any

from django.db import models

from tournaments.models.tournament import Tournament

LATEST = -1


class ComputationManager(models.Manager["Computation"]):
    def find(self, tournament_id: int, kind: str, as_of: int = LATEST) -> "Computation":
        """Return the row, creating it if need be."""
        return self.get_or_create(tournament_id=tournament_id, kind=kind, as_of=as_of)[0]


class Computation(models.Model):
    """A cached result of the background maths. Deleting one loses nothing."""

    class Kind(models.TextChoices):
        STANDINGS = "standings"
        ODDS = "odds"
        DUMP = "dump"  # See `core.prebuilt_dumps`. Its revision is the event's `revision`.

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="computations")
    kind = models.CharField(max_length=12, choices=Kind)
    as_of = models.SmallIntegerField(default=LATEST)
    revision = models.PositiveBigIntegerField(default=0)  # The play revision it was computed from.
    version = models.CharField(max_length=16, blank=True)  # The `CODE_VERSION` that computed it.
    refusal = models.JSONField(null=True)  # The message, where the rules allow no result.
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

    @property
    def is_live(self) -> bool:
        """Whether these are the latest standings, which a room may be waiting for."""
        return self.kind == self.Kind.STANDINGS and self.as_of == LATEST


class Answer(models.Model):
    """A computation's result.

    It has its own table because SQLite rewrites a whole row to change one column.
    """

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
