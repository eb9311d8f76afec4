"""What a kind of playoff has to say about itself."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from pairing.inputs import Uids
from rulebook.rulesets.base import Stage
from rulebook.snapshot import Tournament


class Playoff(ABC):
    """A slot is the players of one table in seat order, or one player who has a bye, or empty."""

    name: str
    label: str
    reseeds: bool  # Each stage is seeded from the one before, instead of following a fixed tree.

    @abstractmethod
    def deal(self, stages: Sequence[Stage], players: Uids) -> list[Uids]:
        """The slots of the first of `stages`, for players in seed order."""

    @abstractmethod
    def played(self, tournament: Tournament, seeds: Uids) -> list[list[Uids]]:
        """The slots of each playoff round so far, in drawing order."""

    @abstractmethod
    def follow(self, last: list[Uids], stages: Sequence[Stage], advancing: Uids, seeds: Uids) -> list[Uids]:
        """The slots of the first of `stages`, for those who advanced from the slots `last`."""

    def logged_name(self, stage: int) -> str:
        return self.name

    def is_called(self, logic: str) -> bool:
        return logic == self.name
