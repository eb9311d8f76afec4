"""Who plays which side, where a round is one game and the seats are the sides.

A player's bias is their games on the first side less those on the second. A bye leaves it as it is.
"""

from collections.abc import Sequence
from random import Random

from pairing.inputs import Entrant, Inputs

TOO_LOPSIDED = 2  # A bias this large is made worse only where there is no other way.


def worsened(first: int, second: int) -> int:
    """The largest bias that grows when players with these biases take the first and the second side."""
    return max(first, -second, 0)


def least_worsened(one: int, other: int) -> int:
    return worsened(min(one, other), max(one, other))


def lead_over(entrants: Sequence[Entrant], player: int, other: int) -> int:
    """How many more of their games the player has had on the first side than the other has."""
    return entrants[player].first_against.count(other) - entrants[other].first_against.count(player)


def claim(entrants: Sequence[Entrant], player: int, other: int) -> tuple[int, int]:
    """The lower takes the first side: a rematch swaps sides, and otherwise the lower bias has it."""
    return lead_over(entrants, player, other), entrants[player].bias


def in_side_order(inputs: Inputs, table: Sequence[int], random: Random | None = None) -> list[int]:
    """Equal claims are settled by lot or, with no `random`, keep the order given."""
    if len(table) != 2:
        return list(table)
    first, second = random.sample(table, 2) if random else table
    swap = claim(inputs.entrants, second, first) < claim(inputs.entrants, first, second)
    return [second, first] if swap else [first, second]
