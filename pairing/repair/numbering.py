"""Which table each new group of opponents gets."""

from collections.abc import Sequence

import networkx

from pairing.repair.problem import Group, Problem


def assign_tables(
    problem: Problem, groups: Sequence[Group], released: Sequence[int], *, fewest_moves: bool = True
) -> dict[int, Group] | None:
    """Pins first, then as many players as possible stay put. None if the room has too few tables.

    Without `fewest_moves`, only a group that is unchanged keeps its table, and the rest are dealt in order.
    """
    tables = [*sorted(released), *problem.free_tables]
    if len(groups) > len(tables):
        return None
    pin_weight = sum(map(len, groups)) + 1
    wishes: networkx.Graph[int] = networkx.Graph()
    for index, group in enumerate(groups):
        pins, homes = list(map(problem.pin, group)), list(map(problem.home.get, group))
        if not fewest_moves and set(group) != set(problem.places.get(homes[0] or 0, ())):
            homes = []
        for table in sorted({table for table in (*pins, *homes) if table and table in tables}):
            # Groups are the nodes below zero.
            wishes.add_edge(~index, table, weight=pins.count(table) * pin_weight + homes.count(table))
    table_of = {
        ~min(pair): max(pair)
        for part in networkx.connected_components(wishes)
        for pair in networkx.max_weight_matching(wishes.subgraph(part).copy())
    }
    wished = set(table_of.values())
    spare = (table for table in tables if table not in wished)
    layout: dict[int, Group] = dict.fromkeys(released, ())
    return layout | {table_of.get(index) or next(spare): group for index, group in enumerate(groups)}
