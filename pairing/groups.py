"""A round whose phase has groups: what its format fixes, and a field for each group."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain

from pairing.inputs import Arrangement, Grouping, Inputs, Uids
from pairing.schedules import with_stranded_placed
from rulebook.phases import groups_in, phase_at, rounds_in
from rulebook.snapshot import Tournament


def grouping_of(past: Tournament) -> Grouping | None:
    """For the scoring round that follows `past`, or None if its phase has no groups."""
    number = len(past.rounds) + 1
    phase = phase_at(past.config, number)
    groups = groups_in(past, phase.number) if phase.format.has_groups else ()
    if not groups:
        return None
    present = {player.uid for player in past.active_players}
    fixed = [phase.format.fixtures(phase.params, group, rounds_in(past, phase), present) for group in groups]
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
    )


def with_fixtures(inputs: Inputs) -> Inputs:
    """The inputs with the format's fixtures among what is arranged. What staff arranged comes first."""
    grouping, by_hand = inputs.grouping, inputs.arrangement
    if grouping is None:
        return inputs
    placed = set(by_hand.byes).union(by_hand.game_losses, by_hand.sitting_out, *by_hand.groups)
    arranged = replace(
        by_hand,
        byes=by_hand.byes + tuple(uid for uid in grouping.byes if uid not in placed),
        sitting_out=by_hand.sitting_out + tuple(uid for uid in grouping.resting if uid not in placed),
        groups=by_hand.groups + tuple(table for table in grouping.tables if placed.isdisjoint(table)),
    )
    return replace(
        inputs, arrangement=with_stranded_placed(grouping, arranged) if grouping.owed else arranged
    )


def parts_of(inputs: Inputs) -> Iterator[Inputs]:
    """The inputs of each group as if it were the whole event, or `inputs` if there are no groups.

    A table that staff seated across groups belongs to the group of its first player.
    """
    grouping = inputs.grouping
    if grouping is None:
        yield inputs
        return
    part_of = {uid: part for part, group in enumerate(grouping.groups) for uid in group}
    for table in inputs.arrangement.groups:
        part_of |= dict.fromkeys(table, part_of.get(table[0], 0))
    parts: list[list[str]] = [[] for _ in grouping.groups]
    for entrant in inputs.entrants:
        parts[part_of.get(entrant.uid, 0)].append(entrant.uid)
    # A phase's last round is the last Swiss round only if no other phase follows.
    by_standing = inputs.options["last_round_by_standing"] and not inputs.rounds_left
    options = {**inputs.options, "last_round_by_standing": by_standing}
    for uids in filter(None, parts):
        yield replace(among(inputs, uids), options=options, rounds_left=grouping.rounds_left)


def among(inputs: Inputs, uids: Sequence[str]) -> Inputs:
    """The inputs with only these entrants, who are listed best first."""
    renumbered = {inputs.index_of[uid]: index for index, uid in enumerate(uids)}
    inside, by_hand = set(uids), inputs.arrangement

    def indexes(old: Sequence[int]) -> tuple[int, ...]:
        return tuple(renumbered[index] for index in old if index in renumbered)

    def kept(listed: Uids) -> Uids:
        return tuple(uid for uid in listed if uid in inside)

    entrants = (inputs.entrants[index] for index in renumbered)
    return replace(
        inputs,
        entrants=tuple(
            e._replace(met=indexes(e.met), first_against=indexes(e.first_against)) for e in entrants
        ),
        arrangement=Arrangement(
            kept(by_hand.byes),
            kept(by_hand.game_losses),
            kept(by_hand.sitting_out),
            tuple(filter(None, map(kept, by_hand.groups))),
        ),
        open_pods=tuple(pod for pod in inputs.open_pods if pod.players[0] in inside),
        starting_seeds=tuple(inputs.starting_seeds[index] for index in renumbered if inputs.starting_seeds),
        grouping=None,
    )
