"""Tabu search for the best seating of a few tables."""

from collections.abc import Sequence
from random import Random

import numpy

from pairing.field import Table
from pairing.pods.costs import Costs
from pairing.pods.layout import BARRED, Layout, changes, pick_least
from pairing.pods.shapes import Shape

SHAPE_WEIGHT = 64  # Leaves room below the shape for its tie-break: short pods go to those who had fewest.
TENURE = (3, 10)  # For how many steps a player may not go back to a table.
SWING = 8

Price = tuple[int, int]  # History, then shape.


def price_of(tables: Sequence[Table], costs: Costs, shape: Shape) -> Price:
    in_short_pods = (player for table in tables if len(table) < costs.full_size for player in table)
    return (
        sum(map(costs.of_table, tables)),
        SHAPE_WEIGHT * sum(map(shape.of_table, tables)) + sum(map(costs.earlier_short_pods, in_short_pods)),
    )


def is_perfect(tables: Sequence[Table], costs: Costs, shape: Shape) -> bool:
    history, rest = price_of(tables, costs, shape)
    return not history and not rest % SHAPE_WEIGHT and shape.is_ideal(tables)


def search(tables: list[Table], costs: Costs, shape: Shape, patience: int, random: Random) -> list[Table]:
    """The best seating seen until `patience` steps in a row bring none better.

    Each step takes the best swap that is not taboo. History outranks shape in what counts as best, but the
    walk puts a finite price on it, raised while there is too much and lowered while there is not. That lets
    it cross a repeat to reach a seating that no harmless swap leads to.
    """
    players = [player for table in tables for player in table]
    layout = Layout(tables, players, costs.field.anchored)
    pairs = costs.of_pairs(players)
    shape_costs = shape.place_costs(players)
    is_short = (layout.size_at < costs.full_size)[:, None]
    any_short = bool(is_short.any())
    short_penalties = numpy.array([costs.of_short_pod(player) for player in players])
    short_counts = numpy.array([costs.earlier_short_pods(player) for player in players])
    scores = [shape.scores[player] for player in players]
    lightest = SHAPE_WEIGHT * shape.unit * (max(scores) - min(scores) + 1) // 64
    heaviest = min(lightest << 8, BARRED // (256 * costs.tag))
    weight = min(lightest << 3, heaviest)

    history, form = best = price_of(tables, costs, shape)
    step, give_up = 0, patience
    while step < give_up:
        step += 1
        history_costs, form_costs = layout.pair_costs(pairs), shape_costs(layout) * SHAPE_WEIGHT
        if any_short:
            history_costs += is_short * short_penalties.take(layout.who)
            form_costs += is_short * short_counts.take(layout.who)
        history_changes, form_changes = changes(history_costs), changes(form_costs)
        guide = history_changes * weight + form_changes + layout.barred
        taboo = layout.taboo(step)
        guide[taboo] += BARRED // 2
        first, second = pick_least(guide, random)
        if layout.barred[first, second]:
            break
        history += int(history_changes[first, second])
        form += int(form_changes[first, second])
        layout.swap(first, second, step + TENURE[0] + int(random.random() * TENURE[1]))
        if (history, form) < best:
            best, tables, give_up = (history, form), layout.tables(), step + patience
            if not history and is_perfect(tables, costs, shape):
                break
        too_much = history > best[0] or (history and step % 64 < 48)
        weight = (
            min(weight + weight // SWING + 1, heaviest)
            if too_much
            else max(weight - weight // SWING, min(lightest, heaviest))
        )
    return tables
