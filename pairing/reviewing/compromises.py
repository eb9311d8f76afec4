"""Everything in a round that falls short of the ideal."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from itertools import combinations

from pairing.advice import stand_in_notice
from pairing.inputs import Entrant, Grouping, Inputs, Uids
from pairing.logics import LOGICS
from pairing.sides import in_side_order, lead_over, worsened
from pairing.tables import usable_tables
from rulebook.messages import Message, gettext_noop
from rulebook.snapshot import Pod, Round


class Kind(StrEnum):
    """In the order of how much they should worry staff."""

    UNPLACED = "unplaced"
    OFF_SIZE = "off_size"
    ACROSS_GROUPS = "across_groups"
    OFF_SCHEDULE = "off_schedule"
    LOGIC = "logic"
    DEAD_END = "dead_end"
    TAG = "tag"
    REPEAT = "repeat"
    SIDES = "sides"
    MAX_BYES = "max_byes"
    PIN = "pin"
    BYE = "bye"
    SHORT_POD = "short_pod"
    PAIR_DOWN = "pair_down"


class Verdict(StrEnum):
    FORCED = "forced"  # No round has less of it.
    TRADE_OFF = "trade_off"  # No round is better, so one with less of it gives up as much elsewhere.
    LOOK_AHEAD = "look_ahead"  # Every better round leads to a rematch or a repeat bye.
    UNPROVEN = "unproven"
    CHOSEN = "chosen"  # Staff asked for it before the pairing.
    AVOIDABLE = "avoidable"  # A better round has less of it.
    FIXTURE = "fixture"  # The format fixes the table or the bye, whatever the standings.


@dataclass(frozen=True, slots=True)
class Compromise:
    kind: Kind
    table: int | None
    players: Uids
    message: Message  # It names no players.
    forced: bool | None = None  # True: proven unavoidable. False: avoidable, or chosen. None: neither.
    deliberate: bool = False  # Staff chose it if `forced` is False, and the pairing did if it is None.
    fixture: bool = False  # The format forced it.
    looks_ahead: bool = False  # The pairing took it for the sake of later rounds.

    @property
    def verdict(self) -> Verdict:
        if self.fixture:
            return Verdict.FIXTURE
        if self.looks_ahead:
            return Verdict.LOOK_AHEAD
        if self.forced is None:
            return Verdict.TRADE_OFF if self.deliberate else Verdict.UNPROVEN
        if self.forced:
            return Verdict.FORCED
        return Verdict.CHOSEN if self.deliberate else Verdict.AVOIDABLE


def entrants_among(inputs: Inputs, uids: Uids) -> list[Entrant]:
    """Staff may have added players whom the inputs do not know. They have no history."""
    return [inputs.entrants[inputs.index_of[uid]] if uid in inputs.index_of else Entrant(uid) for uid in uids]


def pairs_by_points(inputs: Inputs) -> bool:
    pairing = LOGICS.get(inputs.logic)
    return pairing is not None and pairing.by_points and not inputs.options["meet_new_people"]


def find_compromises(inputs: Inputs, round_: Round) -> Iterator[Compromise]:
    """`forced` is set only where one look decides it."""
    placed = {*round_.outcomes, *round_.sitting_out}
    if unplaced := tuple(entrant.uid for entrant in inputs.entrants if entrant.uid not in placed):
        yield Compromise(Kind.UNPLACED, None, unplaced, Message(gettext_noop("No table and no bye")), False)
    yield from _pins(inputs, round_)
    if inputs.sides and not inputs.seeds:
        for pod in round_.pods:
            yield from _sides(inputs, pod)
    if inputs.grouping:
        yield from _out_of_place(inputs.grouping, round_)
    if not inputs.is_swiss:
        return
    if inputs.refused_logic is not None:
        notice = stand_in_notice(inputs.number, inputs.refused_logic, inputs.logic)
        yield Compromise(Kind.LOGIC, None, (), notice, True)
    yield from _byes(inputs, round_)
    for pod in round_.pods:
        yield from _size(inputs, pod)
        yield from _meetings(inputs, pod)
    if pairs_by_points(inputs):
        yield from _pair_downs(inputs, round_)


def _out_of_place(grouping: Grouping, round_: Round) -> Iterator[Compromise]:
    group_of, scheduled = grouping.group_of, set(map(frozenset, grouping.tables))
    for pod in round_.pods:
        if len({group_of[uid] for uid in pod.players if uid in group_of}) > 1:
            message = Message(
                gettext_noop("From divisions that play apart")
                if grouping.names
                else gettext_noop("Not from the same pod or group")
            )
            yield Compromise(Kind.ACROSS_GROUPS, pod.table, pod.players, message, False)
        elif grouping.keeps_schedule and len(pod.players) > 1 and frozenset(pod.players) not in scheduled:
            message = Message(gettext_noop("Not due to meet in this round"))
            yield Compromise(Kind.OFF_SCHEDULE, pod.table, pod.players, message, False)


def _pins(inputs: Inputs, round_: Round) -> Iterator[Compromise]:
    usable = usable_tables(inputs.options)
    pinned = [(e.uid, e.pinned_table, round_.pod_of.get(e.uid)) for e in inputs.entrants if e.pinned_table]
    honoured = {pod.table for _, pin, pod in pinned if pod and pod.table == pin}
    for uid, pin, pod in pinned:
        if pod is None or pod.table == pin:
            continue
        if pin not in usable:
            text, forced = gettext_noop("Pinned to table %(table)s, which is outside the usable range"), True
        elif pod.table in honoured:
            text, forced = gettext_noop("Pinned to table %(table)s, but meets another pinned player"), True
        elif pin in honoured:
            text, forced = gettext_noop("Pinned to table %(table)s, which another pinned player has"), True
        else:
            text, forced = gettext_noop("Pinned to table %(table)s, but seated elsewhere"), False
        yield Compromise(Kind.PIN, pod.table, (uid,), Message(text, {"table": pin}), forced)


def _byes(inputs: Inputs, round_: Round) -> Iterator[Compromise]:
    for entrant in entrants_among(inputs, round_.byes):
        count = {"count": entrant.byes + 1, "limit": inputs.max_byes}
        if entrant.uid in inputs.arrangement.byes:
            message = Message(gettext_noop("Bye awarded or given by hand"))
            yield Compromise(Kind.BYE, None, (entrant.uid,), message, False, deliberate=True)
            continue
        again = Message(gettext_noop("Bye number %(count)s for this player"), count)
        yield Compromise(
            Kind.BYE, None, (entrant.uid,), again if entrant.byes else Message(gettext_noop("Bye"))
        )
        if entrant.byes >= inputs.max_byes:
            message = Message(gettext_noop("Bye number %(count)s, over the limit of %(limit)s"), count)
            yield Compromise(Kind.MAX_BYES, None, (entrant.uid,), message)


def _size(inputs: Inputs, pod: Pod) -> Iterator[Compromise]:
    size = len(pod.players)
    if size not in inputs.pod_sizes:
        message = Message(
            gettext_noop("A table of %(size)s, which the settings do not allow"), {"size": size}
        )
        yield Compromise(Kind.OFF_SIZE, pod.table, pod.players, message, False)
    elif size < inputs.pod_sizes[0]:
        again = sum(entrant.short_pods > 0 for entrant in entrants_among(inputs, pod.players))
        text = (
            gettext_noop("A pod of %(size)s, not the first short pod for %(again)s of them")
            if again
            else gettext_noop("A pod of %(size)s")
        )
        yield Compromise(
            Kind.SHORT_POD, pod.table, pod.players, Message(text, {"size": size, "again": again})
        )


def _meetings(inputs: Inputs, pod: Pod) -> Iterator[Compromise]:
    for first, second in combinations(entrants_among(inputs, pod.players), 2):
        players = (first.uid, second.uid)
        if times := first.met.count(inputs.index_of.get(second.uid, -1)):
            text = gettext_noop("Have met %(times)s times") if times > 1 else gettext_noop("Have met before")
            yield Compromise(Kind.REPEAT, pod.table, players, Message(text, {"times": times}))
        if first.tags and not set(first.tags).isdisjoint(second.tags):
            yield Compromise(Kind.TAG, pod.table, players, Message(gettext_noop("Share a keep-apart tag")))


def _sides(inputs: Inputs, pod: Pod) -> Iterator[Compromise]:
    if len(pod.players) != 2:
        return
    seated = entrants_among(inputs, pod.players)
    table = [inputs.index_of[uid] for uid in pod.players if uid in inputs.index_of]
    if in_side_order(inputs, table) != table:
        text = (
            gettext_noop("On the same sides as when they last met. Swap the two to change sides")
            if lead_over(inputs.entrants, *table)
            else gettext_noop("The other way round would be fairer. Swap the two to change sides")
        )
        yield Compromise(Kind.SIDES, pod.table, pod.players, Message(text), False)
    elif inputs.is_swiss and worsened(seated[0].bias, seated[1].bias):
        for entrant, lead, side, other in zip(
            seated, (seated[0].bias, -seated[1].bias), inputs.sides, inputs.sides[::-1], strict=True
        ):
            if lead > 0:
                text = gettext_noop("Will have %(count)s more games as %(side)s than as %(other)s")
                values: dict[str, int | Message] = {
                    "count": lead + 1,
                    "side": Message(side),
                    "other": Message(other),
                }
                yield Compromise(Kind.SIDES, pod.table, (entrant.uid,), Message(text, values))


def _pair_downs(inputs: Inputs, round_: Round) -> Iterator[Compromise]:
    ranked = sorted(entrant.points for entrant in inputs.entrants)
    # Wager stacks all differ, so there only a table that reaches past a table's worth of others is notable.
    has_stacks = not all(map(float.is_integer, ranked))
    for pod in round_.pods:
        points = [entrant.points for entrant in entrants_among(inputs, pod.players)] or [0.0]
        high, low = max(points), min(points)
        between = bisect_left(ranked, high) - bisect_right(ranked, low)
        if high > low and (not has_stacks or between >= 2 * len(points)):
            values = {"high": f"{high:.6g}", "low": f"{low:.6g}"}
            message = Message(gettext_noop("From %(high)s down to %(low)s points"), values)
            yield Compromise(Kind.PAIR_DOWN, pod.table, pod.players, message)
