"""Which pods start now, and why everyone else is still waiting."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from random import Random
from zlib import crc32

from pairing.open_play.parties import Party, best_pod, may_sit_together, parties_of, repeats_in
from pairing.open_play.queue import NewPod, Offer, Plan, Queue, Wait
from rulebook.formats.open_play import ANY_BRACKET
from rulebook.messages import Message, gettext_noop

# A pod is chosen among this many of a bracket's longest waiting, which bounds the search in a large room.
CANDIDATES = 24


def plan_pods(queue: Queue, now: float, seed: int) -> Plan:
    """The same arguments always give the same plan. The seed orders equal waits and equal seats."""
    room, pods = _Room(queue, now, seed), list[NewPod]()
    while len(pods) < queue.free_tables and (ready := [p for p in room.proposals() if not p.is_held]):
        proposal = min(ready, key=room.precedence)
        pods.append(room.start(proposal))
    waits = dict(room.waits(has_table=len(pods) < queue.free_tables))
    holds = (party.since + queue.hold for party in room.line)
    return Plan(tuple(pods), waits, min((end for end in holds if end > now), default=None))


def suggested_pods(queue: Queue, now: float, seed: int) -> tuple[NewPod, ...]:
    """The pods that would start now if nobody waited for new opponents, and everyone took every offer."""
    willing = tuple(replace(seeker, accepts=frozenset(Offer)) for seeker in queue.seekers)
    return plan_pods(replace(queue, seekers=willing, hold=0), now, seed).pods


@dataclass(frozen=True, slots=True)
class _Proposal:
    parties: tuple[Party, ...]  # The one that has waited longest comes first.
    bracket: int
    has_visitors: bool = False
    is_short: bool = False
    is_held: bool = False


class _Room:
    def __init__(self, queue: Queue, now: float, seed: int) -> None:
        self.queue, self.now, self.seed = queue, now, seed
        self.size = queue.pod_sizes[0]
        self.short_sizes = sorted((size for size in queue.pod_sizes if size < self.size), reverse=True)
        parties = sorted(parties_of(queue.seekers, self.size), key=self._turn)
        self.line = [party for party in parties if not party.playing]
        self.playing = [party for party in parties if party.playing]
        self.brackets = sorted({party.bracket for party in self.line} - {ANY_BRACKET}) or [ANY_BRACKET]

    def _turn(self, party: Party) -> tuple[float, int, str]:
        uid = min(member.uid for member in party.members)
        return party.since, crc32(f"{self.seed}/{uid}".encode()), uid

    def precedence(self, proposal: _Proposal) -> tuple[object, ...]:
        return proposal.is_short, proposal.has_visitors, self._turn(proposal.parties[0])

    def _is_overdue(self, party: Party) -> bool:
        return party.since + self.queue.hold <= self.now

    def _pool(self, bracket: int, *, visitors: bool = False) -> list[Party]:
        def belongs(party: Party) -> bool:
            if party.bracket in (bracket, ANY_BRACKET):
                return True
            is_next_door = visitors and abs(party.bracket - bracket) == 1
            return is_next_door and Offer.NEIGHBOUR in party.accepts and self._is_overdue(party)

        return list(islice(filter(belongs, self.line), CANDIDATES))

    def proposals(self) -> list[_Proposal]:
        """The next pod of each bracket that has one."""
        return [proposal for bracket in self.brackets if (proposal := self._propose(bracket))]

    def _propose(self, bracket: int) -> _Proposal | None:
        if pod := _first_pod(self._pool(bracket), bracket, self.size):
            is_held = not self._is_overdue(pod[0]) and self._may_improve(pod, bracket)
            return _Proposal(pod, bracket, is_held=is_held)
        pool = self._pool(bracket, visitors=True)
        if pod := _first_pod(pool, bracket, self.size):
            return _Proposal(pod, bracket, has_visitors=True)
        willing = [party for party in pool if Offer.SHORT_POD in party.accepts]
        for size in self.short_sizes:
            if any(map(self._is_overdue, pod := _first_pod(willing, bracket, size))):
                has_visitors = any(party.bracket not in (bracket, ANY_BRACKET) for party in pod)
                return _Proposal(pod, bracket, has_visitors, is_short=True)
        return None

    def _may_improve(self, pod: tuple[Party, ...], bracket: int) -> bool:
        """Whether someone who is still at a table would make for fewer repeats."""
        repeats = repeats_in(pod)
        changed = (
            (*pod[:index], coming, *pod[index + 1 :])
            for coming in (self.playing if repeats else ())
            if coming.bracket in (bracket, ANY_BRACKET)
            for index in range(1, len(pod))
            if len(pod[index]) == len(coming)
        )
        return any(repeats_in(other) < repeats and may_sit_together(other) for other in changed)

    def start(self, proposal: _Proposal) -> NewPod:
        """Take the pod's players out of the line, and give the best seat to the worst history."""
        for party in proposal.parties:
            self.line.remove(party)
        players = [member for party in proposal.parties for member in party.members]
        players.sort(key=lambda member: member.uid)
        Random(f"{self.seed}/{players[0].uid}/{sum(players[0].met.values())}").shuffle(players)
        players.sort(key=lambda member: member.mean_seat_value)
        bracket = proposal.bracket if any(party.bracket for party in proposal.parties) else ANY_BRACKET
        return NewPod(tuple(member.uid for member in players), bracket, Message(self._reason(proposal)))

    def _reason(self, proposal: _Proposal) -> str:
        if proposal.is_short:
            return gettext_noop("No full pod could be made in time, and everyone agreed to a short one.")
        if proposal.has_visitors:
            return gettext_noop("Players from a neighbouring bracket agreed to fill it.")
        if repeats_in(proposal.parties):
            if self._is_overdue(proposal.parties[0]):
                return gettext_noop("The longest wait came first, with the fewest repeat opponents at hand.")
            return gettext_noop("Nobody still playing would have made for fewer repeat opponents.")
        if any(len(party) > 1 for party in proposal.parties):
            return gettext_noop("Friends queued together, and no other opponents had met.")
        return gettext_noop("The longest wait came first, and none of these players had met.")

    def waits(self, *, has_table: bool) -> Iterator[tuple[str, Wait]]:
        proposals = {proposal.bracket: proposal for proposal in self.proposals()}
        pools = {bracket: self._pool(bracket) for bracket in self.brackets}
        for party in self.line:
            own = [party.bracket] if party.bracket else self.brackets
            found = [proposals[bracket] for bracket in own if bracket in proposals]
            if not has_table:
                wait = Wait(Message(gettext_noop("Every table is in use.")))
            elif found:
                wait = self._held(party, found)
            else:
                wait = self._unmatched(party, max((pools[b] for b in own), key=lambda p: sum(map(len, p))))
            yield from ((member.uid, wait) for member in party.members)
        for party in self.playing:
            wait = Wait(Message(gettext_noop("Waiting for a friend who is playing, or has yet to queue.")))
            yield from ((member.uid, wait) for member in party.members if not member.playing)

    def _held(self, party: Party, proposals: Sequence[_Proposal]) -> Wait:
        until = min(proposal.parties[0].since for proposal in proposals) + self.queue.hold
        if any(party in proposal.parties for proposal in proposals):
            return Wait(Message(gettext_noop("Holding a pod for new opponents.")), until)
        return Wait(Message(gettext_noop("The pod ahead is holding for new opponents.")), until)

    def _unmatched(self, party: Party, pool: Sequence[Party]) -> Wait:
        offers, here = set(), sum(map(len, pool))
        neighbours = [
            other for other in self.line if other.bracket and abs(other.bracket - party.bracket) == 1
        ]
        if party.bracket and neighbours and self._is_overdue(party):
            offers.add(Offer.NEIGHBOUR)
        near = [*pool, *(neighbours if party.bracket else ())]
        if (
            self.short_sizes
            and sum(map(len, near)) >= self.short_sizes[-1]
            and any(map(self._is_overdue, near))
        ):
            offers.add(Offer.SHORT_POD)
        if here < self.size:
            reason = Message(
                gettext_noop("More players needed for a pod: %(count)s."), {"count": self.size - here}
            )
        elif party.members[0].parted:
            reason = Message(gettext_noop("The last pod was dissolved, so the next needs someone new."))
        else:
            reason = Message(gettext_noop("Those who are free do not fit into one pod."))
        return Wait(reason, offers=frozenset(offers))


def _first_pod(pool: Sequence[Party], bracket: int, size: int) -> tuple[Party, ...]:
    """The best pod around whoever has waited longest in the bracket, and can be seated at all."""
    hosts = [party for party in pool if party.bracket in (bracket, ANY_BRACKET)]
    choices: list[tuple[Party, ...]] = [(party,) for party in hosts]
    # Someone who plays any bracket may be ahead, but takes no turn from the first who chose this one.
    if (native := next((party for party in hosts if party.bracket), None)) and native is not hosts[0]:
        choices.insert(0, (hosts[0], native))
    for leaders in choices:
        if pod := best_pod(leaders, [party for party in pool if party not in leaders], size):
            return pod
    return ()
