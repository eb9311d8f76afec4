"""Print layouts. They go on the wall, so they hold only what the public may see."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.urls import reverse
from django.utils.cache import add_never_cache_headers

from rulebook.messages import RuleError, gettext_noop
from tournaments.core.access import Right
from tournaments.core.credentials import reentry_code
from tournaments.core.loading import load_snapshot
from tournaments.core.lookups import names_by_uid
from tournaments.core.search import pods_on_floor
from tournaments.core.text import translated
from tournaments.core.visibility import Viewer
from tournaments.display import queries
from tournaments.display.bracket import bracket_sections, has_bracket
from tournaments.divisions.queries.tables import unseated_in
from tournaments.groups.queries.charts import Chart
from tournaments.groups.views import chart_asked_for
from tournaments.models import Round
from tournaments.registration.commands.cards import issue_cards
from tournaments.results.queries.tables import load_tables
from tournaments.rounds.queries.progress import outstanding_pods
from tournaments.schedules.crosstables import crosstables
from tournaments.schedules.views import schedule_asked_for
from tournaments.standings.queries import computed
from tournaments.standings.queries.ranking import ranked
from tournaments.web.visits import Visit, action, page

Context = dict[str, Any]
_MOST_RANGES = 12


def _round(visit: Visit) -> Round:
    if visit.chosen_round is None:
        raise RuleError("not_started", gettext_noop("Publish a round first."))
    return visit.chosen_round


def _in_ranges(visit: Visit, names: list[queries.Listing]) -> Context:
    asked = visit.request.GET.get("ranges", "")
    count = next((count for count in range(1, _MOST_RANGES + 1) if str(count) == asked), 1)
    return {"ranges": queries.letter_ranges(names, count)}


def _by_name(visit: Visit) -> Context:
    return _in_ranges(visit, queries.by_name(_round(visit)))


def _meeting(visit: Visit) -> Context:
    return _in_ranges(visit, queries.meeting_seats(visit.tournament)) | {"round": None}


def _chart(visit: Visit) -> Chart:
    if (chart := chart_asked_for(visit)) is None:
        raise RuleError("no_groups", gettext_noop("No pods or groups have been drawn."))
    return chart


def _groups(visit: Visit) -> Context:
    return {"chart": _chart(visit), "round": None}


def _groups_by_name(visit: Visit) -> Context:
    chart = _chart(visit)
    return _in_ranges(visit, queries.group_seats(chart)) | {"chart": chart, "round": None}


def _schedule(visit: Visit) -> Context:
    if (schedule := schedule_asked_for(visit)) is None:
        raise RuleError("no_schedule", gettext_noop("No schedule has been drawn."))
    return {"crosstables": crosstables(Viewer(visit.tournament), schedule, schedule.groups), "round": None}


def _by_table(visit: Visit) -> Context:
    round_ = _round(visit)
    return {
        "tables": load_tables(visit.tournament.config, pods_on_floor(round_)),
        "marks": unseated_in(round_),
    }


def _outstanding(visit: Visit) -> Context:
    pods = outstanding_pods(_round(visit)).order_by("-extra_minutes", "table")
    return {"tables": load_tables(visit.tournament.config, pods), "outstanding": True}


def _slips(visit: Visit) -> Context:
    tables = load_tables(visit.tournament.config, pods_on_floor(_round(visit)))
    largest = max((len(table.seats) + len(table.seat_matches) for table in tables), default=0)
    per_sheet = 5 if largest <= 2 else 4 if largest <= 4 else 3
    return {"sheets": queries.collated(tables, per_sheet), "per_sheet": per_sheet}


def _standings(visit: Visit) -> Context:
    tournament = visit.tournament
    if not Viewer(visit.tournament).sees_standings:
        raise RuleError(
            "standings_hidden", gettext_noop("Standings are hidden from players, so they are not printed.")
        )
    standings = computed.exact_standings(load_snapshot(tournament.pk), tournament, _round(visit).number)
    return {
        "standings": standings,
        "ranked": ranked(tournament, standings, standings.rows_as_shown),
        "outstanding": outstanding_pods(_round(visit)).count(),
    }


def _bracket(visit: Visit) -> Context:
    if not has_bracket(visit.tournament, visit.in_playoff):
        raise RuleError("no_bracket", gettext_noop("A bracket can be printed once a 1v1 playoff has begun."))
    if not (sections := bracket_sections(visit.tournament)):
        raise RuleError("updating", gettext_noop("Standings are being updated. Try again in a moment."))
    return {"sections": sections, "names": names_by_uid(visit.tournament), "round": visit.rounds[-1]}


_LAYOUTS: dict[str, tuple[str, Callable[[Visit], Context]]] = {
    "by-name": ("display/by_name.html", _by_name),
    "by-table": ("display/by_table.html", _by_table),
    "slips": ("display/slips.html", _slips),
    "outstanding": ("display/by_table.html", _outstanding),
    "standings": ("display/standings.html", _standings),
    "bracket": ("display/bracket.html", _bracket),
    "groups": ("groups/sheet.html", _groups),
    "groups-by-name": ("groups/sheet_by_name.html", _groups_by_name),
    "schedule": ("schedules/sheet.html", _schedule),
    "meeting": ("display/by_name.html", _meeting),
}


@page(Right.JUDGE)
def menu(visit: Visit) -> HttpResponse:
    context = {
        "range_counts": range(1, _MOST_RANGES + 1),
        "shows_bracket": has_bracket(visit.tournament, visit.in_playoff),
        "shows_standings": Viewer(visit.tournament).sees_standings,
    }
    return visit.render("display/screen_and_paper.html", context)


@page(Right.JUDGE)
def sheet(visit: Visit, layout: str) -> HttpResponse:
    if layout not in _LAYOUTS:
        raise Http404
    template, gather = _LAYOUTS[layout]
    try:
        return visit.render(template, {"round": visit.chosen_round} | gather(visit))
    except RuleError as error:
        messages.error(visit.request, translated(error.message))
        return visit.go("paper")


@action(Right.RUN)
def cards(visit: Visit) -> HttpResponse:
    issued = issue_cards(visit.account, visit.tournament, everyone="everyone" in visit.request.POST)
    slug = visit.tournament.slug
    shown = [
        (player, reverse("public:personal-link", args=[slug, token]), reentry_code(token))
        for player, token in issued
    ]
    response = visit.render("display/cards.html", {"cards": shown})
    add_never_cache_headers(response)
    return response
