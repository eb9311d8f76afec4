"""Where a file, or the program that opens it, ranks the players differently from Podium."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from rulebook.messages import Message, gettext_noop
from rulebook.snapshot import Status, Tournament

_NAMED = 4


def abridged(parts: Sequence[str]) -> str:
    return ", ".join(parts if len(parts) <= _NAMED else [*parts[:_NAMED], "…"])


def disqualified_names(event: Tournament) -> str:
    return abridged([event.display_names[p.uid] for p in event.players if p.status is Status.DISQUALIFIED])


def in_order_of(keys: Mapping[str, Any], ours: Iterable[str]) -> list[str]:
    """The UIDs in `keys`, lowest key first. A tie is no disagreement, so it falls as in `ours`."""
    return sorted((uid for uid in dict.fromkeys([*ours, *keys]) if uid in keys), key=keys.__getitem__)


@dataclass(frozen=True, slots=True)
class Comparison:
    """Two orders of UIDs, best first. Either may leave players out."""

    event: Tournament
    source: Message | str  # Whose order `theirs` is.
    theirs: Sequence[str]
    ours: Sequence[str]

    def other_first(self) -> Iterator[Message]:
        if self.theirs and self.ours and self.theirs[0] != self.ours[0]:
            names = self.event.display_names
            yield Message(
                gettext_noop("%(source)s puts “%(theirs)s” first, where Podium has “%(ours)s”."),
                {"source": self.source, "theirs": names[self.theirs[0]], "ours": names[self.ours[0]]},
            )

    def other_places(self) -> Iterator[Message]:
        """A player whom only one order has does not count as moving everyone below them."""
        common = set(self.theirs).intersection(self.ours)
        theirs, ours = ([uid for uid in order if uid in common] for order in (self.theirs, self.ours))
        if moved := [pair for pair in zip(theirs, ours, strict=True) if pair[0] != pair[1]]:
            names = self.event.display_names
            there, here = (abridged([names[uid] for uid in order]) for order in zip(*moved, strict=True))
            yield Message(
                gettext_noop(
                    "%(source)s has %(count)s players in another order: %(theirs)s. Podium has: %(ours)s."
                ),
                {"source": self.source, "count": len(moved), "theirs": there, "ours": here},
            )

    def differences(self) -> tuple[Message, ...]:
        return (*self.other_first(), *self.other_places())
