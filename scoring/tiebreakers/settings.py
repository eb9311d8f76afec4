"""The settings that choose tiebreakers and bound them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from rulebook.messages import Message, gettext_noop
from rulebook.params import Kind, Param, Values
from scoring.standings import Column

ORDER = Param(
    "tiebreak_order",
    Kind.CHOICE,
    [],
    gettext_noop("Order of tiebreakers"),
    gettext_noop("Leave it empty for the scoring's own."),
    many=True,
    distinct=True,
    omit_default=True,
)
POINTS_ONLY = Param(
    "points_only",
    Kind.BOOLEAN,
    False,
    gettext_noop("Points only"),
    gettext_noop("No tiebreakers, whatever their order says."),
    omit_default=True,
)
FLOOR = Param(
    "tiebreak_floor",
    Kind.RATIO,
    "0.33",
    gettext_noop("Tiebreaker floor"),
    gettext_noop("The least a percentage counts as, such as 0.33 or 1/3."),
    minimum=0,
    maximum=1,
    omit_default=True,
)
POD_FLOOR = replace(FLOOR, default="0.2")
CAP = Param(
    "tiebreak_cap",
    Kind.RATIO,
    None,
    gettext_noop("Tiebreaker cap"),
    gettext_noop("The most a percentage counts as. Leave it blank for no cap."),
    minimum=0,
    maximum=1,
    omit_default=True,
)
DROPPED_CAP = Param(
    "dropped_cap",
    Kind.RATIO,
    None,
    gettext_noop("Cap for players who left"),
    gettext_noop(
        "The most that their percentage counts as for their opponents, once they have missed a round. "
        "Leave it blank for no cap."
    ),
    minimum=0,
    maximum=1,
    omit_default=True,
)
FREEZE = Param(
    "freeze_dropped",
    Kind.BOOLEAN,
    False,
    gettext_noop("Freeze the tiebreakers of players who left"),
    gettext_noop("They keep those that they had after their last round."),
    omit_default=True,
)

OWN_RATE = (FLOOR.name, CAP.name, FREEZE.name)
OPPONENTS_RATES = (FLOOR.name, CAP.name, DROPPED_CAP.name, FREEZE.name)

_NOTES = {
    CAP.name: gettext_noop("Percentages count as at most %(value)s."),
    DROPPED_CAP.name: gettext_noop("A player who has left counts as at most %(value)s for their opponents."),
    FREEZE.name: gettext_noop(
        "Players who have left keep the tiebreakers that they had after their last round."
    ),
}


def settings_for(offered: Iterable[Column], floor: Param = FLOOR) -> tuple[Param, ...]:
    order = replace(ORDER, choices={column.key: column.title for column in offered})
    return floor, order, CAP, DROPPED_CAP, FREEZE, POINTS_ONLY


def chosen_order(params: Values) -> Sequence[str] | None:
    """The keys that the event chose, which may be none at all. None if it has not chosen."""
    return () if params.get(POINTS_ONLY.name) else params.get(ORDER.name) or None


def choosing(keys: Sequence[str] | None) -> dict[str, object]:
    """The settings whose `chosen_order` is this."""
    return {ORDER.name: list(keys or ()), POINTS_ONLY.name: keys is not None and not keys}


def floor_of(params: Values) -> str:
    """A scoring for pods need not declare a floor."""
    return str(params.get(FLOOR.name, POD_FLOOR.default))


def setting_notes(params: Values, read: Iterable[str]) -> Iterator[Message]:
    """One for each of the caps and the freeze that is in force and among those `read`."""
    names = set(read)
    for name, template in _NOTES.items():
        if name in names and params.get(name):
            yield Message(template, {"value": params[name]} if name != FREEZE.name else {})


class Limits(NamedTuple):
    """What a percentage is held between. No cap is below the floor."""

    floor: Fraction
    cap: Fraction | None
    dropped_cap: Fraction | None  # Never above `cap`.

    @classmethod
    def of(cls, params: Values) -> "Limits":
        floor = Fraction(floor_of(params))
        cap, dropped = (
            max(floor, Fraction(text)) if (text := params.get(param.name)) else None
            for param in (CAP, DROPPED_CAP)
        )
        return cls(floor, cap, dropped if cap is None or dropped is None else min(cap, dropped))
