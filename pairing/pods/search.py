"""From a first seating to the best one that a bounded search finds, in time that grows with the field."""

from collections import Counter
from collections.abc import Collection, Iterator
from random import Random

from pairing.field import Field, Table
from pairing.pods.costs import Costs
from pairing.pods.shapes import Shape
from pairing.pods.sweeps import common_tags, spread_tags
from pairing.pods.tabu import is_perfect, price_of, search
from pairing.pods.trades import mend_history

WINDOW = 12  # Tables searched together.
SPARE_TABLES = 2  # Flawless tables kept in the search for each mix of scores.
RESTARTS = 7
PATIENCE_PER_TABLE = 20
WINDOW_PATIENCE = 150
PASSES = 3
MOST_TAGGED_TABLES = 128  # If more tables share a tag, sweep first: searching each takes too long.
MOST_LEFT_OVER = 512  # The most tables with shared tags that still get the full search after a sweep.
SPARE_WINDOWS = 40  # After sweeps, the most that are searched although they have no flaw.


def improve(tables: list[Table], costs: Costs, shape: Shape, random: Random) -> list[Table]:
    """Search for a better seating. Tags that a sweep had to leave shared get no further search."""
    swept: Collection[str] = ()
    if costs.field.inputs.method > 2 and _tagged_tables(tables, costs.field) > MOST_TAGGED_TABLES:
        tables, swept = _sweep(tables, costs.field, shape, random)
    mend_history(tables, costs, shape, random, swept)
    if len(tables) < 2 or (not swept and is_perfect(tables, costs, shape)):
        return tables
    if len(tables) <= WINDOW:
        return _search_whole(tables, costs, shape, random)
    searched: set[frozenset[int]] = set()
    spares = SPARE_WINDOWS
    for pass_ in range(PASSES):
        for window in _windows(tables, costs, shape, pass_, swept):
            players = frozenset(player for index in window for player in tables[index])
            if players in searched:
                continue
            searched.add(players)
            if swept and not any(costs.has_flaw(tables[index], swept) for index in window):
                if not spares:
                    continue
                spares -= 1
            _search_window(tables, window, costs, shape, random)
    _search_far(tables, costs, shape, random, swept)
    return tables


def _tagged_tables(tables: list[Table], field: Field) -> int:
    held = ([tag for player in table for tag in field.entrants[player].tags] for table in tables)
    return sum(len(set(tags)) < len(tags) for tags in held)


def _sweep(
    tables: list[Table], field: Field, shape: Shape, random: Random
) -> tuple[list[Table], frozenset[str]]:
    """Spread the common tags out. Return the tables, and the tags that need no further search."""
    holders = common_tags(tables, field)
    tables = spread_tags(tables, field, list(holders), shape, random)
    # If every tag could be kept apart, what is left is a tight fit, at which the full search is better.
    if max(holders.values()) <= len(tables) and _tagged_tables(tables, field) <= MOST_LEFT_OVER:
        return tables, frozenset()
    return tables, frozenset(holders)


def _search_whole(tables: list[Table], costs: Costs, shape: Shape, random: Random) -> list[Table]:
    """Fresh starts also move the short pods up and down the standings, which swaps are slow to do."""
    by_hand = [table for table in tables if not costs.field.anchored.isdisjoint(table)]
    others = [table for table in tables if costs.field.anchored.isdisjoint(table)]
    patience = PATIENCE_PER_TABLE * len(tables)
    best = search(tables, costs, shape, patience, random)
    for _ in range(RESTARTS):
        if is_perfect(best, costs, shape):
            break
        found = search(by_hand + shape.reshuffled(others, random), costs, shape, patience, random)
        best = min(best, found, key=lambda seating: price_of(seating, costs, shape))
    return best


def _windows(
    tables: list[Table], costs: Costs, shape: Shape, pass_: int, swept: Collection[str]
) -> Iterator[list[int]]:
    """Overlapping runs of tables in score order, without most of those that nothing is wrong with."""
    mixes = [tuple(sorted(shape.scores[player] for player in table)) for table in tables]
    spares: Counter[tuple[int, ...]] = Counter()
    kept = []
    for index in sorted(range(len(tables)), key=lambda index: sum(mixes[index]) / len(mixes[index])):
        flawless = len(tables[index]) >= costs.full_size and not costs.has_flaw(tables[index], swept)
        spares[mixes[index]] += flawless
        if not flawless or spares[mixes[index]] <= SPARE_TABLES + pass_:
            kept.append(index)
    stride = WINDOW // 2
    for start in range(0, max(1, len(kept) - stride), stride):
        yield kept[max(0, min(start, len(kept) - WINDOW)) :][:WINDOW]


def _search_window(
    tables: list[Table], window: list[int], costs: Costs, shape: Shape, random: Random
) -> None:
    before = [tables[index] for index in window]
    if not is_perfect(before, costs, shape):
        for index, table in zip(window, search(before, costs, shape, WINDOW_PATIENCE, random), strict=True):
            tables[index] = table


def _search_far(
    tables: list[Table], costs: Costs, shape: Shape, random: Random, swept: Collection[str]
) -> None:
    """History that a table's neighbours could not mend gets a try with tables from anywhere."""
    flawed = {index for index, table in enumerate(tables) if costs.has_flaw(table, swept)}
    for _ in range(PASSES * 4):
        if not flawed:
            return
        window = random.sample(sorted(flawed), min(len(flawed), WINDOW // 3))
        window += [index for index in random.sample(range(len(tables)), WINDOW) if index not in window]
        _search_window(tables, window[:WINDOW], costs, shape, random)
        flawed.difference_update(window)
        flawed.update(index for index in window if costs.has_flaw(tables[index], swept))
