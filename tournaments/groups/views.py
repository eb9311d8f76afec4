"""The seating chart for anyone, and the buttons with which staff change it."""

from django.http import HttpResponse

from rulebook.names import fold
from tournaments.core.access import Right
from tournaments.groups.commands import seating, timers
from tournaments.groups.forms import TimerForm
from tournaments.groups.queries.charts import Chart, Group, charts, grouped_phases, phase_ahead
from tournaments.rounds.views.round_actions import round_action
from tournaments.web.forms.validation import cleaned
from tournaments.web.visits import Visit, action, page

GROUPS_PER_PAGE = 48


def chart_asked_for(visit: Visit) -> Chart | None:
    """Return the chart of the phase named by `?phase=`, or else the latest."""
    drawn, asked = charts(visit.tournament), visit.request.GET.get("phase")
    return next((c for c in drawn if str(c.phase.number) == asked), drawn[-1] if drawn else None)


@page()
def groups(visit: Visit) -> HttpResponse:
    tournament, drawn, chart = visit.tournament, charts(visit.tournament), chart_asked_for(visit)
    ahead = None if tournament.finished else phase_ahead(tournament)
    context = {
        "charts": drawn,
        "chart": chart,
        "phase": chart.phase if chart else next(iter(grouped_phases(tournament)), None),
        "to_draw": ahead if all(each.phase != ahead for each in drawn) else None,
        "may_change": visit.may_run and chart is not None and chart.phase == ahead,
        "page": visit.page_of(_matching(chart, visit.search), GROUPS_PER_PAGE),
    }
    return visit.render("groups/groups.html", context)


def _matching(chart: Chart | None, search: str) -> list[Group]:
    wanted, listed = fold(search), chart.groups if chart else ()
    return [group for group in listed if any(wanted in sitter.search_name for sitter in group.sitters)]


@round_action(Right.RUN)
def seat(visit: Visit) -> None:
    seating.seat_groups(visit.account, visit.tournament)


@action(Right.RUN)
def draw_again(visit: Visit) -> None:
    seating.draw_again(visit.account, visit.tournament, seen=visit.request.POST.get("seen"))


@action(Right.RUN)
def clear(visit: Visit) -> HttpResponse:
    seating.clear_groups(visit.account, visit.tournament, seen=visit.request.POST.get("seen"))
    return visit.go("console")


@action(Right.RUN)
def move(visit: Visit) -> None:
    posted = visit.request.POST
    seating.move_in_groups(
        visit.account,
        visit.tournament,
        posted.getlist("player"),
        posted.get("to", ""),
        seen=posted.get("seen"),
    )


@action(Right.RUN)
def set_timer(visit: Visit) -> None:
    timers.set_timer(visit.account, visit.tournament, **cleaned(TimerForm(visit.request.POST)))
