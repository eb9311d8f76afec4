"""How playoff rounds reorder the Swiss standings.

A player's status plays no part: after the cut nobody is replaced and nobody beaten returns.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import IntEnum

from rulebook.snapshot import Outcome, Pod, Round, Tournament
from scoring.elimination import Cut, cut_of


class Finish(IntEnum):
    """How a playoff round went for a player, best first."""

    BYE = 0
    WON = 1
    BEST_PLACED = 2  # Of those left level at their table.
    STILL_IN = 3  # On a fixed bracket, where a loss need not be the end and some players wait.
    DREW = 4
    PLAYED = 5  # Lost, or still playing.
    ABSENT = 6

    @property
    def advances(self) -> bool:
        return self <= Finish.STILL_IN


def _pod_finishes(round_: Round, pod: Pod, place: Mapping[str, int]) -> dict[str, Finish]:
    contenders = [uid for uid in pod.players if uid not in round_.forfeits]
    walkover = len(contenders) == 1 < len(pod.players)
    if not contenders or not (pod.result or walkover):
        return {}
    # If game losses void the whole result, the rest of the table are level.
    level = [uid for uid in contenders if uid in pod.result] or contenders
    if len(level) == 1:
        return {level[0]: Finish.WON}
    return dict.fromkeys(level, Finish.DREW) | {min(level, key=place.__getitem__): Finish.BEST_PLACED}


def _finishes(round_: Round, order: Sequence[str], first: bool) -> dict[str, Finish]:
    # As in EDH_matchmaker: only in the first round do drawers pass losers, and there a loser does not
    # pass a higher player who left before the cut.
    finishes = dict.fromkeys(order, Finish.PLAYED if first else Finish.ABSENT)
    for uid, outcome in round_.outcomes.items():
        finishes[uid] = Finish.BYE if outcome is Outcome.BYE else Finish.PLAYED
    place = {uid: index for index, uid in enumerate(order)}
    for pod in round_.pods:
        finishes |= {uid: f for uid, f in _pod_finishes(round_, pod, place).items() if first or f.advances}
    return finishes


def _bracket_finishes(cut: Cut, order: Sequence[str], number: int, is_end: bool) -> dict[str, Finish]:
    """Those still in, then by how far the others got. Level players stay in the order of their seeds."""
    exits = {uid: exit_ for uid, exit_ in cut.exits.items() if exit_.number <= number}
    still_in = [uid for uid in order if uid in cut.places.values() and uid not in exits]
    if is_end and cut.bracket.is_double:
        still_in.sort(key=cut.claim_to_win)
    finishes = dict.fromkeys(still_in, Finish.STILL_IN)
    for uid in sorted((uid for uid in order if uid in exits), key=lambda uid: -exits[uid].depth):
        finishes[uid] = Finish.PLAYED if exits[uid].number == number else Finish.ABSENT
    return finishes | {uid: Finish.ABSENT for uid in order if uid not in finishes}


def replay(tournament: Tournament, swiss_order: Iterable[str], as_of: int) -> Iterator[dict[str, Finish]]:
    """Everyone's finish in each playoff round up to `as_of`, listed in the order after that round."""
    players = tournament.players_by_uid
    order = [uid for uid in dict.fromkeys([*tournament.seeds, *swiss_order, *players]) if uid in players]
    rounds = tournament.rounds[len(tournament.swiss_rounds) : as_of]
    if rounds and (cut := cut_of(tournament, order)):
        for round_ in rounds:
            is_end = tournament.finished and round_ is tournament.rounds[-1]
            yield _bracket_finishes(cut, order, round_.number, is_end)
        return
    for index, round_ in enumerate(rounds):
        finishes = _finishes(round_, order, first=index == 0)
        order.sort(key=finishes.__getitem__)
        yield {uid: finishes[uid] for uid in order}
