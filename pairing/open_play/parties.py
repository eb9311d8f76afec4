"""Players who are seated together, and the search for the best pod among them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

from pairing.open_play.queue import Offer, Seeker


@dataclass(frozen=True, eq=False)
class Party:
    """Friends who queue together, or one player. They are free when the last of them is."""

    members: tuple[Seeker, ...]

    @cached_property
    def since(self) -> float:
        return max(member.since for member in self.members)

    @cached_property
    def playing(self) -> bool:
        return any(member.playing for member in self.members)

    @cached_property
    def bracket(self) -> int:
        return max(member.bracket for member in self.members)

    @cached_property
    def accepts(self) -> frozenset[Offer]:
        """One answers for all."""
        return frozenset[Offer]().union(*(member.accepts for member in self.members))

    @cached_property
    def tags(self) -> frozenset[str]:
        return frozenset[str]().union(*(member.tags for member in self.members))

    def __len__(self) -> int:
        return len(self.members)

    def meetings_with(self, other: "Party") -> int:
        return sum(own.met.get(theirs.uid, 0) for own in self.members for theirs in other.members)


def parties_of(seekers: Iterable[Seeker], largest: int) -> Iterator[Party]:
    """Friends who are too many for a pod, or who are kept apart, queue one by one."""
    friends: dict[int | str, list[Seeker]] = defaultdict(list)
    for seeker in seekers:
        friends[seeker.party or seeker.uid].append(seeker)
    for members in friends.values():
        if len(members) > largest or any(one.tags & other.tags for one, other in combinations(members, 2)):
            yield from (Party((member,)) for member in members)
        else:
            yield Party(tuple(members))


def repeats_in(pod: Sequence[Party]) -> int:
    """Earlier meetings among its players. Those of friends with each other are by choice."""
    return sum(one.meetings_with(other) for one, other in combinations(pod, 2))


def may_sit_together(pod: Sequence[Party]) -> bool:
    parted = {member.parted for party in pod for member in party.members}
    was_dissolved = len(parted) == 1 and parted != {""}
    return not was_dissolved and not any(one.tags & other.tags for one, other in combinations(pod, 2))


def best_pod(leaders: Sequence[Party], others: Sequence[Party], size: int) -> tuple[Party, ...]:
    """The leaders with whichever others make the fewest repeats, or nobody if no pod can be made.

    Of equal pods, it is the one that takes the others who come first.
    """
    best: tuple[Party, ...] = ()
    fewest = float("inf")

    def fill(pod: tuple[Party, ...], seats: int, repeats: int, start: int) -> None:
        nonlocal best, fewest
        if not seats and may_sit_together(pod):
            best, fewest = pod, repeats
        for index in range(start, len(others) if seats > 0 else 0):
            other = others[index]
            if len(other) <= seats and not any(other.tags & party.tags for party in pod):
                more = repeats + sum(other.meetings_with(party) for party in pod)
                if more < fewest:
                    fill((*pod, other), seats - len(other), more, index + 1)
            if fewest <= repeats:
                return

    fill(tuple(leaders), size - sum(map(len, leaders)), repeats_in(leaders), 0)
    return best
