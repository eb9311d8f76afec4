"""The steps that a phase puts in place of the console's usual one."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from pairing.advancing import check_enough_stay, line_for_ties
from rulebook.advancing import advancement_due, cuts_made, who_goes_on
from rulebook.config import SWISS, Advancement
from rulebook.formats.open_play import OpenPlay
from rulebook.messages import RuleError
from rulebook.phases import Phase, phase_at
from rulebook.schedule import round_title
from tournaments.events.queries.steps import NextStep, Step
from tournaments.groups.queries.charts import phase_ahead
from tournaments.models import Round, Tournament
from tournaments.open_play.queries.night import open_phase_after
from tournaments.open_play.queries.steps import closed_step, running_step
from tournaments.phases.queries.cuts import Cut, near_the_line, passed_over, stored_cut
from tournaments.phases.queries.states import group_counts
from tournaments.schedules.forecasts import forecast_of

_BETWEEN_ROUNDS = (Step.PAIR, Step.PUBLISH)

# By the format's name. Each is given the usual step, and returns it or one of its own.
FORMAT_STEPS: dict[str, Callable[[Tournament, Phase, NextStep], NextStep]] = {OpenPlay.name: closed_step}


def phase_step(tournament: Tournament, published: list[Round], usual: NextStep) -> NextStep:
    """Return the next step as the phase that is being played, or is about to be, has it."""
    if usual.step is Step.FINISHED or tournament.ruleset is None:
        return usual
    if tournament.queue_open and open_phase_after(tournament, published[-1] if published else None):
        return running_step(usual)
    played = sum(not round_.unfilled for round_ in published)
    if usual.step in (Step.PAIR, Step.CUT, Step.FINISH) and (refusal := forecast_of(tournament).refusal):
        return NextStep(
            Step.CHOOSE_RULES, round_title(tournament.config, played + 1, SWISS), obstacle=refusal
        )
    if usual.step is Step.CUT or any(round_.format.knocks_out for round_ in published[-1:]):
        return usual
    phase = phase_at(tournament.config, played if usual.step is Step.AWAIT_RESULTS else played + 1)
    # It is too late for a cut or a draw once another program has begun to seat the round.
    is_between = usual.step is Step.PAIR and played == len(published)
    if is_between and (opening := _opening_step(tournament, phase, played, usual)):
        return opening
    if usual.step in _BETWEEN_ROUNDS and played < phase.last_round:
        usual = replace(usual, advice=phase.format.pairing_advice(played + 1 - phase.first_round))
    if phase.format.keeps_schedule:
        usual = replace(usual, may_add_round=False)
    if usual.step in _BETWEEN_ROUNDS and played in cuts_made(tournament.config):
        usual = replace(usual, passed_over=passed_over(tournament, played))
    supply = FORMAT_STEPS.get(phase.format.name)
    return supply(tournament, phase, usual) if supply else usual


def _opening_step(tournament: Tournament, phase: Phase, played: int, usual: NextStep) -> NextStep | None:
    """Return the step that makes the cut or draws the groups before the next round, if either is due."""
    if rule := advancement_due(tournament.config, played):
        cut = stored_cut(tournament, rule)
        if cut is None or cut.leaving:
            return _cut_step(tournament, rule, cut, usual)
    if phase == phase_ahead(tournament) and phase.number not in group_counts(tournament):
        return replace(usual, template="groups/step.html", details={"phase": phase})
    return None


def _cut_step(tournament: Tournament, rule: Advancement, cut: Cut | None, usual: NextStep) -> NextStep:
    details: dict[str, Any] = {"rule": who_goes_on(rule)}
    step = replace(usual, step=Step.CUT, template="phases/cut_step.html", details=details)
    if cut is None:
        return step
    try:
        check_enough_stay(tournament.config, len(cut.staying))
    except RuleError as error:
        return replace(step, step=Step.CHOOSE_RULES, obstacle=error.message)
    line = line_for_ties(cut.standings, rule, len(cut.staying))
    return replace(step, line=line, details=details | near_the_line(tournament, cut))
