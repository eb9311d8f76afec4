"""The cuts of several divisions, played in the same rounds."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from pairing.inputs import Grouping, Uids
from pairing.playoffs.course import Course
from pairing.sizes import too_few_players


@dataclass(frozen=True, kw_only=True)
class SideBySide(Course):
    """Each answer is the divisions' own, one after another."""

    courses: Mapping[str, Course]

    @cached_property
    def playing(self) -> dict[str, Course]:
        """Those that have a part in the next round."""
        return {name: course for name, course in self.courses.items() if _plays_on(course)}

    @cached_property
    def seeds(self) -> Uids:
        courses = self.courses if self.tournament.playoff_rounds else self.playing
        return tuple(uid for course in courses.values() for uid in course.seeds)

    @cached_property
    def contenders(self) -> Uids:
        return tuple(uid for course in self.playing.values() for uid in course.contenders)

    @property
    def _largest(self) -> Course | None:
        return max(self.playing.values(), key=lambda course: course.next_stage or 0, default=None)

    @property
    def next_stage(self) -> int | None:
        return self._largest.next_stage if self._largest else None

    @property
    def next_logic(self) -> str:
        return self._largest.next_logic if self._largest else super().next_logic

    def next_entrants(self) -> Uids:
        return tuple(uid for course in self.playing.values() for uid in course.next_entrants())

    def next_slots(self) -> list[Uids]:
        return [slot for course in self.playing.values() for slot in course.next_slots()]

    def next_grouping(self) -> Grouping:
        groups = tuple(course.next_entrants() for course in self.playing.values())
        return Grouping(groups, (), (), (), 0, names=tuple((name,) for name in self.playing))

    def check_playable(self) -> None:
        if not self.playing:
            raise too_few_players(2, len(self.contenders))
        for course in self.playing.values():
            course.check_playable()


def _plays_on(course: Course) -> bool:
    """A division with one player has no cut to play, and one whose survivors have all left has no more."""
    view = course.tournament
    if not view.playoff_rounds:
        return bool(view.config.top_cut) and len(course.active) > 1
    return course.next_stage is not None and bool(view.rounds[-1].pending_pods or course.contenders)
