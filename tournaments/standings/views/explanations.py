"""The page that explains one player's rank."""

from django.http import HttpResponse

import scoring
from tournaments.core.lookups import names_by_uid
from tournaments.standings.queries import computed
from tournaments.standings.queries.ranking import standing_of
from tournaments.standings.views.charts import StackChart
from tournaments.standings.views.standings import as_of, standings_hidden, visible_player
from tournaments.web.visits import Visit, page


@page()
def why(visit: Visit, uid: str) -> HttpResponse:
    if not visit.may_see_standings:
        return standings_hidden(visit)
    tournament = visit.tournament
    player = visible_player(visit, uid)
    stored = computed.standings(tournament, as_of(visit))
    context: dict[str, object] = {"player": player, "round": visit.chosen_round, "standings": stored}
    # Figures from older standings would not add up with today's rounds, so the page waits for new ones.
    standing = None if stored.stale else standing_of(player, stored.value)
    event = computed.snapshot_at(tournament, stored.revision) if standing else None
    if standing and event and stored.value:
        explanation = scoring.explain(event, stored.value, uid)
        context |= {
            "standing": standing,
            "explanation": explanation,
            "names": names_by_uid(tournament),
            "chart": StackChart(explanation.stacks) if len(explanation.stacks) > 1 else None,
        }
    return visit.render("standings/why.html", context)
