"""The wager formulas in plain Python, table by table. Benchmarks race it, and tests check against it."""

from collections.abc import Sequence
from itertools import permutations

from rulebook.params import Values, resolve
from rulebook.snapshot import Outcome, Tournament
from scoring import scoring_for

Table = tuple[Sequence[str], Sequence[str], bool]  # Who sat, who is paid, and whether it was drawn.


def _settle(stacks: dict[str, float], table: Table, params: Values) -> None:
    seated, paid, drawn = table
    wagers = {uid: params["wager_percent"] * stacks[uid] for uid in seated}
    pot = sum(wagers.values())
    for uid, wager in wagers.items():
        stacks[uid] -= wager
    if not drawn:
        for uid in paid:
            stacks[uid] += pot
        return
    paid_out, evenly = params["draw_redistribution_fraction"], params["draw_distribution_shape"]
    for uid in paid:
        stacks[uid] += paid_out * (evenly * pot / len(paid) + (1 - evenly) * wagers[uid])
    if paid and params["redistribute_discarded_draw_points"]:
        discarded = (1 - paid_out) * pot
        bonus, staked = params["draw_discard_pod_fraction"] * discarded, sum(wagers[uid] for uid in paid)
        for uid in paid:
            stacks[uid] += bonus * (
                evenly / len(paid) + (1 - evenly) * (wagers[uid] / staked if staked else 1 / len(paid))
            )
        for uid in stacks:
            stacks[uid] += (discarded - bonus) / len(stacks)


def replay(event: Tournament, every_order: bool) -> dict[str, float]:
    """Final stacks: the mean over every order of the rounds, or else in the order played."""
    params = resolve(scoring_for(event.config).params, event.config.scoring_params)
    rounds = [
        [
            (pod.players, [uid for uid in pod.result if uid not in round_.game_losses], len(pod.result) > 1)
            for pod in round_.pods
            if all(round_.outcomes[uid] is not Outcome.PENDING for uid in pod.players)
        ]
        for round_ in event.swiss_rounds
    ]
    orders = list(permutations(rounds)) if every_order else [tuple(rounds)]
    means = dict.fromkeys(event.players_by_uid, 0.0)
    for order in orders:
        stacks = dict.fromkeys(means, float(params["wagering_starting_points"]))
        for tables in order:
            for table in tables:
                _settle(stacks, table, params)
        for uid, stack in stacks.items():
            means[uid] += stack / len(orders)
    return means
