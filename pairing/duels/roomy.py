"""Pairing one score group, and the guests sent to it, with no clash at all."""

from collections.abc import Callable, Sequence
from random import Random

from pairing.duels.ladder import BYE, Ladder, Pair

FLOATER = -2  # Whoever is paired with this goes down to the next group.
ANYONE = -5  # The floater from a group that failed, so that the groups below it can still be tried.
ATTEMPTS = 4


def pair_off(
    ladder: Ladder, level: int, guests: list[int], next_group: Sequence[int] | None, random: Random
) -> list[Pair] | None:
    """Random pairs, each guest first in theirs, or None if a few attempts find none."""
    members = list(ladder.groups[level])
    settled = []
    if BYE in guests:
        taker = ladder.bye_from(level)
        if taker is None:
            return None
        members.remove(taker)
        settled = [(BYE, taker)]
    guests = [guest for guest in guests if guest != BYE] + [FLOATER] * (next_group is not None)
    if len(guests) > len(members):
        return None

    def fits(first: int, member: int) -> bool:
        if first == FLOATER:
            return next_group is None or not all(ladder.clash(member, other) for other in next_group)
        return first == ANYONE or not ladder.clash(first, member)

    for _ in range(ATTEMPTS):
        random.shuffle(members)
        rest = members[len(guests) :]
        pairs = [*zip(guests, members, strict=False), *zip(rest[::2], rest[1::2], strict=True)]
        if all(
            fits(*pairs[index]) or _mend(pairs, index, len(guests), fits, random)
            for index in range(len(pairs))
        ):
            return settled + pairs
    return None


def _mend(
    pairs: list[Pair], index: int, guests: int, fits: Callable[[int, int], bool], random: Random
) -> bool:
    """Trade partners with another pair so that both fit. The first `guests` pairs keep their guest first."""
    first, second = pairs[index]
    start = random.randrange(len(pairs))
    for other in (*range(start, len(pairs)), *range(start)):
        if other == index:
            continue
        third, fourth = pairs[other]
        trades = [((first, fourth), (third, second))]
        if other >= guests:
            trades.append(((first, third), (fourth, second)))
        elif index >= guests:
            trades.append(((second, fourth), (third, first)))
        for mine, theirs in trades:
            if fits(*mine) and fits(*theirs):
                pairs[index], pairs[other] = mine, theirs
                return True
    return False
