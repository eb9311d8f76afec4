"""What a round's clock shows at this moment."""

from dataclasses import dataclass

from django.utils import timezone

from rulebook.config import Config
from tournaments.models import Round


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
    extra = extra_minutes * 60
    if round_.clock_ends_at is not None:
        return Reading(True, True, (round_.clock_ends_at - timezone.now()).total_seconds() + extra)
    if round_.clock_left is not None:
        return Reading(True, False, round_.clock_left + extra)
    return Reading(False, False, config.round_minutes(round_.number, round_.stage) * 60 + extra)
