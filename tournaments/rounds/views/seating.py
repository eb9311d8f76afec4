"""Moving players by hand."""

from django.http import HttpResponse

from tournaments.core.access import Right
from tournaments.core.lookups import find_round
from tournaments.core.search import pods_of
from tournaments.divisions.queries.tables import unseated_in
from tournaments.models import Round
from tournaments.results.queries.tables import load_tables
from tournaments.results.views.tables import warn_of_struck
from tournaments.rounds.commands import rounds, seating
from tournaments.rounds.queries.locks import locked_tables
from tournaments.rounds.queries.progress import seating_problems, unplaced_players
from tournaments.rounds.views.round_actions import round_action
from tournaments.web.visits import Visit, page


def board(visit: Visit, round_: Round) -> dict[str, object]:
    return {
        "round": round_,
        "tables": load_tables(visit.tournament.config, pods_of(round_)),
        "locked": locked_tables(round_),
        "marks": unseated_in(round_),
        "unplaced": unplaced_players(round_),
        "problems": seating_problems(round_),
    }


@page(Right.RUN)
def seating_page(visit: Visit, number: int) -> HttpResponse:
    """Show the seating board of a published round. A draft has the same board on the console."""
    return visit.render("rounds/seating.html", board(visit, find_round(visit.tournament, number)))


@round_action(Right.RUN)
def move(visit: Visit, number: int) -> None:
    """Move the ticked players to where the pressed button says."""
    uids = visit.request.POST.getlist("player")
    to = visit.request.POST.get("to", "")
    if to == "pair_the_rest":
        rounds.pair_around(visit.account, visit.tournament, number, uids)
    else:
        warn_of_struck(visit, seating.move_players(visit.account, visit.tournament, number, uids, to))
