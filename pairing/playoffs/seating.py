"""A playoff round from its inputs."""

from random import Random

from pairing.field import Table
from pairing.inputs import Inputs, Uids
from pairing.logics.base import Seating
from rulebook.messages import RuleError, gettext_noop


def seeds_of(inputs: Inputs, seed: int) -> Uids:
    """The seeds to freeze with this round, which are none after the first playoff round.

    With no Swiss rounds they are the starting seeds, and lots settle what those leave open.
    """
    if inputs.number > 1:
        return inputs.seeds
    drawn = Random(f"{seed}/seeds").sample(inputs.seeds, len(inputs.seeds))
    drawn.sort(key=lambda uid: (inputs.division_index.get(uid, 0), inputs.seed_order(inputs.index_of[uid])))
    return tuple(drawn)


def seat_playoff(inputs: Inputs, seed: int) -> Seating:
    order = seeds_of(inputs, seed) or tuple(entrant.uid for entrant in inputs.entrants)
    slots = [[order[place] for place in slot] for slot in inputs.slots]
    by_hand = inputs.arrangement
    fixed = set(by_hand.byes).union(*by_hand.groups)

    def in_cut_of(uid: str) -> list[list[str]]:
        return [
            slot for slot in slots if inputs.division_index.get(slot[0]) == inputs.division_index.get(uid)
        ]

    for uid in by_hand.byes:
        bye_slots = [slot for slot in reversed(in_cut_of(uid)) if len(slot) == 1]
        if [uid] not in bye_slots:
            _move(uid, slots, next((slot for slot in bye_slots if slot[0] not in fixed), []), fixed)
    for group in by_hand.groups:
        taken, own = fixed - set(group), in_cut_of(group[0])
        homes = (slot for slot in own if len(slot) >= max(2, len(group)) and taken.isdisjoint(slot))
        home = max(homes, key=lambda slot: sum(uid in slot for uid in group), default=[])
        for uid in group:
            if uid not in home:
                _move(uid, own, home, fixed)

    absent = set(by_hand.byes).union(by_hand.game_losses, by_hand.sitting_out).difference(*by_hand.groups)
    present: list[Table] = [[inputs.index_of[uid] for uid in slot if uid not in absent] for slot in slots]
    return Seating(
        [slot for slot in present if len(slot) > 1], [slot[0] for slot in present if len(slot) == 1]
    )


def _move(uid: str, slots: list[list[str]], target: list[str], fixed: set[str]) -> None:
    """Trade places with the worst seed of `target` whom staff have not placed."""
    seat = next((seat for seat in reversed(range(len(target))) if target[seat] not in fixed), None)
    source = next((slot for slot in slots if uid in slot), None)
    if seat is None or source is None:
        raise RuleError(
            "cannot_seat",
            gettext_noop(
                "This stage of the playoff has no room for the byes or tables set by hand. Remove them first."
            ),
        )
    source[source.index(uid)], target[seat] = target[seat], uid
