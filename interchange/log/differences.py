"""What EDH_matchmaker makes of a log. It passes over the `podium` key, and over parameters that it lacks."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

from interchange.log.catan import after_catan_round, has_forfeited_score
from interchange.log.cuts import STANDARD_CUTS, standard_size
from interchange.log.double_losses import as_match_losses
from interchange.log.status import last_round_as_of_now
from interchange.places import Comparison, disqualified_names
from rulebook.config import Config
from rulebook.divisions import DivisionPlan, plan_of
from rulebook.messages import Message, gettext_noop
from rulebook.params import resolve
from rulebook.phases import has_open_play, phase_at
from rulebook.rulesets import RULESETS
from rulebook.rulesets.catan import Catan
from rulebook.rulesets.commander import Commander
from rulebook.rulesets.mtg import Mtg1v1
from rulebook.schedule import is_double_elimination
from rulebook.snapshot import Outcome, Player, Round, Status, Tournament
from scoring import SCORINGS, Standings, compute_standings
from scoring.chains import TIEBREAK_SETTINGS, Chain
from scoring.ending import ending_of
from scoring.fixed.netrunner import ByTheGame
from scoring.fixed.places import ByPlace
from scoring.phases import fresh_start
from scoring.table_places import ranks_by_place
from scoring.third_place import third_place_pod
from scoring.tiebreakers.pods import OPPONENT_WIN_RATE
from scoring.tiebreakers.settings import CAP, DROPPED_CAP, FLOOR, FREEZE
from scoring.wagers.modified import ModifiedHareruya

PROGRAM = "EDH_matchmaker"

# By game: the pod sizes and the cuts that it accepts.
_GAMES = {
    Commander.name: ({3, 4, 5, 6}, {0, 4, 7, 10, 13, 16, 40}),
    Mtg1v1.name: ({2}, set(STANDARD_CUTS)),
    Catan.name: ({3, 4}, {0, 4, 16}),
}
_SAMPLED_FROM_ROUND = 8
_CATAN_PLAYOFF = gettext_noop(
    "EDH_matchmaker reorders a Catan playoff only once every table is over, and leaves wins out when it "
    "compares players who took the same place."
)


def log_differences(event: Tournament) -> tuple[Message, ...]:
    """Why it will rank this event differently, then whom that moves. Nothing for a game that it lacks."""
    by_place = ranks_by_place(event)
    if event.config.ruleset in RULESETS and (known_as := RULESETS[event.config.ruleset].known_as):
        event = replace(event, config=replace(event.config, ruleset=known_as))
    config = event.config
    if config.ruleset not in _GAMES or config.scoring_logic not in SCORINGS:
        return ()
    plan = plan_of(event)
    if obstacles := tuple(_obstacles(replace(event, config=plan.overall))):
        return obstacles
    if plan:  # Its one list has no order of ours to be compared with.
        return (*_division_causes(plan), *_swiss_causes(event))
    causes = tuple(_swiss_causes(event))
    if not (event.rounds and (causes or event.playoff_rounds)):
        return causes
    ours = compute_standings(event, hurried=True)
    if ours.estimate or _is_sampled(event):
        return (*causes, *_playoff_causes(event, ours))
    comparison = Comparison(event, PROGRAM, _their_order(event), [row.uid for row in ours.rows])
    moved = comparison.differences()
    if moved and event.playoff_rounds and config.ruleset == Catan.name:
        causes += (Message(_CATAN_PLAYOFF),)
    elif moved and event.playoff_rounds and by_place:
        causes += (Message(gettext_noop("EDH_matchmaker does not order a playoff by place at the table.")),)
    return (*causes, *_playoff_causes(event, ours), *moved)


def _obstacles(event: Tournament) -> Iterator[Message]:
    config = event.config
    sizes, cuts = _GAMES[config.ruleset]
    cut = standard_size(RULESETS[config.ruleset], config.top_cut)
    refused = {
        gettext_noop("these table sizes"): not sizes.issuperset(config.pod_sizes),
        gettext_noop("a cut of this size"): cut not in cuts,
        gettext_noop("this scoring"): config.scoring_logic in (ByTheGame.name, ByPlace.name),
        gettext_noop("a 1v1 event with no byes"): (
            config.ruleset == Mtg1v1.name and not (config.allow_bye and config.max_byes)
        ),
    }
    template = gettext_noop("EDH_matchmaker will not open the log, because it does not accept %(what)s.")
    yield from (Message(template, {"what": Message(what)}) for what, applies in refused.items() if applies)
    if not event.swiss_rounds and (event.rounds or not config.n_rounds):
        yield Message(
            gettext_noop(
                "EDH_matchmaker ranks a playoff from the last Swiss round. This event has no Swiss rounds, "
                "so the standings there will fail or be wrong."
            )
        )


def _division_causes(plan: DivisionPlan) -> Iterator[Message]:
    causes = {
        gettext_noop("EDH_matchmaker has no divisions. It ranks and pairs everyone as one field."): True,
        gettext_noop(
            "EDH_matchmaker reads the divisions' cuts as one, of the largest size, and cannot carry them on."
        ): plan.overall.top_cut,
        gettext_noop("EDH_matchmaker counts the rounds that a shorter division sat out as missed."): (
            len({field.rounds for field in plan.fields}) > 1
        ),
    }
    yield from (Message(template) for template, applies in causes.items() if applies)


def _is_sampled(event: Tournament) -> bool:
    is_modified = event.config.scoring_logic == ModifiedHareruya.name
    return is_modified and len(event.swiss_rounds) >= _SAMPLED_FROM_ROUND


def _swiss_causes(event: Tournament) -> Iterator[Message]:
    scoring = SCORINGS[event.config.scoring_logic]
    params = resolve(scoring.params, event.config.scoring_params)
    names = disqualified_names(event)
    standard = standard_size(RULESETS[event.config.ruleset], event.config.top_cut)
    causes = {
        gettext_noop(
            "EDH_matchmaker has no disqualification. It ranks these players as dropped: %(names)s."
        ): names,
        **_tiebreaker_causes(event.config),
        gettext_noop(
            "EDH_matchmaker ranks a round robin as Swiss rounds, without its groups and its tiebreakers."
        ): phase_at(event.config, len(event.swiss_rounds)).format.tiebreakers,
        gettext_noop("EDH_matchmaker has no top %(cut)s, so the log tells it of a top %(standard)s."): (
            standard != event.config.top_cut
        ),
        gettext_noop("EDH_matchmaker counts every round, although points started again after a phase."): (
            fresh_start(event.config, len(event.swiss_rounds))
        ),
        gettext_noop(
            "EDH_matchmaker reads open play as rounds. It counts every game, and rates opponents on rounds "
            "that they were not in."
        ): has_open_play(event.config),
        gettext_noop("EDH_matchmaker gives no points for a loss."): params.get("loss_points"),
        gettext_noop("EDH_matchmaker leaves out adjustments of points."): (
            scoring.takes_adjustments and any(player.adjustment for player in event.players)
        ),
        gettext_noop(
            "From round 8, EDH_matchmaker estimates Modified Hareruya from 5,000 orders of the rounds, "
            "so close stacks may change places."
        ): _is_sampled(event),
        gettext_noop("EDH_matchmaker counts the victory points of a player who has a match loss."): (
            event.config.ruleset == Catan.name and any(map(has_forfeited_score, event.swiss_rounds))
        ),
        gettext_noop("EDH_matchmaker decides by UID the ties that staff settled."): any(
            tie.round_number == len(event.swiss_rounds) for tie in event.settled_ties
        ),
        gettext_noop("EDH_matchmaker counts a bye even in a round where the player also has a result."): any(
            round_.outcomes[uid] is not Outcome.BYE for round_ in event.swiss_rounds for uid in round_.byes
        ),
    }
    values = {
        "names": names,
        "floor": params.get(FLOOR.name),
        "cut": event.config.top_cut,
        "standard": standard,
    }
    yield from (Message(template, values) for template, applies in causes.items() if applies)


def _tiebreaker_causes(config: Config) -> dict[str, object]:
    ours, theirs = Chain.of(config), Chain.of(_their_config(config))
    if ours is None or theirs is None:
        return {}
    in_swiss = Chain(replace(config, phase_settings=()), ours.scoring)
    is_topdeck = in_swiss.order == [OPPONENT_WIN_RATE.name, *theirs.order]
    limits = {param.name: ours.values[param.name] for param in ours.limits}
    return {
        gettext_noop(
            "EDH_matchmaker does not have the TopDeck-style tiebreaker. It breaks ties by games played first."
        ): is_topdeck,
        gettext_noop("EDH_matchmaker uses its own tiebreakers, and not this event's."): (
            not is_topdeck and in_swiss.order != theirs.order
        ),
        gettext_noop("EDH_matchmaker's tiebreaker floor is always 0.33, and this event's is %(floor)s."): (
            FLOOR.name in limits
            and any(param.name == FLOOR.name for param in theirs.limits)
            and Fraction(str(limits[FLOOR.name])) != Fraction(FLOOR.default)
        ),
        gettext_noop("EDH_matchmaker puts no cap on a percentage."): (
            limits.get(CAP.name) or limits.get(DROPPED_CAP.name)
        ),
        gettext_noop("EDH_matchmaker does not freeze the tiebreakers of players who left."): (
            limits.get(FREEZE.name)
        ),
    }


def _their_config(config: Config) -> Config:
    """It keeps our own scoring parameters in the file, and ranks as if they were not there."""
    ours = {*TIEBREAK_SETTINGS, "loss_points"}
    params = {name: value for name, value in config.scoring_params.items() if name not in ours}
    return replace(config, scoring_params=params, phase_settings=())


def _playoff_causes(event: Tournament, ours: Standings) -> Iterator[Message]:
    rounds = event.playoff_rounds
    in_cut = {uid for round_ in rounds for uid in round_.outcomes}
    seeds = [uid for uid in event.seeds if uid in ours.row_of]
    causes = {
        gettext_noop("EDH_matchmaker has no match for third place, and orders its two players by seed."): (
            third_place_pod(event) is not None
        ),
        gettext_noop(
            "EDH_matchmaker has no double elimination. It ranks by who won last, and cannot carry the cut on."
        ): rounds and is_double_elimination(event.config),
        gettext_noop(
            "EDH_matchmaker orders the playoff by its own Swiss standings, and not by this event's seeds."
        ): seeds != sorted(seeds, key=lambda uid: ours.row_of[uid].swiss_rank),
        gettext_noop(
            "EDH_matchmaker ranks a player who missed or forfeited a playoff match as if they had played it."
        ): any(round_.game_losses for round_ in rounds),
        gettext_noop(
            "In EDH_matchmaker, a player who leaves the playoff loses the place that their last win earned."
        ): event.config.ruleset != Catan.name
        and any(p.uid in in_cut and p.status in (Status.DROPPED, Status.BENCHED) for p in event.players),
    }
    yield from (Message(template) for template, applies in causes.items() if applies)
    if ending_of(event, ours.swiss_order, len(event.rounds)).is_unwon:
        yield Message(
            gettext_noop(
                "Nobody won the playoff. EDH_matchmaker still ranks someone first, whatever staff decide."
            )
        )


def _their_order(event: Tournament) -> Sequence[str]:
    """Built up from the standard fields alone, so that it cannot come to depend on one of ours."""
    rounds = (*event.rounds[:-1], last_round_as_of_now(event))
    swiss = len(event.swiss_rounds)
    plain = Tournament(
        event.uid,
        _their_config(event.config),
        tuple(Player(player.uid, player.name) for player in event.players),
        tuple(_with_byes_first(as_match_losses(round_)) for round_ in rounds[:swiss]),
    )
    order = compute_standings(plain, hurried=True).swiss_order
    for index, round_ in enumerate(rounds[swiss:]):
        if event.config.ruleset == Catan.name:
            order = after_catan_round(order, replace(plain, rounds=(*plain.rounds, *rounds[swiss:])), round_)
        else:
            order = _after_playoff_round(order, round_, is_first=index == 0)
    return order


def _with_byes_first(round_: Round) -> Round:
    return replace(round_, game_losses=tuple(uid for uid in round_.game_losses if uid not in round_.byes))


def _after_playoff_round(order: Sequence[str], round_: Round, is_first: bool) -> list[str]:
    """Byes, winners and each table's best-placed drawer go ahead, unless they have left the event."""
    gone = {*round_.dropped, *round_.disabled}
    winners, best_drawers, drawers = (set[str]() for _ in range(3))
    for pod in round_.pods:
        level = [uid for uid in order if uid in pod.result and uid not in gone]
        if len(pod.result) == 1:
            winners.update(level)
        else:
            best_drawers.update(level[:1])
            drawers.update(level if is_first else ())
    groups = (set(round_.byes) - gone, winners, best_drawers, drawers)
    return list(dict.fromkeys([*(uid for group in groups for uid in order if uid in group), *order]))
