"""A round that has groups: what its format fixes, and a field for each group."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from random import Random

from pairing.divisions import fields_apart
from pairing.inputs import Arrangement, Grouping, Inputs, Uids, closed_up
from pairing.schedules import with_stranded_placed
from rulebook.divisions import plan_of
from rulebook.phases import groups_in, phase_at, rounds_in
from rulebook.snapshot import Tournament


def grouping_of(past: Tournament) -> Grouping | None:
    """For the scoring round that follows `past`, or None if it has no groups."""
    if plan := plan_of(past):
        return fields_apart(past, plan)
    number = len(past.rounds) + 1
    phase = phase_at(past.config, number)
    groups = groups_in(past, phase.number) if phase.format.has_groups else ()
    if not groups:
        return None
    present = {player.uid for player in past.active_players}
    played = rounds_in(past, phase)
    fixed = [phase.format.fixtures(phase.params, group, played, present) for group in groups]
    within = groups if phase.format.pairs_within_groups(phase.params) else [tuple(chain(*groups))]
    here = tuple(tuple(uid for uid in group if uid in present) for group in within)
    place = {uid: index for group in here for index, uid in enumerate(group)}
    return Grouping(
        groups=here,
        tables=tuple(table for fixtures in fixed for table in fixtures.tables),
        byes=tuple(uid for fixtures in fixed for uid in fixtures.byes),
        resting=tuple(uid for fixtures in fixed for uid in fixtures.resting),
        rounds_left=max(0, phase.last_round - number),
        owed=tuple(tuple((place[a], place[b]) for a, b in f.owed) for f in fixed if f.owed is not None),
        circles=tuple(fixtures.circle for fixtures in fixed if fixtures.circle),
    )


def with_fixtures(inputs: Inputs, seed: int) -> Inputs:
    """The inputs with the format's fixtures among what is arranged. What staff arranged comes first."""
    grouping, by_hand = inputs.grouping, inputs.arrangement
    if grouping is None:
        return inputs
    # Someone who is only kept at a table still meets the opponent whom the format gives them.
    seated = tuple(table for table in by_hand.groups if len(table) > 1)
    kept = {table[0] for table in by_hand.groups if len(table) == 1}
    placed = set(by_hand.byes).union(by_hand.game_losses, by_hand.sitting_out, *seated)
    tables = [table for table in grouping.tables if placed.isdisjoint(table)]
    random = Random(f"{seed}/{inputs.number}/circles")
    for circle in grouping.circles:
        tables += _across(inputs, [uid for uid in circle if uid not in placed], kept, random)
    arranged = replace(
        by_hand,
        byes=by_hand.byes + tuple(uid for uid in grouping.byes if uid not in placed),
        sitting_out=by_hand.sitting_out + tuple(uid for uid in grouping.resting if uid not in placed),
        groups=(*seated, *tables),
    )
    if grouping.keeps_schedule:
        return replace(inputs, arrangement=with_stranded_placed(grouping, arranged))
    alone = ((uid,) for uid in sorted(kept.difference(arranged.byes, arranged.sitting_out, *tables)))
    return replace(inputs, arrangement=replace(arranged, groups=(*arranged.groups, *alone)))


def fixtures_of(inputs: Inputs, seed: int) -> Arrangement:
    """What `with_fixtures` adds to that which staff arranged."""
    by_hand, arranged = inputs.arrangement, with_fixtures(inputs, seed).arrangement
    chosen = set(by_hand.groups)
    return Arrangement(
        byes=arranged.byes[len(by_hand.byes) :],
        sitting_out=arranged.sitting_out[len(by_hand.sitting_out) :],
        groups=tuple(table for table in arranged.groups if table not in chosen),
    )


def _across(inputs: Inputs, circle: list[str], kept: set[str], random: Random) -> Iterable[Uids]:
    """Each player with whoever sits opposite. Of an odd number, whoever is due a bye is left out."""
    if len(circle) % 2:
        lowest_first = sorted(circle, key=inputs.index_of.__getitem__, reverse=True)
        if inputs.number == 1:
            random.shuffle(lowest_first)  # Nobody has a standing yet, and a seat must not stand in for one.
        circle.remove(
            min(lowest_first, key=lambda uid: (uid in kept, inputs.entrants[inputs.index_of[uid]].byes))
        )
    half = len(circle) // 2
    return zip(circle[:half], circle[half:], strict=True)


def parts_of(inputs: Inputs) -> Iterator[Inputs]:
    """The inputs of each group as if it were the whole event, or `inputs` if there are no groups.

    A table that staff seated across groups belongs to the group of its first player.
    """
    grouping, by_hand = inputs.grouping, inputs.arrangement
    if grouping is None:
        yield inputs
        return
    part_of = defaultdict(int, grouping.group_of)
    for table in by_hand.groups:
        part_of |= dict.fromkeys(table, part_of[table[0]])

    def by_part(uids: Iterable[str]) -> Mapping[int, Uids]:
        parts = defaultdict(list)
        for uid in uids:
            parts[part_of[uid]].append(uid)
        return defaultdict(tuple, {part: tuple(listed) for part, listed in parts.items()})

    tables = {table[0]: table for table in by_hand.groups}
    byes, losses, resting, firsts = map(
        by_part, (by_hand.byes, by_hand.game_losses, by_hand.sitting_out, tables)
    )
    # A phase's last round is the last Swiss round only if no other phase follows.
    by_standing = inputs.options["last_round_by_standing"] and not inputs.rounds_left
    options = {**inputs.options, "last_round_by_standing": by_standing}
    # A group of everyone plans for the next phases too, if it has opponents enough for them.
    count = len(inputs.entrants)
    plays_on = len(grouping.groups) == 1 and inputs.number + inputs.rounds_left < count + count % 2
    rounds_left = inputs.rounds_left if plays_on else grouping.rounds_left
    for part, uids in sorted(by_part(entrant.uid for entrant in inputs.entrants).items()):
        arranged = Arrangement(
            byes[part], losses[part], resting[part], tuple(map(tables.__getitem__, firsts[part]))
        )
        if grouping.lengths:
            options, rounds_left = dict(inputs.options), max(0, grouping.lengths[part] - inputs.number)
        yield replace(_among(inputs, uids), arrangement=arranged, options=options, rounds_left=rounds_left)


def _among(inputs: Inputs, uids: Sequence[str]) -> Inputs:
    """The inputs with only these entrants, who are listed best first."""
    renumbered = {inputs.index_of[uid]: index for index, uid in enumerate(uids)}

    def indexes(old: Sequence[int]) -> tuple[int, ...]:
        return tuple(renumbered[index] for index in old if index in renumbered)

    entrants = (inputs.entrants[index] for index in renumbered)
    return replace(
        inputs,
        entrants=tuple(
            e._replace(met=indexes(e.met), first_against=indexes(e.first_against)) for e in entrants
        ),
        open_pods=tuple(pod for pod in inputs.open_pods if inputs.index_of[pod.players[0]] in renumbered),
        starting_seeds=closed_up([inputs.starting_seeds[i] for i in renumbered if inputs.starting_seeds]),
        grouping=None,
    )
