"""An event's Achievements page, and what staff do from it and from the desk."""

from django.contrib import messages
from django.db.models import F
from django.http import HttpResponse
from django.utils.translation import gettext as _

from tournaments.achievements.commands import ruling
from tournaments.achievements.forms import GiveForm
from tournaments.achievements.queries import WAITING, claims_in, earners, lines_of
from tournaments.core.access import Right
from tournaments.core.search import named
from tournaments.core.text import listed
from tournaments.models import Player
from tournaments.teams.queries.lineups import lineups
from tournaments.web.forms.validation import cleaned
from tournaments.web.visits import Visit, action, page

CLAIMS_PER_PAGE = 50
MOST_PLAYERS_TO_TICK = 100


@page(Right.JUDGE)
def achievements(visit: Visit) -> HttpResponse:
    tournament, on_list = visit.tournament, visit.achievements
    players = named(tournament.players.exclude(status__in=Player.WAITING), visit.search)
    claims = claims_in(tournament).filter(player__in=players)
    if not visit.search:  # Those that wait have their own list.
        claims = claims.exclude(WAITING, achievement_uid__in=list(on_list))
    in_order = claims.order_by(F("round_number").desc(nulls_first=True), "player__search_name", "pk")
    shown = visit.page_of(in_order, CLAIMS_PER_PAGE)
    to_tick = list(players.order_by("search_name").values("uid", "display_name")[: MOST_PLAYERS_TO_TICK + 1])
    teams = lineups(tournament)
    context = {
        "achievements": list(on_list.values()),
        "page": shown,
        "lines": lines_of(shown, on_list),
        "players": [
            {**each, "members": teams.get(each["uid"], ())} for each in to_tick[:MOST_PLAYERS_TO_TICK]
        ],
        "has_more_players": len(to_tick) > MOST_PLAYERS_TO_TICK,
        "times": GiveForm.base_fields["times"],
    }
    return visit.render("achievements/achievements.html", context)


@action(Right.JUDGE)
def give(visit: Visit) -> None:
    posted, uids = cleaned(GiveForm(visit.request.POST)), visit.request.POST.getlist("player")
    given = ruling.give_achievement(visit.account, visit.tournament, player_uids=uids, **posted)
    players = earners(given)
    if players:
        text = _("Gave “%(achievement)s” to %(name)s.")
        visit.say(text % {"achievement": given[0].name, "name": listed(players)})
    if len(players) < len(set(uids)):
        text = _("Those who had it already got no more. If they earned it again, raise “Times”.")
        messages.info(visit.request, text)


@action(Right.JUDGE)
def confirm(visit: Visit) -> None:
    ruling.confirm_claims(visit.account, visit.tournament, _chosen_claims(visit))


@action(Right.JUDGE)
def reject(visit: Visit) -> None:
    ruling.reject_claims(visit.account, visit.tournament, _chosen_claims(visit))


def _chosen_claims(visit: Visit) -> list[int]:
    return [int(text) for text in visit.request.POST.getlist("claim") if text.isdecimal() and len(text) < 19]
