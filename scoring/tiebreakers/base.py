"""What a tiebreaker says about itself, and the figures that it works from."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Protocol, TypeVar

import numpy as np

from rulebook.messages import Message, gettext_noop
from rulebook.params import Values
from rulebook.tallies import Tally
from scoring.arithmetic import Arithmetic
from scoring.explanation import Section
from scoring.meetings import Meetings
from scoring.sheets import Array, Sheet, own_rounds
from scoring.standings import Column, Row
from scoring.swiss import Entry, Swiss
from scoring.tiebreakers.crosstable import Crosstable
from scoring.tiebreakers.settings import FREEZE, Limits

T = TypeVar("T")

DUELS = (2,)
PODS = (3, 4, 5, 6)
ANY_TABLE = (*DUELS, *PODS)


class Tiebreaker(ABC):
    column: Column  # Its key, its labels and its direction.
    description: str  # One line, for an organizer who is choosing.
    pod_sizes: tuple[int, ...] = ANY_TABLE  # Those it suits.
    settings: tuple[str, ...] = (FREEZE.name,)  # The names of those it reads.
    # How far its section looks: 0 at the player's rounds, 1 at their opponents' too, None at everyone's.
    reach: int | None = None
    reads_round_numbers: bool = False  # Those of open play mean nothing, so it is not offered there.
    suits_round_robin: bool = False  # As a scoring's own, it follows those of a round robin.

    @property
    def name(self) -> str:
        return self.column.key

    @abstractmethod
    def values(self, figures: "Figures") -> Array:
        """By player and version, in the figures' arithmetic. `Figures.of` does any freezing."""

    def values_of(self, figures: "Figures", who: Array) -> Array:
        """Values that need only be right for these players, where that saves work."""
        return figures.shared(self.values)

    @abstractmethod
    def section(self, figures: "Figures", row: Row) -> Section:
        """How the row's value was reached."""

    def suits(self, tally: Tally | None) -> bool:
        """Whether it tells anything where each seat reports this, or where tables report only who won."""
        return True

    def notes(self, params: Values) -> tuple[Message, ...]:
        """For under the standings."""
        return ()


class Points(Protocol):
    """What tiebreakers need of a scoring."""

    points_column: Column
    takes_adjustments: bool
    adjusts_tiebreakers: bool

    def points_in(self, swiss: Swiss, sheets: Sequence[Sheet], arithmetic: Arithmetic) -> Array: ...

    def round_worth(self, params: Values) -> float: ...


@dataclass(frozen=True)
class Figures:
    """One ranking's rounds, and whatever its tiebreakers work out from them, each only once."""

    scoring: Points
    swiss: Swiss
    sheets: Sequence[Sheet]  # They may stop short of the rounds of `swiss` or, if simulated, go past.
    arithmetic: Arithmetic
    chain: Sequence[Tiebreaker]
    given_points: Array | None = None  # Saves counting `points` again.
    given_crosstable: Crosstable | None = None  # A round robin's, in place of the sheets'.
    given_leavers: Array | None = None  # The whole ranking's, in the figures of its first few rounds.
    _shared: dict[Callable[["Figures"], Any], Any] = field(default_factory=dict, init=False)
    _values: dict[Tiebreaker, Array] = field(default_factory=dict, init=False)
    _earlier: dict[int, "Figures"] = field(default_factory=dict)  # One for all the figures of a ranking.

    def shared(self, compute: Callable[["Figures"], T]) -> T:
        """What `compute` gives for these figures. It is called once."""
        if compute not in self._shared:
            self._shared[compute] = compute(self)
        value: T = self._shared[compute]
        return value

    def of(self, tiebreaker: Tiebreaker) -> Array:
        """Its values. Where the settings ask, those who have left keep the ones from their last round."""
        if tiebreaker not in self._values:
            values = self.shared(tiebreaker.values)
            for last, who in self._frozen.items() if FREEZE.name in tiebreaker.settings else ():
                values = np.where(who, tiebreaker.values_of(self.after(last), who), values)
            self._values[tiebreaker] = values
        return self._values[tiebreaker]

    def section(self, tiebreaker: Tiebreaker, row: Row) -> Section:
        last = self.at(self._last_rounds, row.uid) if self._frozen else 0
        if last not in self._frozen or FREEZE.name not in tiebreaker.settings:
            return tiebreaker.section(self, row)
        section = tiebreaker.section(self.after(last), row)
        template = gettext_noop("%(rule)s These are the figures after round %(number)s, the player's last.")
        summary = Message(template, {"rule": section.summary, "number": self.swiss.skipped + last})
        return replace(section, summary=summary)

    def after(self, rounds: int) -> "Figures":
        """The figures of only the first so many rounds."""
        if rounds not in self._earlier:
            table = self.given_crosstable and self.given_crosstable.until(self.swiss.skipped + rounds)
            self._earlier[rounds] = replace(
                self,
                sheets=self.sheets[:rounds],
                given_points=None,
                given_crosstable=table,
                given_leavers=self.has_left,
            )
        return self._earlier[rounds]

    def at(self, values: Array, uid: str) -> Any:
        """One player's, from an array of one version."""
        return values.item(self.swiss.index[uid] if len(values) > 1 else 0, 0)

    def entries(self, uid: str) -> list[Entry]:
        last = self.swiss.skipped + len(self.sheets)
        return [entry for entry in self.swiss.entries(uid) if entry.number <= last]

    def points_of(self, uid: str) -> str:
        """For a line of an explanation."""
        return self.scoring.points_column.format(self.at(self.points, uid))

    @cached_property
    def limits(self) -> Limits:
        return Limits.of(self.swiss.params)

    @property
    def round_worth(self) -> int:
        return int(self.scoring.round_worth(self.swiss.params))

    @cached_property
    def points(self) -> Array:
        """As tiebreakers read them, which is without adjustments unless the scoring says otherwise."""
        if self.given_points is not None:
            return self.given_points
        earned = self.scoring.points_in(self.swiss, self.sheets, self.arithmetic)
        return earned + self.swiss.adjustment_column if self.scoring.adjusts_tiebreakers else earned

    @cached_property
    def ranked_points(self) -> Array:
        """As the standings show them."""
        has_more = self.scoring.takes_adjustments and not self.scoring.adjusts_tiebreakers
        return self.points + self.swiss.adjustment_column if has_more else self.points

    @cached_property
    def own_rounds(self) -> Array:
        return own_rounds(self.sheets)

    @cached_property
    def met(self) -> Meetings:
        """A rematch counts twice, and a match loss at a table counts as a meeting."""
        return Meetings(((sheet, sheet.finished | sheet.forfeits) for sheet in self.sheets), distinct=False)

    @cached_property
    def crosstable(self) -> Crosstable:
        return self.given_crosstable or Crosstable.of(self.sheets, self.swiss.skipped + 1)

    @cached_property
    def has_left(self) -> Array:
        """Who had a place in some round, and has none in the ranking's last."""
        return self._gone if self.given_leavers is None else self.given_leavers

    @cached_property
    def _gone(self) -> Array:
        """Who had a place in some round, and has none in the last of these sheets."""
        left: Array = (self._last_rounds > 0) & (self._last_rounds < len(self.sheets))
        return left

    @cached_property
    def rounds_missed(self) -> Array:
        """Those without a place, before the player's last with one."""
        missed: Array = self._last_rounds - self._places.sum(axis=0)
        return missed

    @cached_property
    def _places(self) -> Array:
        """By round and player. In a simulated round, the same players have a place in every version."""
        real = self.swiss.places[: len(self.sheets)]
        simulated = [(s.seating.seated | s.listed_byes)[:, :1] for s in self.sheets[len(real) :]]
        return np.array([*real, *simulated], dtype=bool).reshape(-1, len(self.swiss.uids) + 1, 1)

    @cached_property
    def _last_rounds(self) -> Array:
        counts = np.arange(1, len(self.sheets) + 1)[:, None, None]
        last: Array = (self._places * counts).max(axis=0, initial=0)
        return last

    @cached_property
    def _frozen(self) -> dict[int, Array]:
        """By their last round, those who keep its figures."""
        if not self.swiss.params.get(FREEZE.name):
            return {}
        lasts = np.unique(self._last_rounds[self._gone]).tolist()
        return {last: self._last_rounds == last for last in lasts}
