"""Whether a round's compromises could have been avoided, as far as a moment's work can prove."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import replace
from functools import cache
from math import comb
from random import Random

from pairing.field import Field, field_of
from pairing.groups import parts_of, with_fixtures
from pairing.inputs import Inputs
from pairing.logics import LOGICS
from pairing.logics.base import Proof, Seating
from pairing.pods.costs import Costs
from pairing.pods.exhaustive import Measure, cheapest_seating
from pairing.reviewing.compromises import Kind
from rulebook.snapshot import Round


def proofs(inputs: Inputs, round_: Round, kinds: Collection[str] = tuple(Kind)) -> Mapping[str, Proof]:
    """As `Pairing.forced` gives them. Only `kinds` are searched for.

    Where the round has groups, `inputs` must be those of one: see `proofs_by_group`.
    """
    if not inputs.is_swiss or not inputs.is_current or inputs.grouping:
        return {}
    field = field_of(inputs, Random(0))
    seating = _seating(field, round_)
    if seating is None:
        return {}
    logic = LOGICS[inputs.logic]
    own = logic.forced(field, seating)
    byes_are_due = sorted(inputs.entrants[p].byes for p in seating.byes) == [
        inputs.entrants[p].byes for p in field.take_byes()[0]
    ]
    searched = _searched(logic.costs(field), seating, set(kinds) - own.keys())
    if logic.by_rank or inputs.games_ahead:  # It does not try for the round that is best on its own.
        searched = ((kind, proof) for kind, proof in searched if proof)
    return {Kind.BYE: byes_are_due, Kind.MAX_BYES: byes_are_due, **dict(searched), **own}


def proofs_by_group(
    inputs: Inputs, round_: Round, kinds: Collection[str], seed: int
) -> Callable[[str], Mapping[str, Proof]]:
    """A function that gives the `proofs` within a player's group. With no groups, the field is one."""
    if inputs.grouping is None:
        whole = proofs(inputs, round_, kinds)
        return lambda _: whole
    parts = list(parts_of(with_fixtures(inputs, seed)))
    part_of = {entrant.uid: index for index, part in enumerate(parts) for entrant in part.entrants}
    byes = set(round_.byes)

    @cache
    def of_part(index: int) -> Mapping[str, Proof]:
        uids = parts[index].index_of
        pods = {pod.table: pod for uid in uids if (pod := round_.pod_of.get(uid))}
        own = replace(round_, pods=tuple(pods.values()), byes=tuple(uid for uid in uids if uid in byes))
        return proofs(parts[index], own, kinds)

    return lambda uid: of_part(part_of[uid]) if uid in part_of else {}


def _searched(costs: Costs, seating: Seating, kinds: Collection[str]) -> Iterator[tuple[str, bool | None]]:
    """By a bound at any size, and in a small field by trying every seating."""
    field, tables, entrants = costs.field, seating.tables, costs.entrants
    measures: dict[str, tuple[Measure, Callable[[Field, Seating], int]]] = {
        Kind.TAG: (Measure(field.share_tag), _fewest_tags),
        Kind.REPEAT: (Measure(lambda a, b: costs.meetings[entrants[a].met.count(b)]), lambda *_: 0),
        Kind.SHORT_POD: (Measure(of_short_pod=lambda p: entrants[p].short_pods > 0), _fewest_short_again),
    }
    overall = cache(lambda: cheapest_seating(field, tables, Measure(costs.of_pair, costs.of_short_pod)))
    for kind in measures.keys() & kinds:
        measure, bound = measures[kind]
        found = measure.of_seating(field, tables)
        if found <= bound(field, seating) or cheapest_seating(field, tables, measure).proves_least:
            yield kind, True
        elif (better := overall().cheaper) and measure.of_seating(field, better) < found:
            yield kind, False
        elif overall().proves_least and (kind != Kind.SHORT_POD or costs.short_pod_penalty):
            yield kind, None


def _seating(field: Field, round_: Round) -> Seating | None:
    """The logic's part of the round, or None if staff have changed who plays or the tables' sizes."""
    index_of = field.inputs.index_of
    players = {*field.free, *field.anchored}
    tables = [[index_of.get(uid, -1) for uid in pod.players] for pod in round_.pods]
    tables = [table for table in tables if not players.isdisjoint(table)]
    byes = [index_of[uid] for uid in round_.byes if index_of.get(uid) in players]
    planned = field.sizes + [size for _, size in field.open_tables]
    if sorted(map(len, tables)) != sorted(planned) or players != set(byes).union(*tables):
        return None
    return Seating(tables, byes)


def _fewest_tags(field: Field, seating: Seating) -> int:
    """A team larger than the number of tables must double up."""
    teams = Counter(tag for table in seating.tables for p in table for tag in field.entrants[p].tags)
    tables = len(seating.tables)
    least = [
        size % tables * comb(size // tables + 1, 2) + (tables - size % tables) * comb(size // tables, 2)
        for size in teams.values()
    ]
    # Two players who share two tags are one clash, so the teams' bounds add up only if none overlap.
    overlap = any(len(entrant.tags) > 1 for entrant in field.entrants)
    return max(least, default=0) if overlap else sum(least)


def _fewest_short_again(field: Field, seating: Seating) -> int:
    """The seats in short pods that are left once everyone who has had none is in one."""
    seats = sum(len(table) for table in seating.tables if len(table) < field.inputs.pod_sizes[0])
    return max(0, seats - sum(not field.entrants[p].short_pods for table in seating.tables for p in table))
