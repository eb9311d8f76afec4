"""An explanation as data. One page shows it for any scoring."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from rulebook.messages import Message, gettext_noop
from rulebook.rulesets.base import DOUBLE_LOSS_LABEL
from rulebook.snapshot import Outcome
from scoring.standings import Column, Row
from scoring.swiss import Entry


@dataclass(frozen=True, slots=True)
class PlayerRef:
    uid: str


Cell = str | Message | PlayerRef


@dataclass(frozen=True, slots=True)
class Section:
    """How one number was reached."""

    title: Message
    value: str
    summary: Message
    headers: tuple[Message, ...]
    lines: tuple[tuple[Cell, ...], ...]


@dataclass(frozen=True, slots=True)
class Neighbour:
    uid: str
    message: Message  # The first thing that separates the two.


@dataclass(frozen=True, slots=True)
class Explanation:
    above: Neighbour | None
    below: Neighbour | None
    sections: tuple[Section, ...]
    stacks: tuple[float, ...]  # At the start, then after each round. Empty without wagers.


ROUND = gettext_noop("Round")
RESULT = gettext_noop("Result")
OPPONENT = gettext_noop("Opponent")
RECORD = gettext_noop("Record")
VALUE_USED = gettext_noop("Value used")
NOTE = gettext_noop("Note")
POINTS_TITLE = gettext_noop("Points")

_OUTCOMES = {
    Outcome.WIN: gettext_noop("Win"),
    Outcome.DRAW: gettext_noop("Draw"),
    Outcome.LOSS: gettext_noop("Loss"),
    Outcome.BYE: gettext_noop("Bye"),
    Outcome.PENDING: gettext_noop("No result"),
}


def section(
    column: Column, row: Row, summary: Message, headers: Iterable[str], lines: Iterable[tuple[Cell, ...]]
) -> Section:
    value = column.format(row.value(column))
    return Section(Message(column.title), value, summary, tuple(map(Message, headers)), tuple(lines))


def outcome_label(outcome: Outcome) -> Message:
    return Message(_OUTCOMES[outcome])


def result_of(entry: Entry) -> Message:
    return Message(DOUBLE_LOSS_LABEL) if entry.double_loss else outcome_label(entry.outcome)


def record_of(entries: Iterable[Entry]) -> Cell:
    counts = Counter(entry.outcome for entry in entries)
    record = f"{counts[Outcome.WIN]}-{counts[Outcome.LOSS]}-{counts[Outcome.DRAW]}"
    if not counts[Outcome.BYE]:
        return record
    return Message(
        gettext_noop("%(record)s, byes: %(byes)s"), {"record": record, "byes": counts[Outcome.BYE]}
    )
