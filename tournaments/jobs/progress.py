"""What long work tells of itself while it runs."""

from collections.abc import Callable
from dataclasses import dataclass

from rulebook.messages import Message


@dataclass(frozen=True)
class Progress:
    message: Message
    percent: int | None = None  # Of the present step, if its size is known.


Report = Callable[[Progress], None]
