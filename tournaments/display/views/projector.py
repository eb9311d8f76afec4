"""The big screen. Staff open it, since it has the join code, but it shows what the public may see."""

from django.http import HttpResponse

from tournaments.core.access import Right
from tournaments.core.lookups import names_by_uid
from tournaments.core.visibility import Viewer
from tournaments.display import queries
from tournaments.display.bracket import bracket_sections, has_bracket
from tournaments.groups.queries.charts import Chart, chart_ahead
from tournaments.groups.queries.timers import current_timer
from tournaments.models import Player
from tournaments.open_play.views import pages as open_play
from tournaments.results.queries.tables import load_tables
from tournaments.rounds.queries.clocks import read_clock
from tournaments.rounds.queries.progress import outstanding_pods
from tournaments.standings.queries import computed
from tournaments.standings.queries.ranking import ranked
from tournaments.web.visits import Visit, page

_GROUPS_ON_A_SCREEN = 3


def _slides(visit: Visit) -> set[str]:
    """Return the slides that have something to show.

    Unless staff chose some, only those that the room needs now.
    """
    tournament, round_ = visit.tournament, visit.chosen_round
    slides = {"join"} if tournament.joining_open else set()
    if round_ is None:
        return slides
    playing = not tournament.finished and outstanding_pods(round_).exists()
    clock = read_clock(tournament.config, round_)
    slides |= {"pairings"} | ({"standings"} if Viewer(visit.tournament).sees_standings else set())
    slides |= {"clock"} if playing and clock.is_timed else set()
    slides |= {"bracket"} if has_bracket(tournament, round_.format.knocks_out) else set()
    if tournament.tally and "standings" in slides and round_.pods.exclude(source="").exists():
        slides.add("results")
    if chosen := slides.intersection(visit.request.GET.getlist("show")):
        return chosen
    if playing and not clock.started and not round_.pods.exclude(source="").exists():
        return {"pairings"}  # Everyone is looking for their seat.
    return slides - {"pairings"} if not playing and "standings" in slides else slides


def _seating(visit: Visit, chart: Chart) -> dict[str, object]:
    """Return the context while the room finds its groups, and then works against their timers."""
    timer = current_timer(chart)
    slides = {"groups"} | ({"groups_by_name"} if len(chart.groups) > _GROUPS_ON_A_SCREEN else set())
    if timer and timer.reading.started:
        slides = {"timer"} | (slides if timer.is_first else set())
    return {"slides": slides, "chart": chart, "timer": timer}


@page(Right.JUDGE)
def projector(visit: Visit) -> HttpResponse:
    if visit.tournament.queue_open and open_play.shows_open_play(visit):
        return open_play.projector(visit)
    # The seats and their timers stand in for the pairings and the clock.
    chosen = set(visit.request.GET.getlist("show")) or {"pairings"}
    wants_seats = "round" not in visit.request.GET and chosen & {"pairings", "clock"}
    if wants_seats and (chart := chart_ahead(visit.tournament)):
        return visit.render("groups/projector.html", _seating(visit, chart))
    tournament, round_ = visit.tournament, visit.chosen_round
    slides = _slides(visit)
    context: dict[str, object] = {"slides": slides, "round": round_}
    if "join" in slides:
        context["player_count"] = tournament.players.filter(status=Player.Status.ACTIVE).count()
    if round_ and not tournament.finished:
        context["outstanding"] = list(outstanding_pods(round_).values_list("table", flat=True))
    if round_ and "pairings" in slides:
        context["listings"] = queries.by_name(round_, with_done=False)
    if round_ and "results" in slides:
        finished = round_.pods.exclude(source="").order_by("table")
        context["finished_tables"] = load_tables(tournament.config, finished)
    if "standings" in slides and (standings := computed.standings(tournament).value):
        context["ranked"] = ranked(tournament, standings, standings.rows_as_shown)
    if round_ and "bracket" in slides:
        sections = [s for s in bracket_sections(tournament, round_.number) if s.shows_round(round_.number)]
        context |= {"sections": sections, "names": names_by_uid(tournament)}
    return visit.render("display/projector.html", context)
