"""Double losses. The format has none, so it holds a table with no result and a match loss for each player."""

from collections.abc import Collection
from dataclasses import replace

from rulebook.snapshot import DOUBLE_LOSS, Pod, Round


def as_match_losses(round_: Round) -> Round:
    """The round as the standard fields tell it."""
    losers = [uid for pod in round_.pods if pod.double_loss for uid in pod.players]
    if not losers:
        return round_
    return replace(
        round_,
        pods=tuple(replace(pod, games=()) if pod.double_loss else pod for pod in round_.pods),
        game_losses=tuple(dict.fromkeys([*round_.game_losses, *losers])),
    )


def noted_for(round_: Round) -> dict[str, tuple[str, ...]]:
    """What our own key adds: the tables, and those at them who have a real match loss as well."""
    pods = [pod for pod in round_.pods if pod.double_loss]
    return {
        "double_losses": tuple(pod.uid for pod in pods),
        "penalized": tuple(uid for pod in pods for uid in pod.players if uid in round_.forfeits),
    }


def with_double_losses(
    round_: Round, double_losses: Collection[str] = (), penalized: Collection[str] = ()
) -> Round:
    """Undo `as_match_losses`, at the noted tables that no other program has changed since."""
    if not (double_losses and round_.is_swiss):
        return round_
    noted = set(double_losses)

    def stands(pod: Pod) -> bool:
        is_open = len(pod.players) == 2 and not (pod.result or pod.games)
        return pod.uid in noted and is_open and round_.forfeits.issuperset(pod.players)

    lifted = {uid for pod in round_.pods if stands(pod) for uid in pod.players}.difference(penalized)
    return replace(
        round_,
        pods=tuple(replace(pod, games=DOUBLE_LOSS) if stands(pod) else pod for pod in round_.pods),
        game_losses=tuple(uid for uid in round_.game_losses if uid not in lifted),
    )
