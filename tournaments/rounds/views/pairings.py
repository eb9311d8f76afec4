"""Published rounds and the playoff, for anyone."""

from django.http import HttpResponse

from tournaments.core.lookups import find_round, names_by_uid
from tournaments.core.search import pods_of
from tournaments.divisions.queries.tables import unseated_in
from tournaments.models import Player
from tournaments.open_play.views import pages as open_play
from tournaments.results.queries.tables import load_tables
from tournaments.rounds.queries.playoff import playoff_sections
from tournaments.rounds.queries.verification import is_edited, is_seeded, verify_round
from tournaments.standings.queries import computed
from tournaments.standings.queries.ranking import leaders
from tournaments.standings.views.standings import standings_hidden
from tournaments.web.visits import Visit, page


@page()
def pairings(visit: Visit) -> HttpResponse:
    if open_play.shows_open_play(visit):
        return open_play.pairings(visit)
    tournament, round_ = visit.tournament, visit.chosen_round
    if round_ is None:
        players = tournament.players.filter(status=Player.Status.ACTIVE).only(
            "uid", "display_name", "tournament"
        )
        return visit.render(
            "rounds/waiting.html", {"page": visit.page_of(players.order_by("search_name"), 200)}
        )
    shown = visit.page_of(pods_of(round_, visit.search), 60)
    context = {
        "round": round_,
        "logic": round_.pairing_label,
        "edited": is_edited(tournament, round_),
        # Any other round's logic says so itself.
        "seeded": round_.format.knocks_out and is_seeded(tournament, round_),
        "page": shown,
        "tables": load_tables(tournament.config, shown),
        "results_shown": visit.viewer.sees_results(round_),
        "marks": unseated_in(round_, visit.search),
        "leaders": leaders(tournament, computed.standings(tournament)) if tournament.finished else [],
    }
    return visit.render("rounds/pairings.html", context)


@page()
def verify(visit: Visit, number: int) -> HttpResponse:
    """Show how the round compares with pairing it again from its stored inputs and seed."""
    round_ = find_round(visit.tournament, number)
    verification = verify_round(visit.tournament, round_)
    context = {
        "round": round_,
        "logic": round_.pairing_label,
        "verification": verification,
        "page": visit.page_of(verification.differences, 200),
    }
    return visit.render("rounds/verify.html", context)


@page()
def playoff(visit: Visit) -> HttpResponse:
    if not visit.may_see_standings and not visit.in_playoff:  # Until the cut, the seeds are the standings.
        return standings_hidden(visit)
    tournament = visit.tournament
    standings = computed.standings(tournament)
    context: dict[str, object] = {"standings": standings, "names": names_by_uid(tournament)}
    context["sections"] = playoff_sections(tournament, standings, widest=6)
    return visit.render("rounds/playoff.html", context)
