"""An event's phases, and how far each has come."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from django.db.models import Max

from rulebook.phases import Phase, phases_of
from tournaments.divisions.queries.plans import plan_in
from tournaments.models import GroupSeat, Round, Tournament
from tournaments.rounds.queries.progress import outstanding_pods
from tournaments.schedules.forecasts import forecast_of


class State(StrEnum):
    PLANNED = "planned"
    READY = "ready"  # Its cut is made or its groups are drawn, and it has no round yet.
    UNDER_WAY = "under_way"
    OVER = "over"


@dataclass(frozen=True)
class PhaseState:
    phase: Phase
    state: State
    published: int  # Its rounds so far.
    groups: int  # 0 until they are drawn.
    has_length: bool = True

    @property
    def rounds(self) -> int | None:
        """Its length, or None while that waits for its field, or if nobody plays it in rounds."""
        return self.phase.rounds if self.has_length and self.phase.format.has_rounds else None


def group_counts(tournament: Tournament) -> dict[int, int]:
    """Return how many groups each phase has, by its number. One with none is left out."""
    seats = GroupSeat.objects.filter(player__tournament=tournament).order_by()
    return dict(seats.values_list("phase").annotate(Max("group")))


def phase_states(tournament: Tournament, published: Sequence[Round]) -> list[PhaseState]:
    groups = group_counts(tournament) if tournament.config.phase_settings else {}
    numbers = [round_.phase.number for round_ in published]
    states: list[PhaseState] = []
    forecast = forecast_of(tournament)
    plan = plan_in(tournament)
    for phase in phases_of(plan.overall if plan else forecast.config):
        own, drawn = numbers.count(phase.number), groups.get(phase.number, 0)
        if not own:
            is_ready = drawn or (states and states[-1].phase.has_advanced)
            state = State.READY if is_ready else State.PLANNED
        elif tournament.finished or numbers[-1] > phase.number:
            state = State.OVER
        else:
            is_over = own >= phase.rounds and not outstanding_pods(published[-1]).exists()
            state = State.OVER if is_over else State.UNDER_WAY
        states.append(PhaseState(phase, state, own, drawn, phase.number not in forecast.unknown))
    return states
