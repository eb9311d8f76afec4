"""Standings and one player's record, for staff and the public."""

from django.http import Http404, HttpResponse

from tournaments.core.lookups import find_player
from tournaments.models import Player
from tournaments.phases.queries.cuts import next_line
from tournaments.results.queries.careers import career
from tournaments.standings.queries import computed
from tournaments.standings.queries.ranking import last_going_on, matching_rows, ranked, standing_of
from tournaments.web.visits import Visit, page


def as_of(visit: Visit) -> int | None:
    """Return the number of the earlier round that the visitor asked for, or None for the latest."""
    round_ = visit.chosen_round
    return round_.number if round_ and round_ != visit.rounds[-1] else None


def visible_player(visit: Visit, uid: str) -> Player:
    player = find_player(visit.tournament, uid)
    if not visit.viewer.sees_entry(player):
        raise Http404
    return player


def standings_hidden(visit: Visit) -> HttpResponse:
    """Render a notice that standings are hidden. It keeps the URL, so the page appears once they show."""
    return visit.render("standings/hidden.html")


@page()
def standings(visit: Visit) -> HttpResponse:
    if not visit.may_see_standings:
        return standings_hidden(visit)
    tournament = visit.tournament
    stored = computed.standings(tournament, as_of(visit))
    context: dict[str, object] = {"round": visit.chosen_round, "standings": stored}
    if stored.value and stored.value.as_of:
        shown = visit.page_of(matching_rows(tournament, stored.value, visit.search), 300)
        context |= {"page": shown, "ranked": ranked(tournament, stored.value, shown)}
        if stored.value.by_group:
            context["last_going_on"] = last_going_on(tournament, stored.value)
        elif visit.chosen_round and not visit.chosen_round.format.knocks_out:
            context["last_in_cut"], context["rule"] = next_line(tournament, stored.value)
    return visit.render("standings/standings.html", context)


@page()
def record(visit: Visit, uid: str) -> HttpResponse:
    player = visible_player(visit, uid)
    context = {
        "player": player,
        "standing": standing_of(player, computed.standings(visit.tournament).value),
        "career": career(visit.tournament, player) if visit.viewer.sees_record(player) else None,
    }
    return visit.render("standings/record.html", context)
