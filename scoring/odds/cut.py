"""Each player's chance of making the cut."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from rulebook.config import SWISS, SWISS_FORMAT, Config
from rulebook.divisions import DivisionPlan, by_division, plan_of
from rulebook.messages import Message, RuleError, gettext_noop
from rulebook.phases import scoring_phases
from rulebook.rulesets import ruleset_for
from rulebook.snapshot import Outcome, Status, Tournament
from scoring.base import TABLE_OUTCOMES, Scoring
from scoring.compute import compute_standings
from scoring.odds.chances import Chance, Odds, PlayerOdds, Proof
from scoring.odds.future import Future
from scoring.odds.proofs import prove
from scoring.phases import fresh_start
from scoring.registry import scoring_for
from scoring.sheets import MARKS, Array
from scoring.swiss import Swiss, is_waiting
from scoring.ties import open_tie

BATCH = 1 << 14  # Players times versions in one array: few enough to stay in the processor's cache.
MIN_VERSIONS = 32
MAX_COST = 500_000_000  # Simulations times players times `simulation_cost`: about half a minute.

LOCKED, OUT = Chance(1.0, "locked"), Chance(0.0, "out")

ASSUMPTIONS = gettext_noop(
    "Results are drawn from the seat and draw rates in the settings, so they know nothing of skill "
    "or agreed draws. “Locked” and “out” are proven, provided that nobody joins, drops or is penalized "
    "and no result is corrected."
)
UNPAIRED = gettext_noop("Rounds that are not paired yet are simulated with pairings by points.")
UNPAIRED_BY_LOT = gettext_noop("Rounds that are not paired yet are simulated with tables drawn at random.")


def odds_available(config: Config, stages_played: Sequence[int]) -> bool:
    """Whether there is a cut, and the current or next round is one of the last two Swiss rounds."""
    if config.phase_settings and not _is_plain_swiss_from(config, len(stages_played)):
        return False
    in_swiss = config.n_rounds > 0 and all(stage == SWISS for stage in stages_played)
    return config.top_cut > 0 and in_swiss and len(stages_played) >= config.n_rounds - 2


def divisions_with_odds(plan: DivisionPlan, stages_played: Sequence[int]) -> list[str]:
    """Those for which `odds_available` holds, each by its own rounds and cut. A plain event is ""."""
    own = {
        name: replace(plan.config, n_rounds=plan.rounds_of(name), top_cut=plan.cut_of(name))
        for name in plan.divisions or [""]
    }
    return [name for name, config in own.items() if odds_available(config, stages_played)]


def _is_plain_swiss_from(config: Config, played: int) -> bool:
    """Whether the rest is what the simulation plays: one field, paired by points from every round."""
    *earlier, last = (phase for phase in scoring_phases(config) if phase.rounds or phase.number == 1)
    ahead = [phase for phase in earlier if phase.last_round >= played]
    return (
        not fresh_start(config, config.n_rounds)
        and all(phase.format.name == SWISS_FORMAT for phase in (*ahead, last))
        and all(phase.has_advanced or not phase.advancement for phase in ahead)
    )


def cut_odds(tournament: Tournament, simulations: int = 20_000, seed: int = 0) -> Odds:
    """Very large events get fewer simulations than asked for; `Odds.simulations` says how many.

    With divisions, it has the players of those that are among `divisions_with_odds`.
    """
    plan = plan_of(replace(tournament, division=""))
    due = divisions_with_odds(plan, [round_.stage for round_ in tournament.rounds])
    views = [view for view in by_division(tournament).values() if view.division in due]
    if not views:
        raise RuleError(
            "no_odds", gettext_noop("There are odds only in the last two Swiss rounds before a cut.")
        )
    parts = [_odds(view, _paired_with(view, plan), simulations, seed) for view in views]
    return Odds(
        min((part.simulations for part in parts if part.simulations), default=0),
        max(part.round for part in parts),
        {uid: odds for part in parts for uid, odds in part.players.items()},
        max((part.notes for part in parts), key=len),
    )


def _paired_with(view: Tournament, plan: DivisionPlan) -> list[str]:
    """Those of other divisions whom this one's players can meet."""
    field = plan.field_of(view.division)
    others = set(field.divisions if field else ()) - {view.division}
    present = (player for player in view.players if player.status is Status.ACTIVE)
    return [player.uid for player in present if view.config.division_of(player.division) in others]


def _odds(tournament: Tournament, others: Sequence[str], simulations: int, seed: int) -> Odds:
    config = tournament.config
    scoring = scoring_for(config)
    swiss = scoring.swiss(tournament, len(tournament.rounds) - bool(tournament.open_round))
    rounds = tournament.swiss_length or max(config.n_rounds, len(tournament.rounds))
    unpaired = rounds - len(swiss.rounds)
    number = max((r.number for r in swiss.rounds if r.pending_pods), default=len(swiss.rounds) + 1)
    active = [player.uid for player in tournament.active_players]
    players = {p.uid: PlayerOdds(OUT) for p in tournament.own_players if p.status is not Status.DISQUALIFIED}
    if number > rounds:
        return Odds(0, rounds, players | _final_cut(tournament))

    affordable = MAX_COST / max(1, len(swiss.uids) * scoring.simulation_cost(rounds))
    simulations = max(1, min(simulations, int(affordable)))
    future = Future(scoring, swiss, active, unpaired, seed, others)
    came_up, made_it = _simulate(future, swiss, number, simulations)
    proofs = _proofs(scoring, swiss, active, number, unpaired)
    has_draws = ruleset_for(config).has_draws(config)
    for uid in active:
        playing = number > len(swiss.rounds) or is_waiting(swiss.rounds[number - 1], uid)
        outcomes = (Outcome.PENDING, *TABLE_OUTCOMES) if playing else (Outcome.PENDING,)
        counts = zip(
            outcomes, made_it[swiss.index[uid]].tolist(), came_up[swiss.index[uid]].tolist(), strict=False
        )
        overall, *by_result = (
            _chance(made, of, proofs.get(uid, {}).get(outcome))
            if has_draws or outcome is not Outcome.DRAW
            else None
            for outcome, made, of in counts
        )
        assert overall  # Its sample is every simulation.
        players[uid] = PlayerOdds(overall, *by_result)
    coming = range(swiss.last_number + 1, swiss.last_number + unpaired + 1)
    by_points = (ruleset_for(swiss.config).pairs_by_points(swiss.config, each) for each in coming)
    notes = map(
        Message, dict.fromkeys([ASSUMPTIONS, *(UNPAIRED if by else UNPAIRED_BY_LOT for by in by_points)])
    )
    return Odds(simulations, number, players, (*notes, *scoring.simulation_notes(swiss.params, rounds)))


def _final_cut(tournament: Tournament) -> dict[str, PlayerOdds]:
    """Those who are in, and those who have the chance that lots would give them."""
    standings, top = compute_standings(tournament), tournament.config.top_cut
    active = [row for row in standings.rows if tournament.players_by_uid[row.uid].status is Status.ACTIVE]
    odds = {row.uid: PlayerOdds(LOCKED) for row in active[:top]}
    if tie := open_tie(standings, active, top, tournament.settled_ties):
        odds |= dict.fromkeys(tie.uids, PlayerOdds(Chance(tie.places / len(tie.uids))))
    return odds


def _simulate(future: Future, swiss: Swiss, number: int, simulations: int) -> tuple[Array, Array]:
    """By player: how often any result and then each result came up, and how often with a place in the cut."""
    came_up, made_it = np.zeros((2, len(swiss.uids) + 1, 1 + len(TABLE_OUTCOMES)), dtype=int)
    batch = max(MIN_VERSIONS, BATCH // len(came_up))
    for done in range(0, simulations, batch):
        versions = min(batch, simulations - done)
        sheets = future.play(versions)
        inside = future.in_cut(sheets, versions, swiss.config.top_cut)
        marks = np.broadcast_to(sheets[number - 1].marks, inside.shape)
        cases = np.stack([np.ones_like(inside), *(marks == MARKS[o] for o in TABLE_OUTCOMES)], axis=1)
        came_up += cases.sum(axis=2)
        made_it += (cases & inside[:, None]).sum(axis=2)
    return came_up, made_it


def _proofs(
    scoring: Scoring, swiss: Swiss, active: Sequence[str], number: int, unpaired: int
) -> Mapping[str, Mapping[Outcome, Proof | None]]:
    if len(active) <= swiss.config.top_cut:
        return {uid: dict.fromkeys(Outcome, "locked") for uid in active}
    bounds = scoring.bounds(swiss, number, unpaired)
    tables = [pod.players for round_ in swiss.rounds[number - 1 : number] for pod in round_.pending_pods]
    if not bounds:
        return {}
    ruleset = ruleset_for(swiss.config)
    return prove(
        bounds,
        tables,
        set(active),
        swiss.config.top_cut,
        draws=ruleset.has_draws(swiss.config),
        double_losses=ruleset.has_double_losses(swiss.config),
    )


def _chance(made_it: int, came_up: int, proof: Proof | None) -> Chance | None:
    if proof:
        return LOCKED if proof == "locked" else OUT
    return Chance(made_it / came_up) if came_up else None
