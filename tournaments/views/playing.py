"""A player's own page, and what they can do from it."""

from django.http import HttpResponse

from rulebook.messages import gettext_noop
from tournaments.commands import players, reports
from tournaments.credentials import new_token, reentry_code
from tournaments.errors import ConflictError, ForbiddenError
from tournaments.forms.checking import cleaned
from tournaments.forms.players import CodeForm
from tournaments.forms.results import ReportForm, other_result_form, posted_games
from tournaments.models import Player
from tournaments.queries import computed
from tournaments.queries.careers import appearances
from tournaments.queries.ranking import leaders, standing_of
from tournaments.views.phones import token_from
from tournaments.views.visits import Visit, action, page


@page()
def me(visit: Visit) -> HttpResponse:
    player, tournament = visit.player, visit.tournament
    if player is None:
        return visit.render("public/reenter.html", {"form": CodeForm()})
    standings = computed.standings(tournament)
    now = next(iter(appearances(tournament, player, visit.rounds[-1:])), None)
    context: dict[str, object] = {
        "player": player,
        "now": now,
        "standings": standings,
        "standing": standing_of(player, standings.value),
        "leaders": leaders(tournament, standings) if tournament.finished else [],
        "code": reentry_code(token_from(visit.request, tournament) or ""),
    }
    if now and now.table and now.table.choices:
        context |= {
            "report_key": new_token(),
            "other_form": other_result_form(now.table),
            "has_reported": any(report.author_id == player.pk for report in now.table.reports),
        }
    return visit.render("public/me.html", context)


def acting_player(visit: Visit) -> Player:
    if visit.player is None:
        raise ForbiddenError("not_a_player", gettext_noop("This phone is no longer connected to a player."))
    return visit.player


@action()
def report(visit: Visit) -> HttpResponse:
    player = acting_player(visit)
    posted = cleaned(ReportForm(visit.request.POST))
    table = reports.table_of(player, visit.tournament, posted["pod"], posted["seating"])
    if table is None:
        raise ConflictError(
            "table_changed", gettext_noop("Your table has changed. Look at it and report again.")
        )
    games = posted_games(table, visit.request.POST)
    reports.submit_report(
        player, visit.tournament, posted["pod"], posted["seating"], games, posted["key"], drop=posted["drop"]
    )
    return visit.go("me")


@action()
def drop(visit: Visit) -> HttpResponse:
    players.drop_self(acting_player(visit), visit.tournament)
    return visit.go("me")
