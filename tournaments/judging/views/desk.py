"""The judges' desk, and what a judge does from it."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.utils.translation import gettext as _

from tournaments.core.access import Right
from tournaments.core.lookups import current_round
from tournaments.core.search import pods_on_floor
from tournaments.core.text import listed
from tournaments.judging.commands import calls, penalties, tables
from tournaments.judging.forms import JudgeForm, PenaltyForm, SightingForm, TakeBackForm, TimeForm
from tournaments.judging.queries.desk import (
    by_extension,
    open_calls,
    staff_names,
    tables_to_check,
    unseated_players,
)
from tournaments.models import Penalty, Pod, Round
from tournaments.results.queries.tables import load_tables
from tournaments.rounds.views.round_actions import round_action
from tournaments.standings.views.new_winner import naming_new_winner
from tournaments.web.forms.validation import cleaned
from tournaments.web.visits import Visit, action, page

TABLES_PER_PAGE = 30
MOST_FOUND = 12


@page(Right.JUDGE)
def desk(visit: Visit) -> HttpResponse:
    tournament = visit.tournament
    round_ = visit.rounds[-1] if visit.rounds else None
    is_current = round_ is not None and not tournament.finished and not round_.unfilled
    context: dict[str, Any] = {"round": round_, "is_current": is_current}
    if visit.search:
        pods = pods_on_floor(round_, visit.search) if round_ else Pod.objects.none()
        unseated = unseated_players(tournament, round_, visit.search)
        context |= {
            "found": load_tables(tournament.config, pods[:MOST_FOUND]),
            "unseated": unseated[:MOST_FOUND],
            "found_more": bool(pods[MOST_FOUND : MOST_FOUND + 1] or unseated[MOST_FOUND : MOST_FOUND + 1]),
        }
    if round_ and is_current:
        context |= _round_context(visit, round_)
    return visit.render("judging/desk.html", context)


def _round_context(visit: Visit, round_: Round) -> dict[str, Any]:
    config, outstanding = visit.tournament.config, by_extension(round_)
    views = {
        "mine": outstanding.filter(judge=visit.account),
        "left": outstanding.filter(sighting=Pod.Sighting.LEFT),
    }
    view = visit.request.GET.get("show", "")
    shown = visit.page_of(views.get(view, outstanding), TABLES_PER_PAGE)
    return {
        "calls": open_calls(round_),
        "disputes": load_tables(config, outstanding.filter(disputed=True)),
        "view": view if view in views else "",
        "page": shown,
        "outstanding": load_tables(config, shown),
        "to_check": tables_to_check(round_),
        "staff_names": staff_names(visit.tournament),
    }


@action(Right.JUDGE)
def take_call(visit: Visit, call_id: int) -> HttpResponse:
    pod = calls.take_call(visit.account, visit.tournament, call_id).pod
    return visit.go("table", pod.round.number, pod.table)


@action(Right.JUDGE)
def release_call(visit: Visit, call_id: int) -> None:
    calls.release_call(visit.account, visit.tournament, call_id)


@action(Right.JUDGE)
def close_call(visit: Visit, call_id: int) -> HttpResponse | None:
    calls.close_call(visit.account, visit.tournament, call_id)
    visit.say(_("The call is closed."))
    return visit.go("desk") if "leave" in visit.request.POST else None


@round_action(Right.JUDGE)
def add_time(visit: Visit, number: int, table_number: int) -> None:
    posted = cleaned(TimeForm(visit.request.POST))
    pod = tables.add_time(visit.account, visit.tournament, number, table_number, **posted).pod
    visit.say(
        _("Table %(table)s has %(minutes)s min extra.") % {"table": pod.table, "minutes": pod.extra_minutes}
    )


@action(Right.JUDGE)
def take_back_time(visit: Visit, number: int, table_number: int, extension_id: int) -> None:
    tables.take_back_time(visit.account, visit.tournament, number, table_number, extension_id)


@action(Right.JUDGE)
def assign_judge(visit: Visit, number: int, table_number: int) -> None:
    posted = cleaned(JudgeForm(visit.request.POST))
    tables.assign_judge(visit.account, visit.tournament, number, table_number, **posted)


@action(Right.JUDGE)
def note_sighting(visit: Visit, number: int, table_number: int) -> None:
    posted = cleaned(SightingForm(visit.request.POST))
    tables.note_sighting(visit.account, visit.tournament, number, table_number, **posted)


@action(Right.JUDGE)
@naming_new_winner
def give_penalty(visit: Visit, uid: str) -> None:
    posted = cleaned(PenaltyForm(visit.request.POST))
    penalty = penalties.give_penalty(visit.account, visit.tournament, uid, **posted)
    visit.say(f"{(penalty.member or penalty.player).display_name}: {penalty.get_kind_display()}")
    if penalty.kind == Penalty.Kind.GAME_LOSS and not penalty.table:
        messages.info(visit.request, _("They are not playing now, so it applies to their next match."))
    if penalty.kind == Penalty.Kind.DISQUALIFICATION and penalty.table and not penalty.forfeit:
        text = _("Table %(table)s had finished, so its result stands. Correct it if it should not.")
        messages.warning(visit.request, text % {"table": penalty.table})


@round_action(Right.JUDGE)
def no_show(visit: Visit, number: int) -> None:
    uids = visit.request.POST.getlist("player")
    if given := penalties.record_no_show(visit.account, visit.tournament, number, uids):
        names = listed([penalty.player for penalty in given])
        visit.say(_("No-show, with a loss and a drop: %(names)s.") % {"names": names})


@action(Right.JUDGE)
@naming_new_winner
def take_back_penalties(visit: Visit) -> None:
    posted = cleaned(TakeBackForm(visit.tournament, visit.request.POST))
    penalties.take_back(visit.account, visit.tournament, [penalty.pk for penalty in posted["penalty"]])
    visit.say(_("Taken back."))
    round_ = current_round(visit.tournament)
    for penalty in posted["penalty"]:
        if penalty.forfeit and penalty.table and penalty.is_before(round_):
            text = _("Round %(number)s is over, so its loss stands. Take that back at table %(table)s.")
            messages.warning(visit.request, text % {"number": penalty.round_number, "table": penalty.table})
