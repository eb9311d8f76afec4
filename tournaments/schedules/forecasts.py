"""How many rounds an event with a schedule will take, as its field is now.

The stored settings take in a drop or a late arrival only with the next draw or pairing.
"""

from copy import copy
from functools import partial

from pairing.lengths import Forecast, forecast
from rulebook.config import Config
from rulebook.phases import scoring_phases, with_phase_length
from tournaments.core.actions import Scope
from tournaments.core.event_cache import cached
from tournaments.core.snapshot_cache import OUTSIDE_THE_SNAPSHOT, cached_snapshot
from tournaments.models import Tournament
from tournaments.schedules.queries import scheduled_phases


def forecast_of(tournament: Tournament) -> Forecast:
    if not scheduled_phases(tournament):
        return Forecast(tournament.config)
    return cached(
        tournament, "forecast", partial(_read, tournament), ignores=(*OUTSIDE_THE_SNAPSHOT, Scope.RESULT)
    )


def _read(tournament: Tournament) -> Forecast:
    return forecast(cached_snapshot(tournament).event)


def as_forecast(tournament: Tournament) -> Tournament:
    """Return the event with the lengths that are forecast. It is for reading, and must not be saved."""
    if not scheduled_phases(tournament):
        return tournament
    expected = copy(tournament)
    expected.settings = forecast_of(tournament).config.to_json()
    return expected


def planned_config(tournament: Tournament) -> Config:
    """Return the settings as staff edit them: a schedule that is not drawn is as long as its field needs."""
    expected, config = forecast_of(tournament), tournament.config
    for phase in scoring_phases(expected.config):
        if phase.number in expected.undrawn:
            config = with_phase_length(config, phase.number, phase.rounds)
    return config
