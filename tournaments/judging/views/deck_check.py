"""A table's lists side by side."""

from django.http import HttpResponse

from tournaments.core.access import Right
from tournaments.decks.table_lists import lists_at
from tournaments.judging.queries.desk import extensions_of
from tournaments.results.queries.tables import table_at
from tournaments.rounds.queries.progress import is_in_play
from tournaments.web.visits import Visit, page


@page(Right.JUDGE)
def deck_check(visit: Visit, number: int, table_number: int) -> HttpResponse:
    """Show everyone's list, or with `?team_seat=` those of one seat's match."""
    tournament = visit.tournament
    table, ruleset = table_at(tournament, number, table_number), tournament.ruleset
    seats = ruleset.seats if ruleset and ruleset.seat_ruleset else ()
    team_seat = {str(seat): seat for seat in seats}.get(visit.request.GET.get("team_seat", ""))
    context = {
        "table": table,
        "round": table.round,
        "is_current": is_in_play(tournament, table.pod),
        "extensions": extensions_of(table.pod),
        "team_seats": seats,
        "team_seat": team_seat,
        "lists": lists_at(tournament, table.pod, team_seat),
    }
    return visit.render("judging/deck_check.html", context)
