"""The console's next step in open play."""

from dataclasses import replace

from rulebook.phases import Phase
from tournaments.events.queries.steps import NextStep, Step
from tournaments.models import Tournament
from tournaments.open_play.queries.night import is_open_play_next

_TEMPLATE = "open_play/step.html"


def running_step(usual: NextStep) -> NextStep:
    """While the queue is open, it runs by itself until staff close it."""
    return NextStep(
        Step.CLOSE_QUEUE, outstanding=usual.outstanding, disputed=usual.disputed, template=_TEMPLATE
    )


def closed_step(tournament: Tournament, phase: Phase, usual: NextStep) -> NextStep:
    if usual.step is Step.AWAIT_RESULTS or (usual.step is Step.CHOOSE_RULES and not usual.obstacle):
        return usual
    if is_open_play_next(tournament):
        return NextStep(Step.OPEN_QUEUE, template=_TEMPLATE)
    return replace(usual, may_add_round=False, template=_TEMPLATE) if usual.step is Step.FINISH else usual
