"""What a phase's timers show before its first round."""

from dataclasses import dataclass

from rulebook.formats.base import Timer
from tournaments.groups.queries.charts import Chart
from tournaments.models import PhaseClock
from tournaments.rounds.queries.clocks import Reading, reading_of


@dataclass(frozen=True)
class TimerState:
    timer: Timer
    reading: Reading
    is_first: bool
    later: list[Timer]  # Those that can follow it.
    key: str  # A page sends it back, to say which timer it showed.


def timers_of(chart: Chart) -> list[Timer]:
    """Return the timers that have any minutes, and the one that is on the clock."""
    on_clock = chart.clock.timer if chart.clock else ""
    timers = chart.phase.format.timers if chart.is_ahead else ()
    return [timer for timer in timers if timer.name == on_clock or chart.phase.params[timer.minutes.name]]


def read_timer(chart: Chart, timer: Timer) -> Reading:
    """Return what the timer shows. One that is not on the clock stands at its full length."""
    clock = chart.clock if chart.clock and chart.clock.timer == timer.name else PhaseClock()
    return reading_of(clock, chart.phase.params[timer.minutes.name])


def current_timer(chart: Chart) -> TimerState | None:
    """Return the timer that is on the clock, or else the first. None if the phase has none now."""
    if not (timers := timers_of(chart)):
        return None
    index = next((i for i, timer in enumerate(timers) if chart.clock and chart.clock.timer == timer.name), 0)
    timer = timers[index]
    return TimerState(
        timer, read_timer(chart, timer), index == 0, timers[index + 1 :], f"{chart.phase.number}/{timer.name}"
    )
