"""The one thing that an event needs next."""

from dataclasses import dataclass, field, replace
from enum import StrEnum

import pairing
from rulebook.config import SWISS
from rulebook.messages import Message
from rulebook.schedule import has_brackets, next_stage, round_title
from scoring import SCORINGS
from tournaments.models import Round, Tournament
from tournaments.queries.computed import shared_snapshot
from tournaments.queries.progress import outstanding_pods


class Step(StrEnum):
    CHOOSE_RULES = "choose_rules"
    ADD_PLAYERS = "add_players"
    PAIR = "pair"
    CUT = "cut"
    PUBLISH = "publish"
    AWAIT_RESULTS = "await_results"
    FINISH = "finish"
    FINISHED = "finished"


@dataclass(frozen=True)
class NextStep:
    step: Step
    title: Message | None = None  # Of the round to pair.
    outstanding: list[int] = field(default_factory=list)
    disputed: list[int] = field(default_factory=list)


def _stage_after(tournament: Tournament, played: list[Round]) -> int | None:
    config = tournament.config
    if played and not played[-1].is_swiss and has_brackets(config):
        event = shared_snapshot(tournament)
        return pairing.upcoming_stage(replace(event, rounds=event.rounds[: len(played)]))
    return next_stage(config, [round_.stage for round_ in played])


def next_step(tournament: Tournament, published: list[Round], has_draft: bool, players: int) -> NextStep:
    config = tournament.config
    if tournament.ruleset is None or config.scoring_logic not in SCORINGS:
        return NextStep(Step.CHOOSE_RULES)
    if tournament.finished:
        return NextStep(Step.FINISHED)
    played = [round_ for round_ in published if not round_.unfilled]
    if played and (pods := list(outstanding_pods(played[-1]).values_list("table", "disputed"))):
        disputed = [table for table, is_disputed in pods if is_disputed]
        return NextStep(Step.AWAIT_RESULTS, outstanding=[table for table, _ in pods], disputed=disputed)
    if has_draft:
        return NextStep(Step.PUBLISH)
    if not played and players < min(config.pod_sizes):
        return NextStep(Step.ADD_PLAYERS)
    swiss_begun = played != published and all(round_.is_swiss for round_ in published)
    stage = SWISS if swiss_begun else _stage_after(tournament, played)
    if stage is None:
        return NextStep(Step.FINISH)
    is_cut = stage != SWISS and bool(played) and played[-1].is_swiss
    return NextStep(Step.CUT if is_cut else Step.PAIR, round_title(config, len(played) + 1, stage))
