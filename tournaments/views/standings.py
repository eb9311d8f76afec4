"""Standings and one player's record, for staff and the public."""

from django.http import HttpResponse

from tournaments.queries import computed
from tournaments.queries.careers import career
from tournaments.queries.lookups import find_player
from tournaments.queries.ranking import last_in_cut, matching_rows, ranked, standing_of
from tournaments.views.visits import Visit, page


def as_of(visit: Visit) -> int | None:
    """The earlier round that the visitor asked for. None is the latest."""
    round_ = visit.chosen_round
    return round_.number if round_ and round_ != visit.rounds[-1] else None


@page()
def standings(visit: Visit) -> HttpResponse:
    tournament = visit.tournament
    stored = computed.standings(tournament, as_of(visit))
    context: dict[str, object] = {"round": visit.chosen_round, "standings": stored}
    if stored.value and stored.value.as_of:
        shown = visit.page_of(matching_rows(tournament, stored.value, visit.search), 300)
        context |= {"page": shown, "ranked": ranked(tournament, stored.value, shown)}
        if visit.chosen_round and visit.chosen_round.is_swiss:
            context["last_in_cut"] = last_in_cut(tournament, stored.value)
    return visit.render("event/standings.html", context)


@page()
def record(visit: Visit, uid: str) -> HttpResponse:
    player = find_player(visit.tournament, uid)
    context = {
        "player": player,
        "standing": standing_of(player, computed.standings(visit.tournament).value),
        "career": career(visit.tournament, player),
    }
    return visit.render("public/record.html", context)
