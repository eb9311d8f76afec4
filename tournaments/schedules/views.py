"""The schedule and its cross tables, for staff and the public."""

from django.http import HttpResponse

from pairing.group_schedules import GroupSchedule
from rulebook.names import fold
from tournaments.schedules.crosstables import crosstables
from tournaments.schedules.queries import Schedule, scheduled_phases, schedules
from tournaments.web.visits import Visit, page

PLAYERS_PER_PAGE = 64


def schedule_asked_for(visit: Visit) -> Schedule | None:
    """Return the schedule of the phase named by `?phase=`, or else the latest."""
    drawn, asked = schedules(visit.tournament), visit.request.GET.get("phase")
    return next((each for each in drawn if str(each.phase.number) == asked), drawn[-1] if drawn else None)


@page()
def schedule(visit: Visit) -> HttpResponse:
    tournament, shown = visit.tournament, schedule_asked_for(visit)
    context: dict[str, object] = {
        "schedule": shown,
        "schedules": schedules(tournament),
        "planned": next(iter(scheduled_phases(tournament)), None),
    }
    if shown:
        largest = max(len(group.members) for group in shown.groups)
        groups = visit.page_of(_matching(visit, shown), max(1, PLAYERS_PER_PAGE // max(1, largest)))
        context |= {"page": groups, "crosstables": crosstables(visit.viewer, shown, groups)}
    return visit.render("schedules/schedule.html", context)


def _matching(visit: Visit, schedule: Schedule) -> list[GroupSchedule]:
    """Return the groups that have a player of the name searched for, with the visitor's own first."""
    wanted, own = fold(visit.search), visit.player.uid if visit.player else ""
    found = [
        group
        for group in schedule.groups
        if not wanted or any(wanted in fold(schedule.names[uid]) for uid in group.members)
    ]
    return sorted(found, key=lambda group: own not in group.members)
