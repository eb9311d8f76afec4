"""Seeding a cut that follows groups, so that its first round repeats none of their matches."""

from pairing.inputs import Uids
from scoring import Standings


def with_groups_apart(seeds: Uids, standings: Standings) -> Uids:
    """Where two from one group would meet first, the lower trades seeds with someone of the same place."""
    group_of = {uid: place for uid in seeds if (place := standings.row_of[uid].group)}
    if len(group_of) < len(seeds):
        return seeds
    order, last = list(seeds), (1 << (len(seeds) - 1).bit_length()) - 1
    lower_half = range(last // 2 + 1, len(order))  # Each meets the seed at `last` less their own index.

    def clashes(uid: str, index: int) -> bool:
        return group_of[uid].number == group_of[order[last - index]].number

    for index in lower_half:
        for other in sorted(lower_half, key=lambda other: abs(other - index)):
            mine, theirs = order[index], order[other]
            is_equal = group_of[mine].tier == group_of[theirs].tier
            if clashes(mine, index) and is_equal and not (clashes(mine, other) or clashes(theirs, index)):
                order[index], order[other] = theirs, mine
    return tuple(order)
