"""From an event to the inputs of its next round."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from pairing.groups import grouping_of
from pairing.history import fairness, rotating_seat_rates, sided_games, sides_at
from pairing.inputs import Arrangement, Entrant, Inputs, OpenPod, Uids, closed_up
from pairing.logics import swiss_pairing
from pairing.logics.base import Pairing
from pairing.options import pairing_options
from pairing.playoffs.elimination import course_of
from pairing.sizes import size_rules
from rulebook.config import SWISS, Config
from rulebook.divisions import by_division, plan_of, stage_in_cut
from rulebook.limits import MAX_ROUNDS
from rulebook.messages import RuleError, gettext_noop
from rulebook.names import fold
from rulebook.options import SEEDED_LOGICS, SEEDED_ROUND
from rulebook.params import resolve
from rulebook.phases import open_phase_at, phase_at
from rulebook.rulesets import ruleset_for
from rulebook.schedule import check_length, has_brackets, next_stage
from rulebook.snapshot import Round, Status, Tournament
from scoring import Standings, compute_standings
from scoring.phases import fresh_start

MOST_TABLES_NAMED = 20
NOTHING_BY_HAND = Arrangement()


def gather_inputs(
    tournament: Tournament, arrangement: Arrangement = NOTHING_BY_HAND, standings: Standings | None = None
) -> Inputs:
    """`standings`, if given, must be fresh and as of the last Swiss round played."""
    begun = tournament.open_round
    past = replace(tournament, rounds=tournament.rounds[:-1]) if begun else tournament
    _refuse_if_pending(past)
    stage = _stage(past, begun)
    if stage == SWISS:
        size_rules(past.config).check_enough(len(past.active_players))
        if begun is None:
            plan_of(past).check_round(len(past.rounds) + 1)
    inputs = _bare_inputs(past, stage)
    inputs = _for_swiss(inputs, past, standings) if stage == SWISS else _for_playoff(inputs, past, standings)
    # A phase's groups are drawn by the seeds instead.
    if inputs.number == 1 and (inputs.grouping is None or inputs.grouping.names):
        inputs = _with_starting_seeds(inputs, past)
    if begun is not None:
        inputs = _carry_over(inputs, begun)
    return replace(inputs, arrangement=_merge(inputs, arrangement, tournament))


def swiss_inputs(past: Tournament, standings: Standings) -> Inputs:
    """Of a Swiss round that follows `past`, whether or not the event is ready to pair one."""
    return _for_swiss(_bare_inputs(past, SWISS), past, standings)


def upcoming_stage(tournament: Tournament) -> int | None:
    """The stage of the round that follows these, or None when the event has no more."""
    plan = plan_of(tournament)
    config = plan.overall
    if tournament.playoff_rounds and (plan or has_brackets(config)):
        return course_of(tournament).next_stage
    stage = next_stage(config, [round_.stage for round_ in tournament.rounds])
    if not plan or stage == SWISS:
        return stage
    sizes = ((view.config, len(view.active_players)) for view in by_division(tournament).values())
    stages = (stage_in_cut(own, min(present, own.top_cut), 0) for own, present in sizes if present > 1)
    return max(filter(None, stages), default=None)


def _bare_inputs(past: Tournament, stage: int) -> Inputs:
    config, gone = past.config, (Status.DROPPED, Status.DISQUALIFIED)
    return Inputs(
        event=past.uid,
        number=len(past.rounds) + 1,
        stage=stage,
        logic="",
        entrants=(),
        pod_sizes=config.pod_sizes,
        allow_bye=size_rules(config).allow_bye,
        max_byes=config.max_byes,
        options=pairing_options(config),
        sides=sides_at(config, stage),
        dropped=tuple(sorted(player.uid for player in past.players if player.status in gone)),
    )


def _refuse_if_pending(tournament: Tournament) -> None:
    """Only the latest round counts, or all of open play. Others' logs have old tables never reported."""
    phase = open_phase_at(tournament.config, len(tournament.rounds))
    for round_ in tournament.rounds[phase.first_round - 1 if phase else -1 :]:
        if tables := sorted(pod.table for pod in round_.pending_pods):
            more = " …" if len(tables) > MOST_TABLES_NAMED else ""
            raise RuleError(
                "results_missing",
                gettext_noop(
                    "Enter every result of round %(number)s first. Tables with no result: %(tables)s."
                ),
                number=round_.number,
                tables=", ".join(map(str, tables[:MOST_TABLES_NAMED])) + more,
            )


def _stage(past: Tournament, begun: Round | None) -> int:
    if begun is not None and begun.is_swiss and not past.playoff_rounds:
        return SWISS
    stage = upcoming_stage(past)
    if stage not in (None, SWISS) and not past.playoff_rounds and begun is None:
        # A file can plan more than fits, and a cut that has begun can no longer be changed.
        check_length(plan_of(past).overall, len(past.rounds))
    if len(past.rounds) >= MAX_ROUNDS:
        raise RuleError(
            "no_more_rounds",
            gettext_noop("An event holds %(limit)s rounds, and all have been played. Finish the event."),
            limit=MAX_ROUNDS,
        )
    if stage is None:
        raise RuleError(
            "no_more_rounds",
            gettext_noop(
                "Every round has been played. Finish the event, or add a round or a cut in the settings."
            ),
        )
    return stage


def _for_swiss(inputs: Inputs, past: Tournament, standings: Standings | None) -> Inputs:
    config, number = past.config, inputs.number
    pairing = swiss_pairing(config, number)
    wanted = config.round_settings(number).logic
    entrants = _swiss_entrants(past, standings or compute_standings(past), _keeps_apart(config, number))
    inputs = _with_plan(inputs, past, pairing, entrants) if pairing.plans_games else inputs
    return replace(
        inputs,
        logic=pairing.name,
        refused_logic=None if wanted == pairing.name else wanted,
        params=resolve(pairing.params, config.pairing_params(number)),
        entrants=_with_sides(entrants, past.rounds) if inputs.sides else entrants,
        seat_win_rates=rotating_seat_rates(config),
        rounds_left=max(0, config.n_rounds - number),
        grouping=grouping_of(past),
        disabled=tuple(sorted(player.uid for player in past.players if player.status is Status.BENCHED)),
    )


def _with_plan(inputs: Inputs, past: Tournament, pairing: Pairing, entrants: Sequence[Entrant]) -> Inputs:
    """With the seats so far, and how many later rounds of the phase have the same logic."""
    config, number, histories = past.config, inputs.number, fairness(past)
    later = range(number + 1, min(number + pairing.plans_games - 1, phase_at(config, number).last_round) + 1)
    return replace(
        inputs,
        seats_had={e.uid: [seat[0] for seat in histories[e.uid].seats if seat] for e in entrants},
        games_ahead=len(list(takewhile(lambda each: swiss_pairing(config, each) is pairing, later))),
    )


def _keeps_apart(config: Config, number: int) -> bool:
    when = pairing_options(config)["keep_apart"]
    return bool(when == "swiss" or (when == "first_round" and number == 1))


def _swiss_entrants(past: Tournament, standings: Standings, keep_apart: bool) -> tuple[Entrant, ...]:
    active = {player.uid: player for player in past.active_players}
    order = [uid for uid in standings.swiss_order if uid in active] if past.rounds else sorted(active)
    index_of = {uid: index for index, uid in enumerate(order)}
    histories = meetings = fairness(past)
    phase = phase_at(past.config, len(past.rounds) + 1)
    if phase.format.has_groups and phase.first_round > 1:
        # A new group is too small to pair around what happened before it was made.
        meetings = fairness(replace(past, rounds=past.rounds[phase.first_round - 1 :]))
    starts_afresh = fresh_start(past.config, len(past.rounds) + 1) == len(past.rounds) > 0
    return tuple(
        Entrant(
            uid,
            0.0 if starts_afresh else round(float(standings.row_of[uid].points), 9),
            tuple([index_of[other] for other in meetings[uid].opponents if other in index_of]),
            history.byes,
            history.short_pods,
            history.games,
            round(history.seat_total, 9),
            tuple(sorted({fold(tag) for tag in active[uid].tags} - {""})) if keep_apart else (),
            active[uid].pinned_table,
        )
        for uid, history in ((uid, histories[uid]) for uid in order)
    )


def _with_sides(entrants: Sequence[Entrant], rounds: Sequence[Round]) -> tuple[Entrant, ...]:
    index_of = {entrant.uid: index for index, entrant in enumerate(entrants)}
    biases: Counter[str] = Counter()
    against = defaultdict(list)
    for first, second in sided_games(rounds):
        biases.update({first: 1, second: -1})
        # A rematch swaps sides only in Swiss, where `met` is filled in.
        if first in index_of and index_of.get(second) in entrants[index_of[first]].met:
            against[first].append(index_of[second])
    return tuple(e._replace(bias=biases[e.uid], first_against=tuple(against[e.uid])) for e in entrants)


def _for_playoff(inputs: Inputs, past: Tournament, standings: Standings | None) -> Inputs:
    course = course_of(past, standings)
    course.check_playable()
    slots, order = course.next_slots(), course.next_entrants()
    entrants = tuple(Entrant(uid, pinned_table=past.players_by_uid[uid].pinned_table) for uid in order)
    return replace(
        inputs,
        stage=course.next_stage or inputs.stage,
        logic=course.next_logic,
        entrants=_with_sides(entrants, past.playoff_rounds) if inputs.sides else entrants,
        seeds=() if past.playoff_rounds else order,
        slots=tuple(tuple(map(order.index, slot)) for slot in slots if slot),
        grouping=course.next_grouping(),
        disabled=tuple(sorted(past.players_by_uid.keys() - {*order, *inputs.dropped})),
    )


def _with_starting_seeds(inputs: Inputs, past: Tournament) -> Inputs:
    """The seeds are counted among the entrants, so that whoever is absent leaves no gap."""
    seeds = [past.players_by_uid[entrant.uid].starting_seed or 0 for entrant in inputs.entrants]
    if not any(seeds):
        return inputs
    inputs = replace(inputs, starting_seeds=closed_up(seeds))
    if not inputs.is_swiss:
        return inputs
    logic = SEEDED_LOGICS[SEEDED_ROUND.clean(past.config.option(SEEDED_ROUND.name))]
    return replace(inputs, logic=logic, params={}, refused_logic=None, seats_had={}, games_ahead=0)


def _carry_over(inputs: Inputs, begun: Round) -> Inputs:
    pods = []
    for pod in begun.pods:
        if players := tuple(uid for uid in pod.players if uid in inputs.index_of):
            pods.append(OpenPod(pod.uid, pod.table, players, len(players) >= max(2, pod.cap), pod.extra))
    by_hand = Arrangement(
        begun.byes, begun.game_losses, begun.sitting_out, tuple(pod.players for pod in pods)
    )
    return replace(
        inputs, open_uid=begun.uid, open_extra=begun.extra, open_pods=tuple(pods), arrangement=by_hand
    )


def _merge(inputs: Inputs, by_hand: Arrangement, tournament: Tournament) -> Arrangement:
    """One place for each player: the open round's, else the one given by hand, else an awarded bye.

    Places given by hand to players who have since left are forgotten.
    """
    carried = inputs.arrangement
    placed = set(carried.byes).union(carried.game_losses, carried.sitting_out, *carried.groups)

    def claim(uids: Uids) -> Uids:
        claimed = tuple(dict.fromkeys(uid for uid in uids if uid in inputs.index_of and uid not in placed))
        placed.update(claimed)
        return claimed

    # Where everyone meets everyone, there is no round to be spared.
    awards = inputs.is_swiss and not phase_at(tournament.config, inputs.number).format.keeps_schedule
    awarded = sorted(p.uid for p in tournament.players if awards and p.awarded_byes >= inputs.number)
    merged = Arrangement(
        game_losses=carried.game_losses + claim(by_hand.game_losses),
        sitting_out=carried.sitting_out + claim(by_hand.sitting_out),
        groups=carried.groups + tuple(filter(None, map(claim, by_hand.groups))),
        byes=carried.byes + claim((*by_hand.byes, *awarded)),
    )
    largest = max(*ruleset_for(tournament.config).pod_sizes, *inputs.pod_sizes)
    if any(len(group) > largest for group in merged.groups[len(carried.groups) :]):
        raise RuleError(
            "table_too_large",
            gettext_noop("A table seats at most %(limit)s players. Seat fewer together."),
            limit=largest,
        )
    return merged
