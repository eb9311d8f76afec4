"""One division seen as an event of its own, which code that knows nothing of divisions can work on."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from rulebook.config import TOGETHER, Config
from rulebook.divisions.plan import DivisionPlan, plan_of
from rulebook.rulesets import RULESETS
from rulebook.schedule import bracket_for, playoff_plan
from rulebook.snapshot import Outcome, Round, SettledTie, Tournament


def by_division(event: Tournament) -> dict[str, Tournament]:
    """Each division that has players, youngest first. A plain event is its own only entry, under ""."""
    plan = plan_of(event)
    return {name: _only(event, plan, name) for name in plan.divisions} or {"": event}


def only(event: Tournament, division: str) -> Tournament:
    """The event as one division has it, given a name or `Player.division`. A plain event stays as it is.

    It keeps every player and Swiss round, which tiebreakers need. Only the division's players are ranked
    or active, and the cut, the seeds and the playoff rounds are theirs alone. Never store it.
    """
    plan = plan_of(event)
    return _only(event, plan, event.config.division_of(division)) if plan else event


def as_one_field(event: Tournament) -> Tournament:
    """The event for a format that has no divisions. Of several cuts it keeps the oldest division's."""
    views = list(by_division(event).values())
    kept = next((view for view in reversed(views) if view.playoff_rounds), views[-1])
    config = replace(kept.config, divisions=(), division_pairing=TOGETHER)
    return replace(kept, config=config, division="", swiss_length=None, settled_ties=event.settled_ties)


def stage_in_cut(config: Config, seeded: int, depth: int) -> int | None:
    """The stage of playoff round `depth`, from 0, of a `config.top_cut` that began with `seeded` players."""
    if not config.top_cut or config.ruleset not in RULESETS:
        return None
    if bracket := bracket_for(config, seeded):
        stages: Sequence[int] = bracket.stages
    else:
        stages = [stage.size for stage in playoff_plan(config)]
        stages = stages[max(0, sum(seeded <= size for size in stages) - 1) :]
    return stages[min(depth, len(stages) - 1)] if stages else None


def stages_in(event: Tournament, round_: Round) -> dict[str, int]:
    """By UID, the stage that each player in this round is at, which gives their match settings."""
    stages = dict.fromkeys(round_.participants, round_.stage)
    for view in () if round_.is_swiss else by_division(event).values():
        for own in view.playoff_rounds:
            stages |= dict.fromkeys(own.participants if own.uid == round_.uid else (), own.stage)
    return stages


def _only(event: Tournament, plan: DivisionPlan, name: str) -> Tournament:
    alone = replace(event, division=name)
    own = {player.uid for player in alone.own_players}
    seeds = tuple(uid for uid in event.seeds if uid in own)
    played = [round_ for round_ in event.playoff_rounds if not own.isdisjoint(round_.participants)]
    # The cuts start together, so a division that is not in the first round has none.
    has_cut = bool(played) or not event.playoff_rounds
    config = replace(plan.overall, top_cut=plan.cut_of(name) if has_cut else 0)
    seeded = len(own.intersection(played[0].participants).union(seeds)) if played else 0
    rounds = list(event.swiss_rounds)
    for depth, round_ in enumerate(played):
        stage = stage_in_cut(config, seeded, depth) or round_.stage
        rounds.append(replace(_among(round_, own), number=len(rounds) + 1, stage=stage))
    last_played = next((r.number for r in reversed(event.swiss_rounds) if not own.isdisjoint(r.outcomes)), 0)
    length = max(plan.rounds_of(name), last_played)
    return replace(
        alone,
        config=config,
        rounds=tuple(rounds),
        seeds=seeds,
        named_winner=next(filter(own.__contains__, (event.named_winner, *event.also_named)), ""),
        also_named=(),
        swiss_length=length,
        settled_ties=tuple(_outlasting(event, length)),
    )


def _outlasting(event: Tournament, length: int) -> Iterator[SettledTie]:
    """Once a field has played its rounds, a tie that is settled after any round is settled after all."""
    for tie in event.settled_ties:
        numbers = range(length, len(event.swiss_rounds) + 1)
        yield from [replace(tie, round_number=n) for n in numbers if tie.round_number in numbers] or [tie]


def _among(round_: Round, own: Collection[str]) -> Round:
    """A table that a file or a later change left across divisions counts as a bye or a loss in each."""

    def kept(uids: Sequence[str]) -> tuple[str, ...]:
        return tuple(uid for uid in uids if uid in own)

    def across(*outcomes: Outcome) -> Iterator[str]:
        seated = (uid for pod in round_.pods if kept(pod.players) != pod.players for uid in kept(pod.players))
        return (uid for uid in seated if round_.outcomes[uid] in outcomes)

    return replace(
        round_,
        pods=tuple(pod for pod in round_.pods if pod.players and kept(pod.players) == pod.players),
        byes=(*kept(round_.byes), *across(Outcome.WIN, Outcome.DRAW)),
        game_losses=tuple(dict.fromkeys((*kept(round_.game_losses), *across(Outcome.LOSS)))),
        sitting_out=(*kept(round_.sitting_out), *across(Outcome.PENDING)),
    )
