"""The steps that a phase puts in place of the console's usual one."""

from collections.abc import Callable

from rulebook.phases import Phase, phase_at
from tournaments.events.queries.steps import NextStep, Step
from tournaments.models import Round, Tournament

# By the format's name. Each is given the usual step, and returns it or one of its own.
FORMAT_STEPS: dict[str, Callable[[Tournament, Phase, NextStep], NextStep]] = {}


def phase_step(tournament: Tournament, published: list[Round], usual: NextStep) -> NextStep:
    """Return the next step as the phase that is being played, or is about to be, has it."""
    if usual.step is Step.FINISHED or tournament.ruleset is None:
        return usual
    if usual.step is Step.CUT or any(round_.format.knocks_out for round_ in published[-1:]):
        return usual
    played = sum(not round_.unfilled for round_ in published)
    phase = phase_at(tournament.config, played if usual.step is Step.AWAIT_RESULTS else played + 1)
    supply = FORMAT_STEPS.get(phase.format.name)
    return supply(tournament, phase, usual) if supply else usual
