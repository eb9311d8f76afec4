"""A playoff as data to draw."""

from dataclasses import dataclass

from rulebook.messages import Message


@dataclass(frozen=True, slots=True)
class BracketEntry:
    uid: str | None = None  # None while it is not known.
    seed: int | None = None
    advanced: bool = False
    side: str = ""  # Marked text.
    origin: Message | None = None  # Where a player who is not known yet will come from.
    score: int | None = None  # Like the next, only where the table reported it.
    place: int | None = None


@dataclass(frozen=True, slots=True)
class BracketSlot:
    entries: tuple[BracketEntry, ...]  # Empty where everyone who could have come here has left.
    table: int | None = None
    is_bye: bool = False
    feeds: int | None = None  # The slot of the next stage; None where that is reseeded, or there is none.
    game: int | None = None  # Its number, on a bracket that numbers its games.
    if_needed: bool = False
    is_vacant: bool = False  # Only there to keep the tree's shape: the cut has no players for it.
    name: Message | None = None  # Its number, as the game's players say it.


@dataclass(frozen=True, slots=True)
class BracketStage:
    size: int
    slots: tuple[BracketSlot, ...]
    number: int | None = None  # Of its round, once that is paired.
    depth: int = 0  # Its round of the playoff, from 0.
    part: str = ""  # The marked name of the tree that it is in, where there are several.
    is_decisive: bool = False  # Its winner wins the event.
    is_for_third: bool = False

    @property
    def joins(self) -> bool:
        """Whether its slots lead in pairs to those of the next stage."""
        return len({slot.feeds for slot in self.slots}) < len(self.slots)
