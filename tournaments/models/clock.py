from django.db import models

from tournaments.models.tournament import Tournament


class Clock(models.Model):
    """A running clock has an end, a paused one has seconds left, and one never started has neither."""

    clock_ends_at = models.DateTimeField(null=True)
    clock_left = models.IntegerField(null=True)

    class Meta:
        abstract = True


class PhaseClock(Clock):
    """The clock of a phase before its first round. It runs one of the format's timers at a time."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="phase_clocks")
    phase = models.PositiveSmallIntegerField()  # From 1.
    timer = models.CharField(max_length=20)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["tournament", "phase"], name="one_clock_per_phase")]

    def __str__(self) -> str:
        return f"Phase {self.phase}: {self.timer}"
