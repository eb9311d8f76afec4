"""How evenly seats, short pods, byes and repeat opponents have fallen."""

from collections import Counter
from collections.abc import Iterable

from django.http import HttpResponse
from django.utils.translation import gettext as _

import pairing
from tournaments.core.search import named
from tournaments.registration.queries.waitlist import entered
from tournaments.rounds.queries.fairness import pairing_histories
from tournaments.web.visits import Visit, page


def _histogram(counts: Iterable[int]) -> list[tuple[int, int]]:
    """Return each count from 0 to the highest, with how many players have it."""
    players = Counter(counts)
    return [(count, players[count]) for count in range(max(players, default=0) + 1)]


@page()
def fairness(visit: Visit) -> HttpResponse:
    config, histories = visit.tournament.config, pairing_histories(visit.tournament)
    played = [history for history in histories.values() if history.games or history.byes]
    sides = [_(side) for side in pairing.sides_at(config)]
    # Where a round is a game on each side, the seats mean nothing.
    has_seats = not sides and not (visit.tournament.ruleset and visit.tournament.ruleset.sides)
    has_short_pods = config.pod_sizes != (2,)
    charts = []
    if sides:
        title = _("Side imbalance")
        charts.append((title, _histogram(abs(history.bias) for history in played)))
    if any(logic.plans_games for round_ in visit.rounds if (logic := pairing.PAIRINGS.get(round_.logic))):
        charts.append((_("Repeated seats"), _histogram(history.repeated_seats for history in played)))
    elif has_seats:
        firsts = (sum(seat is not None and seat[0] == 1 for seat in history.seats) for history in played)
        charts.append((_("Times in seat 1"), _histogram(firsts)))
    if has_short_pods:
        charts.append((_("Short pods"), _histogram(history.short_pods for history in played)))
    charts += [
        (_("Byes"), _histogram(history.byes for history in played)),
        (_("Repeat opponents"), _histogram(history.repeats for history in played)),
    ]
    players = named(entered(visit.tournament), visit.search).order_by("search_name")
    shown = visit.page_of(players.defer("decklist", "extra"), 200)
    context = {
        "charts": charts,
        "sides": sides,
        "has_seats": has_seats,
        "has_short_pods": has_short_pods,
        "player_count": len(played),
        "page": shown,
        "lines": [(player, histories[player.uid]) for player in shown if player.uid in histories],
    }
    return visit.render("rounds/fairness.html", context)
