"""Standings and one player's record, for staff and the public."""

from django.http import Http404, HttpResponse

from rulebook.messages import Message, gettext_noop
from scoring import Standings
from tournaments.core.lookups import find_player
from tournaments.divisions.queries.plans import plan_in
from tournaments.models import Player, Tournament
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


def chosen_division(visit: Visit, standings: Standings) -> str | None:
    asked = visit.request.GET.get("division", "")
    return asked if asked in standings.divisions else None


def _division_lines(tournament: Tournament, standings: Standings) -> dict[str, Message]:
    """Return the words under each player who is just above their division's line, by UID."""
    lines = {}
    for name, own in standings.by_division().items():
        uid, rule = next_line(tournament, own)
        if uid:
            size = plan_in(tournament).cut_of(name)
            lines[uid] = rule or Message(gettext_noop("Cut to the top %(size)s"), {"size": size})
    return lines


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
        division = chosen_division(visit, stored.value)
        shown = visit.page_of(
            matching_rows(tournament, stored.value.of_division(division), visit.search), 300
        )
        context |= {"page": shown, "ranked": ranked(tournament, stored.value, shown), "division": division}
        # A phone has room for one more column, and where tables keep scores the record tells the least.
        keeps_scores = tournament.tally and not tournament.tally.of_places
        context["shows_first_tiebreaker"] = bool(keeps_scores and stored.value.columns)
        if stored.value.by_group:
            context["last_going_on"] = last_going_on(tournament, stored.value)
        elif visit.chosen_round and not visit.chosen_round.format.knocks_out:
            if stored.value.divisions:
                context["division_lines"] = _division_lines(tournament, stored.value)
            else:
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
