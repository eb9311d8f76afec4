"""The part of an event that scores: as arrays for the whole field, or as entries for one player."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from rulebook.config import OPEN_PLAY_LOGIC, Config
from rulebook.params import Values
from rulebook.phases import has_open_play
from rulebook.snapshot import Outcome, Pod, Round
from scoring.sheets import Array, Sheet, mask


class Entry(NamedTuple):
    """A round that has an outcome for one player."""

    number: int
    outcome: Outcome
    pod: Pod | None
    forfeited: bool  # By a match loss.

    @property
    def double_loss(self) -> bool:
        return self.pod is not None and self.pod.double_loss and not self.forfeited

    def opponents(self, uid: str) -> tuple[str, ...]:
        if self.pod is None or self.outcome is Outcome.BYE:
            return ()
        return tuple(other for other in self.pod.players if other != uid)


def is_open(round_: Round, pod: Pod) -> bool:
    """Whether the round still waits for this pod's result."""
    return any(round_.outcomes[uid] is Outcome.PENDING for uid in pod.players)


def is_waiting(round_: Round, uid: str) -> bool:
    """Whether a result still to come will decide the player's outcome."""
    return uid in round_.pod_of and uid not in round_.forfeits and is_open(round_, round_.pod_of[uid])


@dataclass(frozen=True)
class Swiss:
    """What a scoring is given."""

    config: Config
    params: Values  # The scoring's own, checked and complete.
    uids: Sequence[str]  # Everyone, whatever their status.
    rounds: Sequence[Round]
    adjustments: Mapping[str, int] = field(default_factory=dict)  # By UID, where not 0.
    adjustment_reasons: Mapping[str, str] = field(default_factory=dict)
    uncounted: Mapping[int, Collection[str]] = field(default_factory=dict)  # By round: who is past a cap.
    skipped: int = 0  # How many rounds before these no longer count, after a fresh start.
    divisions: Mapping[str, str] = field(default_factory=dict)  # By UID, where they are ranked apart.
    disqualified: Collection[str] = ()
    unfilled: int | None = None  # The number of a round that has yet to be fully seated.

    @property
    def by_own_games(self) -> bool:
        """Whether a player can only be judged on the rounds that they were in, as in open play."""
        return has_open_play(self.config)

    @property
    def last_number(self) -> int:
        """The number of the last round counted, or 0."""
        return self.skipped + len(self.rounds)

    @cached_property
    def index(self) -> dict[str, int]:
        return {uid: index for index, uid in enumerate(self.uids)}

    @cached_property
    def sheets(self) -> list[Sheet]:
        return [Sheet.of(r, self.index, self.uncounted.get(r.number, ())) for r in self.rounds]

    @cached_property
    def places(self) -> list[Array]:
        """By round, who had a place in it."""
        places: list[Array] = []
        for round_, sheet in zip(self.rounds, self.sheets, strict=True):
            placed = sheet.seating.seated | sheet.listed_byes | sheet.forfeits
            if round_.logic == OPEN_PLAY_LOGIC:  # It only stores pods, so nobody has missed it.
                placed = np.ones_like(placed)
            elif round_.number == self.unfilled and places:  # They may yet be seated.
                placed |= places[-1]
            places.append(placed | mask(round_.sitting_out, self.index))
        return places

    @cached_property
    def adjustment_column(self) -> Array:
        return np.array([*(self.adjustments.get(uid, 0) for uid in self.uids), 0])[:, None]

    def around(self, uid: str, steps: int) -> "Swiss":
        """Only the tables of those within so many steps of a player, from opponent to opponent."""

        def with_opponents(uids: set[str]) -> set[str]:
            return uids.union(
                *(r.pod_of[own].players for r in self.rounds for own in uids if own in r.pod_of)
            )

        near = {uid}
        for _ in range(steps):
            near = with_opponents(near)
        kept = with_opponents(near)
        rounds = [
            replace(
                round_,
                pods=tuple({id(pod): pod for pod in map(round_.pod_of.get, near) if pod}.values()),
                byes=tuple(kept.intersection(round_.byes)),
                game_losses=tuple(kept & round_.forfeits),
                sitting_out=tuple(kept.intersection(round_.sitting_out)),
            )
            for round_ in self.rounds
        ]
        uncounted = {number: kept.intersection(uids) for number, uids in self.uncounted.items()}
        return replace(self, uids=sorted(kept), rounds=rounds, uncounted=uncounted)

    def listed(self, values: Array) -> list[Any]:
        """An array of one version, as a list parallel to `uids`."""
        listed: list[Any] = np.broadcast_to(values, (len(self.uids) + 1, 1))[:-1, 0].tolist()
        return listed

    def entries(self, uid: str) -> list[Entry]:
        return [
            Entry(round_.number, outcome, round_.pod_of.get(uid), uid in round_.forfeits)
            for round_ in self.rounds
            if (outcome := round_.outcomes.get(uid, Outcome.PENDING)) is not Outcome.PENDING
            and uid not in self.uncounted.get(round_.number, ())
        ]
