"""A season's table: for members, for phones and for the projector."""

from typing import Any

from django.core.paginator import Paginator
from django.http import HttpResponse, HttpResponseBase

from tournaments.live.readers import season_slug
from tournaments.live.views import pulse_of
from tournaments.regulars.queries.lookups import find_person
from tournaments.regulars.queries.publicity import page_urls
from tournaments.seasons import downloads
from tournaments.seasons.queries.events import counted_events, hiding_standings, unscored_events
from tournaments.seasons.queries.playoff import playoff_of
from tournaments.seasons.queries.rules import rules_in_words
from tournaments.seasons.queries.table import Line, divisions_in, explain, line_of, rows_of
from tournaments.seasons.tasks import queue_if_stale
from tournaments.seasons.views.visits import SeasonVisit, season_page
from tournaments.web.person_cookie import person_of
from tournaments.web.visits import going_back

ROWS_PER_PAGE = 50
EVENTS_ACROSS = 12
ROWS_ON_PROJECTOR = 200
MOST_EVENTS_NAMED = 12


def _state(visit: SeasonVisit) -> dict[str, Any]:
    """Return whether the table is behind, and whether the visitor may see it. Read the rows after this."""
    updating = queue_if_stale(visit.store)
    hidden = list(hiding_standings(visit.season).only("name", "season")[:MOST_EVENTS_NAMED])
    return {"updating": updating, "hidden": hidden, "is_withheld": bool(hidden) and not visit.is_staff}


def _rules(visit: SeasonVisit) -> dict[str, Any]:
    achievements = visit.season.achievements.order_by("retired", "pk")
    return {"rules": rules_in_words(visit.season), "achievements": achievements}


def _divisions(visit: SeasonVisit) -> dict[str, Any]:
    """Return the table's divisions, and the one that is asked for, if any."""
    names, asked = divisions_in(visit.season), visit.request.GET.get("division")
    return {"divisions": names, "division": asked if asked in names else None}


@season_page()
def table(visit: SeasonVisit) -> HttpResponse:
    season, context = visit.season, _state(visit) | _rules(visit) | {"playoff": playoff_of(visit.season)}
    if not context["is_withheld"]:
        events = Paginator(counted_events(season), EVENTS_ACROSS).get_page(visit.request.GET.get("events"))
        context |= (chosen := _divisions(visit))
        division = chosen["division"]
        page = visit.page_of(rows_of(season, visit.search, division), ROWS_PER_PAGE)
        lines = [Line.of(stored, events).within(division) for stored in page]
        visitor = None if visit.is_staff else person_of(visit.request, visit.store)
        own = line_of(season, visitor) if visitor else None
        context |= {
            "events": events,
            "unscored": unscored_events(season).only("name", "season")[:MOST_EVENTS_NAMED],
            "page": page,
            "lines": [(line, line.scores_in(events)) for line in lines],
            "has_extras": any(line.row.extras for line in lines),
            "has_level": any(line.row.level for line in lines),
            "has_left_out": any(not score.counted for line in lines for score in line.row.scores),
            "own": own.within(division) if own and division in (None, own.row.division) else None,
        }
    if visit.may_run:
        context["unfinished"] = season.tournaments.filter(finished=False).count()
    return visit.render("seasons/table.html", context)


@season_page()
def row(visit: SeasonVisit, person_uid: str) -> HttpResponse:
    """Explain a row. Its page outlives it, since an open one must survive an event being reopened."""
    person, context = find_person(visit.store, person_uid), _state(visit) | _rules(visit)
    if not context["is_withheld"] and (line := line_of(visit.season, person)):
        urls = page_urls(visit.store, [line.person], for_staff=visit.is_staff)
        context |= {
            "line": line,
            "explanation": explain(visit.season, line),
            "person_url": urls.get(line.person.pk),
        }
    return visit.render("seasons/row.html", context)


@season_page()
def projector(visit: SeasonVisit) -> HttpResponse:
    context = _state(visit)
    if not context["is_withheld"]:
        context |= _divisions(visit)
        rows = rows_of(visit.season, division=context["division"])[: ROWS_ON_PROJECTOR + 1]
        lines = [Line.of(stored, events=()).within(context["division"]) for stored in rows]
        context |= {
            "lines": lines[:ROWS_ON_PROJECTOR],
            "is_cut_short": len(lines) > ROWS_ON_PROJECTOR,
            "has_unqualified": any(line.events_needed for line in lines[:ROWS_ON_PROJECTOR]),
        }
    return visit.render("seasons/projector.html", context)


@season_page()
def pulse(visit: SeasonVisit) -> HttpResponse:
    return pulse_of(visit.request, season_slug(visit.season.slug))


@season_page()
@going_back
def download(visit: SeasonVisit, ending: str) -> HttpResponseBase:
    return downloads.table_file(visit.season, ending)
