from collections.abc import Callable, Sequence

from pairing.inputs import Uids
from pairing.playoffs.base import Playoff
from rulebook.brackets import full_size, top_seeds
from rulebook.messages import gettext_noop
from rulebook.rulesets.base import Stage
from rulebook.snapshot import Round, Tournament


class PairingBracket(Playoff):
    """Single elimination on a fixed tree: neighbouring slots feed one slot of the next stage."""

    name = "PairingBracket"
    label = gettext_noop("Bracket")
    reseeds = False

    def deal(self, stages: Sequence[Stage], players: Uids) -> list[Uids]:
        size = full_size(stages[0].size)
        return [players[top : top + 1] + players[size - 1 - top : size - top] for top in top_seeds(size // 2)]

    def played(self, tournament: Tournament, seeds: Uids) -> list[list[Uids]]:
        """Read from the matches that took place, since staff or another program may have made them."""
        first, *later = tournament.playoff_rounds
        is_ranked = bool(tournament.seeds or tournament.swiss_rounds)
        stages = [_opening_slots(first, seeds, is_ranked)]
        for round_ in later:
            stages.append(_later_slots(round_, stages[-1]))
        for index in range(len(stages) - 1, 0, -1):
            stages[index - 1] = _beside_their_sequels(stages[index - 1], stages[index])
        return stages

    def follow(self, last: list[Uids], stages: Sequence[Stage], advancing: Uids, seeds: Uids) -> list[Uids]:
        slots = stages[0].size // 2
        step = max(1, len(last) // slots)
        feeders = (last[index * step : (index + 1) * step] for index in range(slots))
        return [
            tuple(sorted((uid for slot in pair for uid in slot if uid in advancing), key=seeds.index))[:2]
            for pair in feeders
        ]


def _matches(round_: Round) -> list[Uids]:
    """With as many empty slots as make the tree whole."""
    matches = [(uid,) for uid in round_.byes] + [pod.players for pod in round_.pods if pod.players]
    slots = full_size(max(len(matches), (round_.stage + 1) // 2))
    return matches + [()] * (slots - len(matches))


def _opening_slots(round_: Round, seeds: Uids, is_ranked: bool) -> list[Uids]:
    """A log does not hold the tree. It is in the order listed or in the seeds', whichever fits better."""
    matches = _matches(round_)
    tops, size = top_seeds(len(matches)), 2 * len(matches)

    def claims(match: Uids) -> list[int]:
        """The top seed that each player's own seed implies for their match."""
        return [min(seeds.index(uid), size - 1 - seeds.index(uid)) for uid in match]

    def strength(match: Uids) -> tuple[bool, float]:
        return not match, sum(claims(match)) / len(match) if match and is_ranked else 0

    def misfit(slots: list[Uids]) -> int:
        return sum(abs(claim - top) for slot, top in zip(slots, tops, strict=True) for claim in claims(slot))

    ranked = sorted(matches, key=strength)
    by_seed = [ranked[top] for top in tops]
    if any(len(match) < 2 for match in matches):
        return by_seed
    return min(_stronger_first(matches, strength), by_seed, key=misfit) if is_ranked else matches


def _stronger_first(slots: list[Uids], strength: Callable[[Uids], tuple[bool, float]]) -> list[Uids]:
    """The same tree, with the stronger half of every fork drawn first."""
    if len(slots) == 1:
        return slots
    middle = len(slots) // 2
    halves = [_stronger_first(half, strength) for half in (slots[:middle], slots[middle:])]
    return [slot for half in sorted(halves, key=lambda half: strength(half[0])) for slot in half]


def _later_slots(round_: Round, before: list[Uids]) -> list[Uids]:
    matches = _matches(round_)
    came_from = {
        uid: index * len(matches) // len(before) for index, slot in enumerate(before) for uid in slot
    }
    return _place(matches, lambda match: sorted(came_from[uid] for uid in match if uid in came_from))


def _beside_their_sequels(slots: list[Uids], after: list[Uids]) -> list[Uids]:
    if len(slots) != 2 * len(after):
        return slots
    went_to = {uid: index for index, slot in enumerate(after) for uid in slot}
    if all(went_to[uid] == index // 2 for index, slot in enumerate(slots) for uid in slot if uid in went_to):
        return slots
    return _place(
        slots, lambda slot: [2 * went_to[uid] + side for uid in slot if uid in went_to for side in (0, 1)]
    )


def _place(matches: list[Uids], wishes: Callable[[Uids], list[int]]) -> list[Uids]:
    """Each match in the first place it wishes for that is free, and the others in what is left."""
    placed: dict[int, Uids] = {}
    others = []
    for match in matches:
        if (place := next((wish for wish in wishes(match) if wish not in placed), None)) is None:
            others.append(match)
        else:
            placed[place] = match
    return [placed[place] if place in placed else others.pop(0) for place in range(len(matches))]
