"""What a format has to say about itself."""

from collections.abc import Collection, Sequence
from random import Random
from typing import NamedTuple

from rulebook.config import Config
from rulebook.messages import gettext_noop
from rulebook.params import Param, Values
from rulebook.snapshot import Round
from rulebook.timetable import Timetable

Group = tuple[str, ...]  # UIDs by seat. A seat whose entry was removed holds "".


class Fixtures(NamedTuple):
    """What a format fixes in a round, whatever the standings. The game's pairing seats everyone else."""

    tables: tuple[tuple[str, ...], ...] = ()
    byes: tuple[str, ...] = ()
    resting: tuple[str, ...] = ()  # They have no match and score nothing.
    owed: tuple[tuple[str, str], ...] | None = None  # If it keeps a schedule: the only pairs that may meet.
    circle: Group = ()  # Seated around one table, they meet whoever sits opposite.


class Timer(NamedTuple):
    """Something that is timed once the groups are seated, before their first round."""

    name: str
    label: str
    minutes: Param  # One of the format's own.


class Format:
    name: str
    label: str
    summary: str
    params: tuple[Param, ...] = ()
    knocks_out: bool = False  # Its rounds decide who stays in, and score no points.
    may_be_split: bool = False  # Its rounds are alike, so that a cut between any two makes two phases of it.
    keeps_schedule: bool = False  # Who meets whom is known in advance, so a repair seats no other pair.
    tiebreakers: tuple[str, ...] = ()  # Keys of those that it ranks by, in place of the game's.
    has_rounds: bool = True  # Otherwise pods start one by one, and rounds only store them.
    group_label: str = ""  # A marked template with `%(number)s`, if it splits the field into groups.
    draw_label: str = gettext_noop("Draw the groups")
    changeable_params: Collection[str] = ()  # The names of those that its groups do not depend on.
    groups_label: str = gettext_noop("Groups")
    smallest_late_group: int = 0  # So many latecomers at once form groups of their own. 0 for never.
    timers: tuple[Timer, ...] = ()  # In the order that they run.

    @property
    def has_groups(self) -> bool:
        return bool(self.group_label)

    def fixtures_label(self, played: int) -> str:
        """What to call the pairing after `played` rounds of the phase, if the format fixes all of it."""
        return self.label if self.keeps_schedule else ""

    def pairing_advice(self, played: int) -> str:
        """What staff should know before they pair and publish after `played` rounds of the phase."""
        return ""

    def counted_games(self, params: Values) -> int:
        """How many of each player's first games in the phase score, or 0 for all."""
        return 0

    def suits(self, config: Config) -> bool:
        return True

    def draw_groups(
        self, params: Values, players: Sequence[str], ranked: bool, random: Random, team_size: int = 1
    ) -> tuple[Group, ...]:
        """Split the field as the phase begins. If `ranked`, the players come best first."""
        return ()

    def seat_latecomer(self, params: Values, groups: Sequence[Group]) -> int:
        """The index of the group that takes one more player: the smallest odd one, or else the smallest."""
        return min(range(len(groups)), key=lambda index: (len(groups[index]) % 2 == 0, len(groups[index])))

    def timetable(
        self, params: Values, group: Group, played: Sequence[Round], present: Collection[str]
    ) -> Timetable | None:
        """The schedule that it keeps for one group, after the rounds `played` in the phase."""
        return None

    def rounds_needed(
        self,
        params: Values,
        groups: Sequence[Group],
        played: Sequence[Round],
        present: Collection[str],
        room: int,
    ) -> int | None:
        """The phase's length where the groups decide it, and None where the organizer does.

        It is refused if the phase cannot be played in `room` rounds.
        """
        return None

    def fixtures(
        self, params: Values, group: Group, played: Sequence[Round], present: Collection[str]
    ) -> Fixtures:
        """For one group after the rounds `played` in the phase. Only those `present` can be paired."""
        return Fixtures()

    def passes_left(self, params: Values) -> tuple[bool, ...]:
        """For each pack that goes round a group's table, whether it goes left. Empty if there is no table."""
        return ()

    def pairs_within_groups(self, params: Values) -> bool:
        return self.has_groups
