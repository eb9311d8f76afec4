"""The cuts of a game for two: any size, single or double elimination, and a match for third place."""

from functools import cache

from rulebook.brackets import Bracket, double_elimination, single_elimination
from rulebook.limits import MAX_CUT
from rulebook.messages import gettext_noop
from rulebook.params import Kind, Param

CUT_SIZES = range(2, MAX_CUT + 1)
SEMIFINALS, FINAL = 4, 2  # Their stages.
SINGLE, DOUBLE = "single", "double"
DOUBLE_LOGIC = "PairingDoubleElimination"  # The `logic` of its rounds.

CUT_FORMAT = Param(
    "cut_format",
    Kind.CHOICE,
    SINGLE,
    gettext_noop("Kind of cut"),
    choices={SINGLE: gettext_noop("Single elimination"), DOUBLE: gettext_noop("Double elimination")},
)
THIRD_PLACE = Param(
    "third_place",
    Kind.BOOLEAN,
    False,
    gettext_noop("Match for third place"),
    gettext_noop("The two who lose the semifinals meet beside the final."),
    visible_when={CUT_FORMAT.name: SINGLE},
)
# By parameter, the sizes of cut for which it means anything.
CUTS_IT_SUITS = {CUT_FORMAT.name: CUT_SIZES, THIRD_PLACE.name: range(SEMIFINALS, MAX_CUT + 1)}

_FULL_SIZES = (2, 4, 8, 16, 32, 64)


def stage_sizes(cut: int) -> tuple[int, ...]:
    """How many are left in each round of a single elimination: a top 6 has 6, 4 and 2."""
    return (cut, *(size for size in reversed(_FULL_SIZES) if size < cut))


def _sizes_with(cut: int, *others: int) -> list[int]:
    """A field that is smaller than its cut plays the next of these."""
    return sorted({*_FULL_SIZES, *others, cut}.intersection(CUT_SIZES))


@cache
def single_brackets(cut: int, third_place: bool) -> tuple[Bracket, ...]:
    return tuple(single_elimination(size, third_place) for size in _sizes_with(cut, 3))


@cache
def double_brackets(cut: int) -> tuple[Bracket, ...]:
    return tuple(map(double_elimination, _sizes_with(cut)))
