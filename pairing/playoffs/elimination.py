"""The course of a cut on a fixed bracket, single or double elimination."""

from dataclasses import dataclass
from functools import cached_property

from pairing.inputs import Uids
from pairing.playoffs.course import Course
from pairing.playoffs.side_by_side import SideBySide
from rulebook.cuts import DOUBLE_LOGIC
from rulebook.divisions import by_division
from rulebook.messages import gettext_noop
from rulebook.schedule import has_brackets
from rulebook.snapshot import Tournament
from scoring import Standings, compute_standings
from scoring.elimination import Cut, cut_of

DOUBLE_LABEL = gettext_noop("Double elimination")


@dataclass(frozen=True, kw_only=True)
class EliminationCourse(Course):
    cut: Cut

    @cached_property
    def seeds(self) -> Uids:
        return self.cut.seeds

    @cached_property
    def contenders(self) -> Uids:
        """With the two who are to play for third place."""
        playing = {*self.cut.survivors}.union(*self.next_slots())
        return tuple(uid for uid in self.seeds if uid in playing and uid in self.active)

    @property
    def next_stage(self) -> int | None:
        return next((self.cut.bracket.stages[fixture.depth] for fixture in self.cut.due), None)

    @property
    def next_logic(self) -> str:
        return DOUBLE_LOGIC if self.cut.bracket.is_double else super().next_logic

    def next_slots(self) -> list[Uids]:
        gone = set(self.seeds) - self.active
        return [self.cut.turnout(game, gone) for game in self.cut.due]

    def next_entrants(self) -> Uids:
        """With those who wait for an opponent."""
        return self.contenders


def course_of(tournament: Tournament, standings: Standings | None = None) -> Course:
    """With divisions, give one division's view for its own cut, or the event for all of them at once."""
    views = by_division(tournament)
    if "" not in views:
        if standings is None and not tournament.playoff_rounds:
            standings = compute_standings(tournament)  # Once, for every division's seeds.
        courses = {name: course_of(view, standings) for name, view in views.items()}
        return SideBySide(tournament, standings, courses=courses)
    standings = standings and standings.of_division(tournament.division)
    course = Course(tournament, standings)
    if not has_brackets(tournament.config):
        return course
    seeded = set(tournament.seeds)
    if not tournament.playoff_rounds:
        order = course.seeds
    elif seeded and all(seeded.issuperset(round_.outcomes) for round_ in tournament.playoff_rounds):
        order = tournament.seeds
    else:
        order = tuple(course.standings.swiss_order)
    cut = cut_of(tournament, order)
    return course if cut is None else EliminationCourse(tournament, standings, cut=cut)
