"""Who in a round robin's group has yet to meet whom, and when they will.

The Berger table gives each match its round. What is owed is read off the rounds that were really played,
so a match that missed its round is played later, and none is played twice.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import combinations, count
from typing import NamedTuple

import networkx

from rulebook.limits import MAX_ROUNDS
from rulebook.snapshot import Outcome, Round

LARGEST_GROUP = MAX_ROUNDS  # One more would have to meet more opponents than there are rounds for.


class Meeting(NamedTuple):
    due: int  # After how many rounds of the phase. Below 0 if the table has no seat for a latecomer.
    first: str
    second: str


def berger_round(seats: int, played: int) -> list[tuple[int, int]]:
    """Who meets whom among an even number of seats, counted from 0. Each further cycle swaps the sides."""
    last = seats - 1
    cycle, turn = divmod(played, last)
    pivot = turn * (seats // 2) % last
    pairs = [(last, pivot) if turn % 2 else (pivot, last)]
    pairs += [((pivot + step) % last, (pivot - step) % last) for step in range(1, seats // 2)]
    return [(second, first) for first, second in pairs] if cycle % 2 else pairs


def berger_length(players: int, cycles: int) -> int:
    """An odd field takes one round more than each player has opponents, since one rests in each."""
    return (players + players % 2 - 1) * cycles if players > 1 else 0


def members_of(group: Sequence[str], played: Sequence[Round], present: Collection[str]) -> list[str]:
    """Those who are here or have had a round, the starters first. Whoever left before that was never in."""
    members = [uid for uid in group if uid in present or any(uid in r.participants for r in played)]
    return sorted(members, key=lambda uid: uid not in played[0].participants) if played else members


class Timetable:
    """One group after the rounds `played` in its phase, in which everyone meets everyone `cycles` times."""

    def __init__(
        self, group: Sequence[str], cycles: int, played: Sequence[Round], present: Collection[str]
    ) -> None:
        self.members = members_of(group, played, present)
        self.present = [uid for uid in self.members if uid in present]
        self.played = len(played)
        self.matches_each = (len(self.members) - 1) * cycles
        # By a round's number and the UID of a player who had no table in it: the match that it settled.
        self.unplayed: dict[tuple[int, str], str] = {}
        self._owed: dict[str, dict[str, list[Meeting]]] = {uid: {} for uid in self.members}
        for meeting in _meetings(self.members, cycles, played):
            self._owed[meeting.first].setdefault(meeting.second, []).append(meeting)
            self._owed[meeting.second][meeting.first] = self._owed[meeting.first][meeting.second]
        arrived: set[str] = set()
        for turn, round_ in enumerate(played if len(self.members) <= LARGEST_GROUP else ()):
            arrived |= round_.participants.intersection(self.members)
            self._settle(round_, turn, gone=arrived - round_.participants)

    def _settle(self, round_: Round, turn: int, gone: set[str]) -> None:
        """Strike off the round's tables, and the matches that its byes and match losses stood for."""
        unseated = [uid for uid in self.members if uid not in round_.pod_of]
        for uid in self.members:
            for other in round_.pod_of[uid].players if uid in round_.pod_of else ():
                if uid < other and self._owed[uid].get(other):
                    del self._owed[uid][other][0]
        with_bye = [uid for uid in unseated if round_.outcomes.get(uid) is Outcome.BYE]
        forfeiting = [uid for uid in unseated if uid in round_.forfeits]
        for uid in (*with_bye, *forfeiting):
            if (round_.number, uid) in self.unplayed:
                continue
            free = [other for other in unseated if (round_.number, other) not in self.unplayed]
            absent = {other for other in free if other in gone or other in forfeiting}
            due = {other for other in free if any(m.due <= turn for m in self._owed[uid].get(other, ()))}
            if uid in with_bye:  # One from staff replaces the match that was due, so it is no result more.
                opponent = self._most_due(uid, absent, turn) or self._most_due(uid, due, turn)
            else:
                opponent = self._most_due(uid, absent & due, turn)
            if opponent:
                del self._owed[uid][opponent][0]
                self.unplayed[round_.number, uid] = opponent
                if opponent not in gone:
                    self.unplayed[round_.number, opponent] = uid

    def _most_due(self, uid: str, others: Iterable[str], turn: int) -> str | None:
        """Of those whom the player has yet to meet: the one due in this round, or else the earliest."""
        meetings = {other: self._owed[uid][other][0] for other in others if self._owed[uid].get(other)}
        return min(meetings, key=lambda other: (meetings[other].due != turn, meetings[other]), default=None)

    def owed(self) -> list[Meeting]:
        """The matches still to come, soonest first. One between two who have left never comes."""
        found = {each for uid in self.present for meetings in self._owed[uid].values() for each in meetings}
        return sorted(found)

    def rounds_to_come(self) -> Iterator[list[Meeting]]:
        """The matches of each further round. Those against someone who has left are byes."""
        owed, present = self.owed(), set(self.present)
        for turn in count(self.played):
            if not owed:
                return
            is_on_time = owed[0].due >= turn
            chosen = (
                [each for each in owed if each.due == turn] if is_on_time else _catch_up(owed, present, turn)
            )
            yield chosen
            for meeting in chosen:
                owed.remove(meeting)


def _meetings(members: Sequence[str], cycles: int, played: Sequence[Round]) -> Iterator[Meeting]:
    """Every match of the group. A latecomer takes the table's empty seat, if it has one."""
    if not 1 < len(members) <= LARGEST_GROUP:
        return
    first_round = played[0].pod_of.keys() | played[0].byes if played else ()
    starters = max((seat for seat, uid in enumerate(members, 1) if uid in first_round), default=len(members))
    seats = starters + starters % 2
    for turn in range(berger_length(seats, cycles)):
        for first, second in berger_round(seats, turn):
            if max(first, second) < len(members):
                yield Meeting(turn, members[first], members[second])
    for first, second in combinations(range(len(members)), 2):
        if second >= seats:
            for cycle in range(cycles):
                yield Meeting(cycle - cycles, members[first], members[second])


def _catch_up(owed: Sequence[Meeting], present: set[str], turn: int) -> list[Meeting]:
    """A round for a group that is behind its table.

    First those with the most matches left must play, as they set the length. Then as many as can. Then
    matches keep the round that they were promised, and the overdue come before those not due yet.
    """
    left = Counter(uid for meeting in owed for uid in (meeting.first, meeting.second) if uid in present)
    most, step = max(left.values()), 2 * len(present) + 1
    node_of = {uid: node for node, uid in enumerate(sorted(present))}
    graph: networkx.Graph[int] = networkx.Graph()
    next_of_pair = {frozenset(meeting[1:]): meeting for meeting in reversed(owed)}
    for meeting in sorted(next_of_pair.values(), key=lambda meeting: (meeting.due != turn, meeting)):
        nodes = [node_of[uid] for uid in (meeting.first, meeting.second) if uid in present]
        pressing = sum(left[uid] == most for uid in (meeting.first, meeting.second))
        timely = 2 if meeting.due == turn else meeting.due < turn
        weight = (pressing * step + len(nodes)) * step + timely
        ends = nodes if len(nodes) == 2 else [nodes[0], -1 - nodes[0]]  # Each player has a bye of their own.
        if not graph.has_edge(*ends):
            graph.add_edge(ends[0], ends[1], weight=weight, meeting=meeting)
    return sorted(graph.edges[ends]["meeting"] for ends in networkx.max_weight_matching(graph))
