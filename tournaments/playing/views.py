"""A player's own page, and what they can do from it."""

from dataclasses import replace
from functools import partial

from django.contrib import messages
from django.http import Http404, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from rulebook.messages import RuleError, gettext_noop
from scoring import Standings
from tournaments.achievements.queries import phone_claims
from tournaments.core.credentials import new_token, reentry_code
from tournaments.core.errors import ForbiddenError
from tournaments.core.text import translated
from tournaments.live.places import Place
from tournaments.models import Player, Report
from tournaments.playing.room import room_and_standings
from tournaments.registration.commands import players
from tournaments.registration.forms.players import CodeForm
from tournaments.results.commands import reports
from tournaments.results.forms.numbers import typed_query
from tournaments.results.forms.results import ReportForm, posted_games
from tournaments.results.queries.stray_reports import sighting_of, table_as_seen
from tournaments.standings.queries import computed
from tournaments.standings.queries.ranking import leaders, standing_of
from tournaments.web.forms.validation import cleaned
from tournaments.web.phone_cookie import token_from
from tournaments.web.visits import Visit, action, page

RANKED_PER_SECOND = 300  # Slow enough that standings are usually ready when a phone first asks.


@page()
def me(visit: Visit) -> HttpResponse:
    player = visit.player
    if "ended" in visit.request.GET:  # Where an open page goes when it loses its stream for good.
        if player is None:
            messages.warning(visit.request, _("This phone's link no longer works. Ask staff for a new one."))
        return visit.go("me")
    if player is None:
        return visit.render("playing/reenter.html", {"form": CodeForm()})
    tournament = visit.tournament
    room, standings = room_and_standings(tournament)
    visit.assume_rounds(room.rounds)
    first = leaders(tournament, standings) if tournament.finished else []
    own_division = tournament.config.division_of(player.division) if first else ""
    now, situation = room.appearance_of(player), room.situation_of(player)
    context: dict[str, object] = {
        **_standing(visit, player, standings, tournament.play_revision),
        "now": now,
        "place": Place.of(now),
        "strays": situation.strays,
        "news_round": situation.news_round,
        "call": situation.call,
        "claims": phone_claims(tournament, player, now.table if now else None, visit.member),
        "leaders": [each for each in first if each.row.division in (None, own_division)],
        "code": reentry_code(token_from(visit.request, tournament) or ""),
    }
    match = context["match"] = now.table.seen_by(visit.member) if now and now.table else None
    if match and match.takes_result:
        context |= {
            "report_key": new_token(),
            "may_report": match.team_seat or not match.seats_have_begun,
            "seen": sighting_of(match.at_seat(0)),
            "own_report": next((r for r in match.reports if r.author_id == player.pk), None),
        }
    return visit.render("playing/me.html", context)


@page()
def my_standing(visit: Visit) -> HttpResponse:
    """Render only the player's standing. A phone asks for it until it includes the revision `since`."""
    if visit.player is None:
        raise Http404
    standings, text = computed.standings(visit.tournament), visit.request.GET.get("since", "")[:18]
    since = int(text) if text.isdecimal() else 0
    standings = replace(standings, stale=standings.stale and standings.revision < since)
    return visit.render("playing/my_standing.html", _standing(visit, visit.player, standings, since))


def _standing(
    visit: Visit, player: Player, standings: computed.Computed[Standings], since: int
) -> dict[str, object]:
    return {
        "player": player,
        "standings": standings,
        "standing": standing_of(player, standings.value) if visit.may_see_standings else None,
        # Even with no standing yet: the stored standings may be from before round 1, or before they joined.
        "awaits_standing": visit.may_see_standings and bool(visit.rounds),
        "since": since,
        "ask_again": max(1, len(standings.value.rows if standings.value else ()) / RANKED_PER_SECOND),
    }


def acting_player(visit: Visit) -> Player:
    if visit.player is None:
        raise ForbiddenError("not_a_player", gettext_noop("This phone is no longer connected to a player."))
    return visit.player


@action()
def report(visit: Visit) -> HttpResponse:
    """Take a player's report. A phone that sends from its outbox asks for JSON, to know when to stop."""
    if visit.request.get_preferred_type(["text/html", "application/json"]) != "application/json":
        try:
            _submit(visit)
        except RuleError as error:
            messages.error(visit.request, translated(error.message))
            return redirect(visit.url("me") + typed_query(visit.request.POST))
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
    # A retry is acknowledged even where nothing may be written any more.
    if visit.tournament.frozen and (earlier := reports.sent_before(player, posted["key"], visit.member)):
        return earlier
    pod_uid, seating = posted.pop("pod"), posted.pop("seating")
    seen = table_as_seen(visit.tournament, player, posted.pop("seen"))
    games = () if posted["stance"] else partial(posted_games, data=visit.request.POST)
    return reports.submit_report(
        player, visit.tournament, pod_uid, seating, games, seen=seen, member=visit.member, **posted
    )


@action()
def drop(visit: Visit) -> HttpResponse:
    players.drop_self(acting_player(visit), visit.tournament, visit.member)
    return visit.go("me")
