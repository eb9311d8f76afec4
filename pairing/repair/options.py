"""The ways to put a round right, best first."""

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import permutations
from operator import add

from pairing.inputs import Arrangement, Inputs
from pairing.logics import LOGICS
from pairing.repair.duels import best_duels
from pairing.repair.groups import as_scheduled, by_group, within_group
from pairing.repair.numbering import assign_tables
from pairing.repair.pods import PodSearch
from pairing.repair.problem import BENCH, Layout, Price, Problem
from pairing.repair.shortlist import shortlist
from pairing.repair.situation import Situation
from pairing.repair.small_fields import best_seating, is_small
from pairing.reviewing.compromises import Compromise, Kind, find_compromises
from pairing.reviewing.dead_ends import dead_ends
from pairing.rounds import pair
from rulebook.messages import RuleError, gettext_noop
from rulebook.snapshot import Round


class Way(StrEnum):
    AS_IT_IS = "as_it_is"  # Nobody else changes place.
    FILL = "fill"
    NEW_TABLE = "new_table"
    MEET_THE_BYE = "meet_the_bye"
    BYE = "bye"
    CASCADE = "cascade"
    EXCHANGE = "exchange"
    PAIR_AGAIN = "pair_again"
    POSTPONE = "postpone"


@dataclass(frozen=True, slots=True)
class Repair:
    way: Way
    round: Round
    price: Price


def seat_arrivals(situation: Situation, uids: Collection[str]) -> list[Repair]:
    """For players with no seat. The first is the smallest fair repair; giving them byes is always offered.

    On a schedule the only repair is what it gives them, and there may be none.
    """
    grouping = situation.inputs.grouping
    if grouping and grouping.keeps_schedule:
        problem = Problem(situation, arriving=uids)
        return _ranked(problem, filter(None, [as_scheduled(problem, grouping)]))
    return _group_by_group(_seat_arrivals, situation, uids)


def _seat_arrivals(situation: Situation, uids: Collection[str]) -> list[Repair]:
    problem, grouping = Problem(situation, arriving=uids), situation.inputs.grouping
    if grouping and uids and set(grouping.resting).issuperset(uids):  # Their field has played its rounds.
        after = problem.round_with({})
        return [Repair(Way.AS_IT_IS, replace(after, sitting_out=(*after.sitting_out, *uids)), Price())]
    resting = {BENCH: problem.places[BENCH] + problem.arrivals}
    return _ranked(problem, [*_layouts(problem), resting])


def seat_the_rest(situation: Situation, uids: Collection[str]) -> list[Repair]:
    """For players who leave. A table may also play on short, and someone left alone at it gets a bye."""
    return _group_by_group(_seat_the_rest, situation, uids)


def _seat_the_rest(situation: Situation, uids: Collection[str]) -> list[Repair]:
    problem = Problem(situation, leaving=uids)
    seats = (situation.round.pod_of.get(uid) for uid in uids)
    _refuse_if_locked(problem, [pod.table for pod in seats if pod])
    alone = [table for table in problem.broken if len(problem.places[table]) == 1]
    resting = problem.places[BENCH] + tuple(problem.places[table][0] for table in alone)
    repairs = _postponed(problem, alone) if situation.keeps_schedule else _ranked(problem, _layouts(problem))
    last_resort = _repair(problem, {**dict.fromkeys(alone, ()), BENCH: resting})
    return [*repairs, last_resort] if situation.keeps_schedule else _distinct([*repairs, last_resort])


def _postponed(problem: Problem, tables: Collection[int]) -> list[Repair]:
    """Those left alone at these tables rest too, and the schedule finds their matches a later round."""
    waiting = tuple(problem.inputs.entrants[problem.places[table][0]].uid for table in tables)
    after = problem.round_with(dict.fromkeys(tables, ()))
    after = replace(after, sitting_out=after.sitting_out + waiting)
    return [Repair(Way.POSTPONE, after, Price(told=len(waiting)))] if tables else []


def _group_by_group(
    options: Callable[[Situation, Collection[str]], list[Repair]], situation: Situation, uids: Collection[str]
) -> list[Repair]:
    """The `options` within the players' group. Of several groups: the first of each, and the last of each."""
    grouping = situation.inputs.grouping
    if grouping is None or grouping.keeps_schedule:  # On a schedule nobody else gets a new opponent.
        return options(situation, uids)
    first, *others = by_group(grouping, uids)
    repairs = options(within_group(situation, grouping, first), first)
    for own in others:
        combined = []
        for end in (0, -1):
            so_far = repairs[end]
            step = options(within_group(replace(situation, round=so_far.round), grouping, own), own)[end]
            way = step.way if step.way is so_far.way else Way.CASCADE
            combined.append(Repair(way, step.round, Price(*map(add, so_far.price, step.price))))
        repairs = _distinct(combined)
    return repairs


def exchange(situation: Situation, uids: Collection[str]) -> Repair | None:
    """Players who were paired on wrong points take each other's places, if that makes the round fairer."""
    grouping = situation.inputs.grouping
    if grouping and (grouping.keeps_schedule or grouping.circles or len(by_group(grouping, uids)) > 1):
        return None  # Points did not decide who they meet, or they may not take each other's places.
    if (logic := LOGICS.get(situation.inputs.logic)) and logic.by_rank:
        return None  # Ranks fix every seat, so only pairing again puts them right.
    movable = Problem(situation)
    known = {movable.inputs.entrants[p].uid: p for p in movable.home.keys() - movable.pinned}
    players = [known[uid] for uid in uids if uid in known]
    problem = Problem(situation, misplaced=[uid for uid in uids if uid in known])

    def layout(order: Iterable[int]) -> Layout:
        taker = dict(zip(players, order, strict=True))
        places = (problem.home[player] for player in players)
        return {place: tuple(taker.get(p, p) for p in problem.places[place]) for place in places}

    best = _repair(problem, min(map(layout, permutations(players)), key=problem.price))
    if not best.price.moved or any(dead_ends(situation.inputs, situation.round, best.round)):
        return None
    return replace(best, way=Way.EXCHANGE)


def pair_again(situation: Situation, tables: Collection[int] | None, seed: int) -> Repair:
    """These tables, paired among themselves as a new round would be. None is all that can move, byes too."""
    problem = Problem(situation)
    _refuse_if_locked(problem, tables or ())
    places = list(problem.places if tables is None else tables)
    released = [place for place in places if place != BENCH]
    if not released:
        raise RuleError("nothing_to_pair", gettext_noop("No table is free to be paired again."))
    if situation.keeps_schedule:
        return Repair(Way.PAIR_AGAIN, situation.round, Price())
    inputs = situation.inputs
    field = {player for place in places for player in problem.places[place]}
    paired = pair(_only(field, inputs, situation.round), seed)
    groups = [tuple(map(inputs.index_of.__getitem__, pod.players)) for pod in paired.pods]
    if inputs.options["shuffle_tables"]:
        groups = [group for _, group in sorted(zip((pod.table for pod in paired.pods), groups, strict=True))]
    layout = assign_tables(problem, groups, released, fewest_moves=False)
    if layout is None:
        raise RuleError(
            "no_free_table", gettext_noop("Every usable table is taken. Widen the range in the settings.")
        )
    kept_byes = () if BENCH in places else problem.places[BENCH]
    layout[BENCH] = kept_byes + tuple(map(inputs.index_of.__getitem__, paired.byes))
    return Repair(Way.PAIR_AGAIN, problem.round_with(layout, fresh_seats=True), problem.price(layout))


def _only(field: Collection[int], inputs: Inputs, round_: Round) -> Inputs:
    """Everyone else sits out, with their table or bye in their history, so that looking ahead counts it."""
    entrants, byes, others = list(inputs.entrants), set(round_.byes), []
    for index, entrant in enumerate(entrants):
        if index not in field:
            table = pod.players if (pod := round_.pod_of.get(entrant.uid)) else ()
            met = (inputs.index_of[uid] for uid in table if uid != entrant.uid and uid in inputs.index_of)
            entrants[index] = entrant._replace(
                met=(*entrant.met, *met), byes=entrant.byes + (entrant.uid in byes)
            )
            others.append(entrant.uid)
    # Whom staff seated in a field that has played its rounds plays on.
    grouping = inputs.grouping and inputs.grouping._replace(resting=())
    arrangement = Arrangement(sitting_out=tuple(others))
    return replace(inputs, entrants=tuple(entrants), arrangement=arrangement, grouping=grouping)


def compromises_in(situation: Situation, after: Round) -> list[Compromise]:
    """What staff should know about the tables and byes that a repair makes."""
    before = situation.round
    published = {pod.players for pod in before.pods}
    new = replace(
        after,
        pods=tuple(pod for pod in after.pods if pod.players not in published),
        byes=tuple(uid for uid in after.byes if uid not in before.byes),
    )
    notable = (Kind.OFF_SIZE, Kind.ACROSS_GROUPS, Kind.TAG, Kind.REPEAT, Kind.SIDES, Kind.PIN)
    return [
        found
        for found in find_compromises(situation.inputs, new)
        if found.kind in notable or (found.kind is Kind.BYE and found.message.params)
    ] + list(dead_ends(situation.inputs, before, after))


def _refuse_if_locked(problem: Problem, tables: Iterable[int]) -> None:
    for table in tables:
        if table not in problem.places:
            raise RuleError(
                "table_locked",
                gettext_noop(
                    "Table %(table)s cannot change: it is in play, or has a result, a report or a match "
                    "loss. Clear that first."
                ),
                table=table,
            )


def _layouts(problem: Problem) -> Iterator[Layout]:
    """The best of all, the best that disturbs least, and in pods the best that opens a table."""
    if problem.inputs.pod_sizes == (2,):
        direct = best_duels(problem, [])
        is_fair = direct is not None and not any(problem.price(direct).unfairness)
        yield from filter(None, [direct, None if is_fair else best_duels(problem, shortlist(problem))])
        return
    tables = shortlist(problem)
    search = PodSearch(problem, tables)
    found = list(search.improvements({}))
    if search.was_cut_short and found and is_small(problem):
        found.append(best_seating(problem, to_beat=found[-1]))
    elif search.was_cut_short and len(problem.arrivals) > 1 and (in_turn := _in_turn(problem)):
        found = [*found[:1], min([*found, in_turn], key=problem.price)]
    yield from found[:1] + found[-1:]
    if problem.arrivals and problem.free_tables and not any(_opens_table(problem, f) for f in found[-1:]):
        new_table = {problem.free_tables[0]: problem.arrivals[:1]}
        search = PodSearch(problem, tables)
        yield from list(search.improvements(new_table, most_moves=min(problem.inputs.pod_sizes) - 1))[-1:]


def _in_turn(problem: Problem) -> Layout | None:
    """Arrivals seated one after another, where they are too many to weigh together."""
    situation = problem.situation
    for player in problem.arrivals:
        step = Problem(situation, arriving=[problem.inputs.entrants[player].uid])
        found = list(PodSearch(step, shortlist(step)).improvements({}))
        if not found:
            return None
        situation = replace(situation, round=step.round_with(found[-1]))
    return dict.fromkeys(problem.places, ()) | {**step.places, **found[-1]}


def _opens_table(problem: Problem, layout: Layout) -> bool:
    return any(group and place not in problem.places for place, group in layout.items())


def _ranked(problem: Problem, layouts: Iterable[Layout]) -> list[Repair]:
    return _distinct(sorted((_repair(problem, layout) for layout in layouts), key=lambda r: r.price))


def _distinct(repairs: Iterable[Repair]) -> list[Repair]:
    seen: dict[object, Repair] = {}
    for repair in repairs:
        meetings = frozenset(frozenset(pod.players) for pod in repair.round.pods)
        seen.setdefault(meetings, repair)
    return list(seen.values())


def _repair(problem: Problem, layout: Layout) -> Repair:
    price = problem.price(layout)
    return Repair(_way(problem, layout, price), problem.round_with(layout), price)


def _way(problem: Problem, layout: Layout, price: Price) -> Way:
    holders = set(problem.places[BENCH])
    resting = set(layout.get(BENCH, holders))
    if resting - holders:
        return Way.BYE if price.told == len(resting - holders) else Way.CASCADE
    if not price.moved:
        if _opens_table(problem, layout):
            return Way.NEW_TABLE
        return Way.FILL if problem.arrivals else Way.AS_IT_IS
    if price.moved == len(holders - resting):
        return Way.MEET_THE_BYE
    is_pods = problem.inputs.pod_sizes != (2,)
    return Way.NEW_TABLE if is_pods and _opens_table(problem, layout) else Way.CASCADE
