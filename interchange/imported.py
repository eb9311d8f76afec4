"""What every reader hands back."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from rulebook.messages import Message, gettext_noop
from rulebook.snapshot import Tournament

_SHOWN_OF_A_KIND = 10


@dataclass(frozen=True, slots=True)
class Imported:
    tournament: Tournament
    warnings: tuple[Message, ...] = ()


class Warnings:
    """Keeps the first few of each kind, so that a fault in every pod does not bury the others."""

    def __init__(self) -> None:
        self._leading: list[Message] = []
        self._shown: list[Message] = []
        self._counts: Counter[str] = Counter()

    def add(self, template: str, /, **params: Any) -> None:
        self._counts[template] += 1
        if self._counts[template] <= _SHOWN_OF_A_KIND:
            self._shown.append(Message(template, params))

    def lead_with(self, messages: Iterable[Message]) -> None:
        """Put these before all others, where a page that shows only the first few will have them."""
        self._leading += messages

    def messages(self) -> tuple[Message, ...]:
        hidden = self._counts.total() - len(self._shown)
        rest = Message(gettext_noop("Further warnings like these: %(count)s."), {"count": hidden})
        return (*self._leading, *self._shown, *([rest] if hidden else []))
