"""Each player's chance of making the cut."""

from django.http import HttpResponse
from django.utils.translation import gettext as _

from scoring import Chance
from tournaments.standings.queries import computed
from tournaments.standings.queries.ranking import matching_rows, ranked
from tournaments.web.visits import Visit, page


def chance_text(chance: Chance | None) -> str:
    """Format a chance. A sample that always or never made the cut proves nothing, so is not 100% or 0%."""
    if chance is None:
        return ""
    if chance.proven:
        return _("Locked") if chance.proven == "locked" else _("Out")
    percent = round(chance.probability * 100)
    return {0: "<1%", 100: ">99%"}.get(percent, f"{percent}%")


@page()
def cut_odds(visit: Visit) -> HttpResponse:
    if not visit.may_see_odds:
        return visit.go("standings")
    tournament = visit.tournament
    odds, standings = computed.odds(tournament), computed.standings(tournament).value
    has_draws = tournament.ruleset is None or tournament.ruleset.has_draws(tournament.config)
    context: dict[str, object] = {"odds": odds, "has_draws": has_draws}
    if odds.value and standings:
        shown = visit.page_of(matching_rows(tournament, standings, visit.search), 300)
        lines = []
        for entry in ranked(tournament, standings, shown):
            if own := odds.value.players.get(entry.player.uid):
                cases = own.cases(stale=odds.stale)
                if not has_draws:
                    del cases["draw"]
                lines.append((entry, [chance_text(case) for case in cases.values()]))
        context |= {"page": shown, "lines": lines}
    return visit.render("standings/odds.html", context)
