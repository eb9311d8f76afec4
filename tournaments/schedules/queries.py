"""The schedules of the phases that keep one. No result changes them, so a room of phones shares one."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from typing import NamedTuple

from pairing.group_schedules import GroupSchedule, group_schedules
from rulebook.phases import Phase, scoring_phases
from tournaments.core.actions import Scope
from tournaments.core.event_cache import cached
from tournaments.core.snapshot_cache import OUTSIDE_THE_SNAPSHOT, cached_snapshot
from tournaments.models import Tournament


class Coming(NamedTuple):
    """One of a player's rounds that is not published yet."""

    number: int
    opponent: str = ""  # A name, or none in a round of rest.
    is_bye: bool = False  # The opponent has left.


@dataclass(frozen=True)
class Schedule:
    phase: Phase
    groups: list[GroupSchedule]
    published: int  # Rounds of the whole event.
    names: Mapping[str, str]

    @property
    def last_round(self) -> int:
        """It is ahead of the settings, which take in a drop or a late arrival at the next pairing."""
        numbers = (group.rounds[-1].number for group in self.groups if group.rounds)
        return max([min(self.published, self.phase.last_round), *numbers])

    @cached_property
    def group_of(self) -> Mapping[str, GroupSchedule]:
        return {uid: group for group in self.groups for uid in group.members}

    def coming_for(self, uid: str) -> list[Coming]:
        """Return the player's rounds still to come, up to their last match."""
        coming = []
        for round_ in self.group_of[uid].rounds if uid in self.group_of else ():
            if round_.number <= self.published:
                continue
            if uid in round_.resting:
                coming.append(Coming(round_.number))
            for (first, second), is_played in round_.matches:
                if uid == first or (is_played and uid == second):
                    opponent = self.names[second if uid == first else first]
                    coming.append(Coming(round_.number, opponent, not is_played))
        while coming and not coming[-1].opponent:
            coming.pop()
        return coming


def scheduled_phases(tournament: Tournament) -> list[Phase]:
    """Return the phases that keep a schedule, whether or not it is drawn. It takes no query."""
    if "phase_settings" not in tournament.settings:
        return []
    return [phase for phase in scoring_phases(tournament.config) if phase.format.keeps_schedule]


def schedules(tournament: Tournament) -> list[Schedule]:
    """Return the schedule of each phase that has been drawn, in order."""
    if not scheduled_phases(tournament):
        return []
    ignored = (*OUTSIDE_THE_SNAPSHOT, Scope.RESULT)
    return cached(tournament, "schedules", partial(_planned, tournament), ignores=ignored)


def latest_schedule(tournament: Tournament) -> Schedule | None:
    return next(reversed(schedules(tournament)), None)


def _planned(tournament: Tournament) -> list[Schedule]:
    event = cached_snapshot(tournament).event
    return [
        Schedule(phase, groups, len(event.rounds), event.display_names)
        for phase in scoring_phases(event.config)
        if phase.format.keeps_schedule and (groups := group_schedules(event, phase))
    ]
