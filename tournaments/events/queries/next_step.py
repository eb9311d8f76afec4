"""The one thing that an event needs next."""

from dataclasses import replace

import pairing
from pairing.divisions import naming_divisions
from pairing.sizes import size_rules, too_few_players
from rulebook.advancing import has_steps_between_rounds
from rulebook.config import SWISS
from rulebook.divisions import DivisionPlan
from rulebook.limits import MAX_ROUNDS
from rulebook.messages import RuleError
from rulebook.schedule import check_length, has_brackets, next_stage, round_title
from scoring import SCORINGS
from tournaments.divisions.queries.plans import overall_config, plan_in, turnout_of
from tournaments.events.queries.steps import NextStep as NextStep
from tournaments.events.queries.steps import Step as Step
from tournaments.models import Player, Round, Tournament
from tournaments.phases.queries.steps import phase_step
from tournaments.rounds.queries.progress import outstanding_pods
from tournaments.rounds.queries.reservations import arrangement_of
from tournaments.schedules.forecasts import as_forecast
from tournaments.standings.queries import computed
from tournaments.standings.queries.ties import FIRST_PLACE

_OPPONENTS = 2


def next_step(tournament: Tournament, published: list[Round], has_draft: bool, players: int) -> NextStep:
    tournament = as_forecast(tournament)
    usual = _usual_step(tournament, published, has_draft, players)
    return phase_step(tournament, published, usual) if has_steps_between_rounds(tournament.config) else usual


def _usual_step(tournament: Tournament, published: list[Round], has_draft: bool, players: int) -> NextStep:
    config = overall_config(tournament)
    if tournament.ruleset is None or config.scoring_logic not in SCORINGS:
        return NextStep(Step.CHOOSE_RULES)
    played = [round_ for round_ in published if not round_.unfilled]
    after_scoring = bool(played) and not played[-1].format.knocks_out
    # Beside a playoff, a division with no cut is won in the standings.
    winners_line = FIRST_PLACE if after_scoring or (played and plan_in(tournament)) else 0
    if tournament.finished:
        return NextStep(Step.FINISHED, line=winners_line)
    if played and (pods := list(outstanding_pods(played[-1]).values_list("table", "disputed"))):
        disputed = [table for table, is_disputed in pods if is_disputed]
        return NextStep(Step.AWAIT_RESULTS, outstanding=[table for table, _ in pods], disputed=disputed)
    scoring_begun = played != published and all(not round_.format.knocks_out for round_ in published)
    stage = SWISS if scoring_begun else _stage_after(tournament, played)
    if stage is None:
        return NextStep(
            Step.FINISH, line=winners_line, may_add_round=after_scoring and _may_be_longer(tournament, played)
        )
    refusal = _pairing_refusal(tournament, played, stage, players) if played == published else None
    obstacle = refusal.message if refusal else None
    line = config.top_cut if after_scoring and stage != SWISS else 0
    has_no_table = refusal is not None and refusal.code == "no_table_to_pair"
    # Before the playoff, a draft that cannot be paired again can still be mended by hand.
    if has_draft and (not refusal or (stage == SWISS and players >= _OPPONENTS and not has_no_table)):
        return NextStep(Step.PUBLISH, obstacle=obstacle, line=line)
    if not played and players < min(config.pod_sizes):
        return NextStep(Step.ADD_PLAYERS)
    if refusal and refusal.code == "too_few_players":
        return NextStep(Step.FINISH, obstacle=obstacle, line=winners_line)
    title = round_title(config, len(played) + 1, stage)
    if refusal:
        lacks_byes = refusal.code == "cannot_seat" and stage == SWISS and not size_rules(config).allow_bye
        may_end = has_no_table and bool(played)
        return NextStep(
            Step.CHOOSE_RULES, title, obstacle=obstacle, may_allow_byes=lacks_byes, may_end_swiss=may_end
        )
    return NextStep(Step.CUT if line else Step.PAIR, title, line=line)


def _may_be_longer(tournament: Tournament, played: list[Round]) -> bool:
    """Return whether anyone would play a round that is added to the event's."""
    plan = plan_in(tournament)
    follows = (each.n_rounds is None for each in plan.config.divisions if each.name in plan.divisions)
    return len(played) < MAX_ROUNDS and (not plan.pairs_apart or any(follows))


def _stage_after(tournament: Tournament, played: list[Round]) -> int | None:
    config = overall_config(tournament)
    if played and played[-1].format.knocks_out and (has_brackets(config) or plan_in(tournament)):
        event = computed.shared_snapshot(tournament)
        return pairing.upcoming_stage(replace(event, rounds=event.rounds[: len(played)]))
    stage, turnout = next_stage(config, [round_.stage for round_ in played]), turnout_of(tournament)
    if stage != SWISS and turnout.plan and not any(line.cut and line.players > 1 for line in turnout.lines):
        return None  # Each division that has a cut has too few players for one.
    return stage


def _pairing_refusal(
    tournament: Tournament, played: list[Round], stage: int, players: int
) -> RuleError | None:
    """Return the error that pairing would raise, if any, without the work of pairing a scoring round."""
    by_hand = arrangement_of(tournament)
    is_cut = bool(played) and not played[-1].format.knocks_out
    try:
        if is_cut and stage != SWISS and players >= _OPPONENTS:
            check_length(overall_config(tournament), len(played))
        if stage == SWISS:
            _check_scoring_round(tournament, len(played) + 1, players, by_hand)
        elif is_cut and players < _OPPONENTS:
            raise too_few_players(_OPPONENTS, players)
        elif not is_cut or by_hand.byes or by_hand.groups or plan_in(tournament):
            _check_playoff(tournament, is_cut, by_hand)
    except RuleError as error:
        return error
    return None


def _check_scoring_round(
    tournament: Tournament, number: int, players: int, by_hand: pairing.Arrangement
) -> None:
    rules = size_rules(tournament.config)
    rules.check_enough(players)
    if (plan := plan_in(tournament)).pairs_apart:
        plan.check_round(number)
        _check_fields(tournament, plan, number, by_hand)
        return
    awarded = tournament.players.filter(status=Player.Status.ACTIVE, awarded_byes__gte=number)
    resting = {
        *by_hand.byes,
        *by_hand.game_losses,
        *by_hand.sitting_out,
        *awarded.values_list("uid", flat=True),
    }
    sizes, full = list(map(len, by_hand.groups)), max(rules.pod_sizes)
    placed = len(resting.difference(*by_hand.groups)) + sum(size for size in sizes if size >= full)
    rules.plan(players - placed, [size for size in sizes if size < full])


def _check_fields(
    tournament: Tournament, plan: DivisionPlan, number: int, by_hand: pairing.Arrangement
) -> None:
    """Check each field by its head count. What staff arranged can mend a field, and is left to pairing."""
    if by_hand != pairing.Arrangement() or tournament.players.filter(awarded_byes__gte=number).exists():
        return
    for field in plan.fields:
        if field.rounds >= number:
            with naming_divisions(field.divisions):
                size_rules(plan.config).plan(field.players)


def _check_playoff(tournament: Tournament, is_cut: bool, by_hand: pairing.Arrangement) -> None:
    stored = computed.standings(tournament)
    standings = None if stored.stale else stored.value
    if standings or not is_cut:  # No page waits for the standings that a cut needs.
        pairing.pair(pairing.gather_inputs(computed.shared_snapshot(tournament), by_hand, standings), seed=0)
