"""Repairs in a phase with groups, where each group is put right by itself."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import replace

from pairing.inputs import Grouping
from pairing.repair.problem import BENCH, Layout, Problem
from pairing.repair.situation import Situation


def by_group(grouping: Grouping, uids: Collection[str]) -> list[list[str]]:
    group_of, found = grouping.group_of, defaultdict(list)
    for uid in uids:
        found[group_of.get(uid)].append(uid)
    return list(found.values())


def within_group(situation: Situation, grouping: Grouping, uids: Collection[str]) -> Situation:
    """The situation in which only the group of these players can change, and their own tables."""
    round_, own = situation.round, set(uids)
    inside = own.union(*(group for group in grouping.groups if not own.isdisjoint(group)))
    others = (
        pod.table for pod in round_.pods if own.isdisjoint(pod.players) and not inside.issuperset(pod.players)
    )
    return replace(
        situation,
        locked=situation.locked.union(others),
        fixed_byes=situation.fixed_byes.union(set(round_.byes) - inside),
    )


def as_scheduled(problem: Problem, grouping: Grouping) -> Layout | None:
    """Arrivals meet the opponents whom the schedule gives them, if those are free. Nobody else does.

    None if that seats nobody.
    """
    index_of, free = problem.inputs.index_of, {*problem.arrivals, *problem.places[BENCH]}
    fixtures = [tuple(map(index_of.__getitem__, table)) for table in grouping.tables]
    due = [t for t in fixtures if free.issuperset(t) and not set(t).isdisjoint(problem.arrivals)]
    layout = dict(zip(problem.free_tables, due, strict=False))
    seated = set[int]().union(*layout.values())
    owed = tuple(index_of[uid] for uid in grouping.byes if index_of[uid] in problem.arrivals)
    if not layout and not owed:
        return None
    return layout | {BENCH: tuple(player for player in problem.places[BENCH] if player not in seated) + owed}
