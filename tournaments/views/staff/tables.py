"""Entering and correcting results."""

from django.http import HttpResponse
from django.utils.translation import gettext as _

from rulebook.messages import gettext_noop
from tournaments.access import Right
from tournaments.commands import results
from tournaments.errors import ConflictError
from tournaments.forms.checking import cleaned
from tournaments.forms.results import RulingForm, SlipForm, posted_games
from tournaments.queries import floor
from tournaments.queries.games import Games, same_games
from tournaments.queries.lookups import find_pod, find_round
from tournaments.queries.tables import Table, load_table
from tournaments.views.visits import Visit, action, page


def find_table(visit: Visit, number: int, table_number: int) -> Table:
    return load_table(visit.tournament.config, find_pod(find_round(visit.tournament, number), table_number))


@page(Right.JUDGE)
def table_page(visit: Visit, number: int, table_number: int) -> HttpResponse:
    table = find_table(visit, number, table_number)
    is_current = table.round == visit.rounds[-1] and not visit.tournament.finished
    records = floor.records_at(table)
    context = {
        "table": table,
        "round": table.round,
        "is_current": is_current,
        "staff_names": floor.staff_names(visit.tournament),
        "calls": floor.open_calls(table.round).filter(pod=table.pod) if is_current else [],
        "extensions": floor.extensions_of(table.pod),
        "records": records,
        "absences": [record.forfeit for record in records if record.is_absent],
        "changes": visit.tournament.changes.filter(round_number=number, table=table_number)
        .defer("rows")
        .order_by("-pk")[:20],
    }
    return visit.render("staff/table.html", context)


@action(Right.JUDGE)
def enter_result(visit: Visit, number: int, table_number: int) -> None:
    table, posted = find_table(visit, number, table_number), visit.request.POST
    _enter(visit, table, posted_games(table, posted), posted.get("result", ""), **cleaned(RulingForm(posted)))


@action(Right.JUDGE)
def enter_slip(visit: Visit, number: int) -> None:
    slip = cleaned(SlipForm(visit.request.POST))
    table = find_table(visit, number, slip["table"])
    games = table.parse(slip["result"])
    # Likelier a mistyped table than a correction.
    if table.pod.source and not same_games(table.games, games):
        raise ConflictError(
            "already_entered",
            gettext_noop("Table %(table)s already has a result: %(result)s. Open the table to correct it."),
            table=slip["table"],
            result=table.summary,
        )
    _enter(visit, table, games, slip["result"], table.pod.version)


def _enter(
    visit: Visit, table: Table, games: Games, typed: str, version: int | None, reason: str = ""
) -> None:
    entered = results.enter_result(
        visit.account,
        visit.tournament,
        table.round.number,
        table.pod.table,
        games,
        version=version,
        reason=reason,
        intentional=table.means_intentional_draw(typed),
    )
    visit.say(_("Table %(table)s: %(result)s.") % {"table": table.pod.table, "result": entered.summary})


@action(Right.JUDGE)
def clear_result(visit: Visit, number: int, table_number: int) -> None:
    ruling = cleaned(RulingForm(visit.request.POST))
    results.clear_result(visit.account, visit.tournament, number, table_number, **ruling)


@action(Right.JUDGE)
def game_loss(visit: Visit, number: int, uid: str) -> None:
    command = results.lift_game_loss if "lift" in visit.request.POST else results.give_game_loss
    command(visit.account, visit.tournament, number, uid, cleaned(RulingForm(visit.request.POST))["reason"])
