"""A player's own page, and what they can do from it."""

from dataclasses import replace
from functools import partial

from django.contrib import messages
from django.http import Http404, HttpResponse, JsonResponse
from django.utils.translation import gettext as _

from rulebook.messages import RuleError, gettext_noop
from scoring import Standings
from tournaments.commands import players, reports
from tournaments.credentials import new_token, reentry_code
from tournaments.errors import ForbiddenError
from tournaments.forms.checking import cleaned
from tournaments.forms.players import CodeForm
from tournaments.forms.results import ReportForm, posted_games
from tournaments.live.places import Place
from tournaments.live.readers import Position
from tournaments.models import Player, Report
from tournaments.queries import computed
from tournaments.queries.ranking import leaders, standing_of
from tournaments.queries.room import room_and_standings
from tournaments.queries.strays import sighting_of, table_as_seen
from tournaments.views.kept_pages import Gaps, kept_page
from tournaments.views.phones import token_from
from tournaments.views.visits import Visit, action, page
from tournaments.wording import translated

RANKED_PER_SECOND = 300  # Slow enough that standings are usually ready when a phone first asks.


@page()
def me(visit: Visit) -> HttpResponse:
    player = visit.player
    if "ended" in visit.request.GET:  # Where an open page goes when it loses its stream for good.
        if player is None:
            messages.warning(visit.request, _("This phone's link no longer works. Ask staff for a new one."))
        return visit.go("me")
    if player is None:
        return visit.render("public/reenter.html", {"form": CodeForm()})
    return kept_page(visit, partial(_draw, visit, player))


def _draw(visit: Visit, player: Player, gaps: Gaps) -> tuple[HttpResponse, bool]:
    tournament = visit.tournament
    room, standings = room_and_standings(tournament)
    visit.assume_rounds(room.rounds)
    now, situation = room.appearance_of(player), room.situation_of(player)
    context: dict[str, object] = {
        **_standing(visit, player, standings, tournament.play_revision),
        "gaps": gaps,
        "now": now,
        "place": Place.of(now),
        "position": Position(tournament.revision, room.last_change),
        "strays": situation.strays,
        "news_round": situation.news_round,
        "call": situation.call,
        "leaders": leaders(tournament, standings) if tournament.finished else [],
        "code": reentry_code(token_from(visit.request, tournament) or ""),
    }
    if now and now.table and now.table.choices:
        context |= {
            "report_key": gaps.add(new_token),
            "seen": sighting_of(now.table),
            "own_report": next((r for r in now.table.reports if r.author_id == player.pk), None),
        }
    # Reading stale standings is what replaces a lost job, so such a page is drawn each time.
    return visit.render("public/me.html", context), not standings.stale


@page()
def my_standing(visit: Visit) -> HttpResponse:
    """That part of the page alone, which a phone asks for until it counts what the phone has seen."""
    if visit.player is None:
        raise Http404
    standings, text = computed.standings(visit.tournament), visit.request.GET.get("since", "")[:18]
    since = int(text) if text.isdecimal() else 0
    standings = replace(standings, stale=standings.stale and standings.revision < since)
    return visit.render("public/my_standing.html", _standing(visit, visit.player, standings, since))


def _standing(
    visit: Visit, player: Player, standings: computed.Computed[Standings], since: int
) -> dict[str, object]:
    return {
        "player": player,
        "standings": standings,
        "standing": standing_of(player, standings.value) if visit.may_see_standings else None,
        "since": since,
        "ask_again": max(1, len(standings.value.rows if standings.value else ()) / RANKED_PER_SECOND),
    }


def acting_player(visit: Visit) -> Player:
    if visit.player is None:
        raise ForbiddenError("not_a_player", gettext_noop("This phone is no longer connected to a player."))
    return visit.player


@action()
def report(visit: Visit) -> HttpResponse:
    """A phone that sends from its outbox needs to know, as data, that it can stop trying."""
    if visit.request.get_preferred_type(["text/html", "application/json"]) != "application/json":
        _submit(visit)
        return visit.go("me")
    try:
        received = _submit(visit)
    except RuleError as error:
        if error.code == "frozen":  # It may be thawed, so the phone keeps the report and tries again.
            return JsonResponse({"later": translated(error.message)}, status=409)
        return JsonResponse({"refusal": translated(error.message)}, status=400)
    return JsonResponse({"received": received.key, "stray": received.get_cause_display()})


def _submit(visit: Visit) -> Report:
    player = acting_player(visit)
    posted = cleaned(ReportForm(visit.request.POST))
    if posted.pop("author") not in ("", player.uid):
        raise ForbiddenError("other_player", gettext_noop("This phone now belongs to another player."))
    # A retry is answered even where nothing may be written any more.
    if visit.tournament.frozen and (earlier := player.reports.filter(key=posted["key"]).first()):
        return earlier
    pod_uid, seating = posted.pop("pod"), posted.pop("seating")
    seen = table_as_seen(visit.tournament, player, posted.pop("seen"))
    games = () if posted["stance"] else partial(posted_games, data=visit.request.POST)
    return reports.submit_report(player, visit.tournament, pod_uid, seating, games, seen=seen, **posted)


@action()
def drop(visit: Visit) -> HttpResponse:
    players.drop_self(acting_player(visit), visit.tournament)
    return visit.go("me")
