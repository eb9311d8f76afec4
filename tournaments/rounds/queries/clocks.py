"""What a round's clock shows at this moment."""

from dataclasses import dataclass

from django.utils import timezone

from rulebook.config import Config
from rulebook.phases import open_phase_at
from tournaments.models import Round
from tournaments.models.clock import Clock


@dataclass(frozen=True)
class Reading:
    started: bool
    running: bool
    seconds_left: float  # Negative in overtime.

    @property
    def is_timed(self) -> bool:
        return self.started or self.seconds_left > 0

    @property
    def text(self) -> str:
        minutes, seconds = divmod(abs(round(self.seconds_left)), 60)
        return f"{'+' if self.seconds_left < 0 else ''}{minutes}:{seconds:02}"


def read_clock(config: Config, round_: Round, extra_minutes: int = 0) -> Reading:
    """Return what the round's clock shows now. With a table's `extra_minutes`, it is that table's clock."""
    if open_phase_at(config, round_.number, round_.stage):
        return Reading(False, False, 0)
    return reading_of(round_, config.round_minutes(round_.number, round_.stage), extra_minutes)


def reading_of(clock: Clock, minutes: int, extra_minutes: int = 0) -> Reading:
    """Return what a clock shows now. It stands at `minutes` until it is started or adjusted."""
    extra = extra_minutes * 60
    if clock.clock_ends_at is not None:
        return Reading(True, True, (clock.clock_ends_at - timezone.now()).total_seconds() + extra)
    if clock.clock_left is not None:
        return Reading(True, False, clock.clock_left + extra)
    return Reading(False, False, minutes * 60 + extra)
