"""Where a new pod goes: its table, and the round that stores it.

Nobody waits for these rounds. A pod joins the latest one unless a player or the table is in it already, so
that everything which reads rounds, and every other program, can read an open night.
"""

from collections.abc import Collection, Iterator
from itertools import chain

from pairing.options import pairing_options
from pairing.tables import usable_tables
from rulebook.phases import Phase
from rulebook.snapshot import Tournament


class Floor:
    """The tables of a phase of open play. It follows the pods that are started through it."""

    def __init__(self, event: Tournament, phase: Phase) -> None:
        rounds = event.rounds[phase.first_round - 1 :]
        pending = [pod for round_ in rounds for pod in round_.pending_pods]
        self.playing = {uid for pod in pending for uid in pod.players}
        self._busy = {pod.table for pod in pending}
        self._usable = usable_tables(pairing_options(event.config))
        self._pins = {p.uid: p.pinned_table for p in event.active_players if p.pinned_table}
        self._last_round = phase.last_round
        self._number = phase.first_round + max(0, len(rounds) - 1)
        self._in_latest: set[str | int] = set()  # Players and tables.
        for latest in rounds[-1:]:
            self._in_latest = {*latest.outcomes, *latest.sitting_out, *(pod.table for pod in latest.pods)}

    @property
    def free_tables(self) -> int:
        return len(self._usable) - sum(table in self._usable for table in self._closed())

    def has_room_for(self, uid: str) -> bool:
        """Whether the phase's rounds can store another game of this player's."""
        return self._number + (uid in self._in_latest) <= self._last_round

    def start(self, players: Collection[str], table: int | None = None) -> tuple[int, int] | None:
        """Take a table for these players. Give the round's number and the table's, or None without room."""
        number = self._number + (not self._in_latest.isdisjoint(players))
        is_last = number == self._number == self._last_round
        tables = self._tables_for(players) if table is None else iter([table])
        table = next((each for each in tables if not (is_last and each in self._in_latest)), None)
        if table is None or number > self._last_round:
            return None
        if number > self._number or table in self._in_latest:
            self._number, self._in_latest = self._number + 1, set()
        self._in_latest.update(players, [table])
        self._busy.add(table)
        self.playing.update(players)
        return self._number, table

    def end(self, players: Collection[str], table: int) -> None:
        self._busy.discard(table)
        self.playing.difference_update(players)

    def _closed(self) -> set[int]:
        used = {each for each in self._in_latest if isinstance(each, int)}
        return self._busy | used if self._number >= self._last_round else self._busy

    def _tables_for(self, players: Collection[str]) -> Iterator[int]:
        """A player's pinned table, then those that nobody is pinned to, then any."""
        pinned = set(self._pins.values())
        own = sorted(pin for uid in players if (pin := self._pins.get(uid)) and pin in self._usable)
        unpinned = (table for table in self._usable if table not in pinned)
        return (table for table in chain(own, unpinned, self._usable) if table not in self._busy)
