"""A published round, with all that a repair has to respect."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from pairing.divisions import fields_apart
from pairing.gather import swiss_inputs
from pairing.group_seats import with_groups, with_latecomers
from pairing.inputs import Inputs
from rulebook.divisions import plan_of
from rulebook.params import resolve
from rulebook.phases import groups_in, phase_at
from rulebook.snapshot import Round, Status, Tournament
from scoring import compute_standings, scoring_for


@dataclass(frozen=True)
class Situation:
    inputs: Inputs
    round: Round
    locked: frozenset[int]  # Tables that cannot change.
    fixed_byes: frozenset[str]  # Awarded or given by hand, so not there for the taking.
    fair_gap: float  # In points: what one win is worth.

    @property
    def keeps_schedule(self) -> bool:
        return bool(self.inputs.grouping and self.inputs.grouping.keeps_schedule)


def situation_of(
    event: Tournament, locked: Collection[int] = (), given_byes: Collection[str] = ()
) -> Situation:
    """Of the event's last round, which must be Swiss. Anyone who is about to arrive must be active already.

    The inputs are gathered anew: stored ones know neither latecomers nor corrections, and a file has none.
    """
    round_, config = event.rounds[-1], event.config
    players = tuple(
        replace(player, status=Status.ACTIVE)
        if player.status in (Status.DROPPED, Status.BENCHED) and player.uid in round_.outcomes
        else player
        for player in event.players
    )
    past = replace(_with_arrivals_grouped(replace(event, players=players)), rounds=event.rounds[:-1])
    inputs = swiss_inputs(past, compute_standings(past, hurried=True))
    if plan := plan_of(event):  # The fields are those of the published round, whoever has come or gone.
        inputs = replace(inputs, grouping=fields_apart(past, plan))
    decided = (
        pod.table
        for pod in round_.pods
        if pod.decided or any(uid not in inputs.index_of for uid in pod.players)
    )
    may_lose_bye = {player.uid for player in event.active_players if player.awarded_byes < round_.number}
    scoring = scoring_for(config)
    return Situation(
        inputs,
        round_,
        locked=frozenset({*locked, *decided}),
        fixed_byes=frozenset(uid for uid in round_.byes if uid in given_byes or uid not in may_lose_bye),
        fair_gap=scoring.win_margin(resolve(scoring.params, config.scoring_params), config.pod_sizes[0]),
    )


def _with_arrivals_grouped(event: Tournament) -> Tournament:
    phase = phase_at(event.config, len(event.rounds))
    # On a schedule a latecomer has no opponent until the next round is paired.
    if not phase.format.has_groups or phase.format.keeps_schedule or not groups_in(event, phase.number):
        return event
    return with_groups(event, phase, with_latecomers(event, phase))
