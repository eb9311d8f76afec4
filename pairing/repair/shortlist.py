"""The few tables of a large round that a repair is likely to need, so that the search stays quick."""

from heapq import nsmallest

from pairing.repair.problem import BENCH, Problem

WHOLE_ROUND = 8  # Up to this many tables, none is left out.
CHOICES = 2  # Tables kept for each purpose, in case the first brings a repeat.
MOST_RUNGS = 12


def shortlist(problem: Problem) -> list[int]:
    """The likeliest first. Broken tables are not among them."""
    tables = [t for t, group in problem.places.items() if t != BENCH and group and t not in problem.broken]
    loose = [*problem.arrivals, *(player for table in problem.broken for player in problem.places[table])]
    largest = max(problem.inputs.pod_sizes)
    roomy = [table for table in tables if len(problem.places[table]) < largest]
    chosen = []
    for player in loose:
        chosen += _nearest(problem, player, roomy, CHOICES) + _nearest(problem, player, tables, largest)
    if len(tables) <= WHOLE_ROUND:
        chosen += tables
    elif loose:
        chosen += _rungs(problem, tables, max(problem.points[player] for player in loose))
    return list(dict.fromkeys(chosen))


def _nearest(problem: Problem, player: int, tables: list[int], count: int) -> list[int]:
    def distance(table: int) -> tuple[bool, int, int, int, int]:
        group = problem.places[table]
        gap = max(abs(problem.points[other] - problem.points[player]) for other in group)
        met = sum(other in problem.inputs.entrants[player].met for other in group)
        # A full table may be left short, and a short one may be filled.
        is_full = len(group) >= problem.inputs.pod_sizes[0]
        short_pods = sum(problem.short_pods[other] for other in group) * (1 if is_full else -1)
        # Among equals, a table at the end of the room disturbs the fewest.
        return not problem.pinned.isdisjoint(group), met, gap, short_pods, -table

    return nsmallest(count, tables, key=distance)


def _rungs(problem: Problem, tables: list[int], level: int) -> list[int]:
    """A ladder for a cascade, from this score down to the lowest, in the longest steps that are fair."""
    spans = {}
    for table in tables:
        if problem.pinned.isdisjoint(problem.places[table]):
            points = sorted(problem.points[player] for player in problem.places[table])
            spans[table] = points[0], points[1]  # Who would move on, and the lowest who would stay.
    rungs: list[int] = []
    for _ in range(MOST_RUNGS):
        reach = level - problem.fair_gap
        below = [(max(0, reach - stays), goes, -t) for t, (goes, stays) in spans.items() if goes < level]
        if not below:
            break
        best = nsmallest(CHOICES, below)
        rungs += [-table for _, _, table in best]
        level = best[0][1]
    return rungs
