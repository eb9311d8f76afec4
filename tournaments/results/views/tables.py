"""Entering and correcting results."""

from collections import Counter
from collections.abc import Sequence

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from rulebook.messages import RuleError, gettext_noop
from rulebook.seat_matches import by_seat
from tournaments.core.access import Right
from tournaments.core.errors import ConflictError
from tournaments.core.text import translated
from tournaments.judging.commands.penalty_record import told_as_struck
from tournaments.judging.queries import desk
from tournaments.models import Player
from tournaments.results.commands import results
from tournaments.results.forms.numbers import typed_query
from tournaments.results.forms.results import ClearingForm, ResultForm, RulingForm, SlipForm, posted_games
from tournaments.results.queries.games import Games, same_games
from tournaments.results.queries.tables import Table, table_at
from tournaments.rounds.queries.progress import is_in_play
from tournaments.rounds.views.round_actions import round_action
from tournaments.standings.views.new_winner import naming_new_winner
from tournaments.web.forms.validation import cleaned
from tournaments.web.visits import Visit, action, page


def find_table(visit: Visit, number: int, table_number: int) -> Table:
    return table_at(visit.tournament, number, table_number)


@page(Right.JUDGE)
def table_page(visit: Visit, number: int, table_number: int) -> HttpResponse:
    table = find_table(visit, number, table_number)
    is_current = is_in_play(visit.tournament, table.pod)
    records = desk.records_at(table)
    context = {
        "table": table,
        "round": table.round,
        "is_current": is_current,
        "staff_names": desk.staff_names(visit.tournament),
        "calls": desk.open_calls(table.round).filter(pod=table.pod) if is_current else [],
        "extensions": desk.extensions_of(table.pod),
        "records": records,
        "absences": [record.forfeit for record in records if record.is_absent],
        "changes": visit.tournament.changes.filter(round_number=number, table=table_number)
        .defer("rows")
        .order_by("-pk")[:20],
    }
    return visit.render("results/table.html", context)


@action(Right.JUDGE)
def enter_result(visit: Visit, number: int, table_number: int) -> HttpResponse | None:
    try:
        return _enter_posted(visit, number, table_number)
    except RuleError as error:
        # After a conflict, the page shows what the table has now.
        if isinstance(error, ConflictError) or not (typed := typed_query(visit.request.POST)):
            raise
        messages.error(visit.request, translated(error.message))
        return redirect(visit.url("table", number, table_number) + typed)


@naming_new_winner
def _enter_posted(visit: Visit, number: int, table_number: int) -> None:
    table, posted = find_table(visit, number, table_number), visit.request.POST
    _enter(visit, table, posted_games(table, posted), posted.get("result", ""), **cleaned(ResultForm(posted)))


@round_action(Right.JUDGE)
def enter_slip(visit: Visit, number: int) -> None:
    slip = cleaned(SlipForm(visit.request.POST))
    table = find_table(visit, number, slip["table"])
    games = table.parse(slip["result"])
    # Likelier a mistyped table than a correction.
    if _corrects(table, games):
        raise ConflictError(
            "already_entered",
            gettext_noop("Table %(table)s already has a result: %(result)s. Open the table to correct it."),
            table=slip["table"],
            result=table.seats_summary or table.full_summary,
        )
    _enter(visit, table, games, slip["result"], table.pod.version)


def _corrects(table: Table, games: Games) -> bool:
    """Return whether the games go against a result. A slip may add the seats that a team match lacks."""
    if by_seat(games) and table.has_team_result:
        return not same_games(games, table.games)
    if by_seat(games):
        seats = ((table.at_seat(game.team_seat), game) for game in games)
        return any(seat.source and not same_games(seat.games, [game]) for seat, game in seats)
    # The team's result may count seats that have none of their own, but no seat another way.
    if by_seat(table.games):
        return bool(_tally(table.games) - _tally(games))
    return bool(table.source) and not same_games(table.games, games)


def _tally(games: Games) -> Counter[frozenset[str]]:
    return Counter(frozenset(game.winners) for game in games)


def _enter(
    visit: Visit,
    table: Table,
    games: Games,
    typed: str,
    version: int | None,
    reason: str = "",
    seating: str = "",
) -> None:
    entered = results.enter_result(
        visit.account,
        visit.tournament,
        table.round.number,
        table.pod.table,
        games,
        version=version,
        reason=reason,
        seating=seating,
        intentional=table.means_intentional_draw(typed),
    )
    result = ". ".join(
        filter(None, [entered.describe(games) if by_seat(games) else "", entered.full_summary])
    )
    visit.say(_("Table %(table)s: %(result)s.") % {"table": table.pod.table, "result": result})
    warn_of_struck(
        visit, [p for uid, p in table.players.items() if uid in table.penalized - entered.penalized]
    )


def warn_of_struck(visit: Visit, players: Sequence[Player]) -> None:
    if players:
        messages.warning(visit.request, translated(told_as_struck(players)))


@action(Right.JUDGE)
def clear_result(visit: Visit, number: int, table_number: int) -> None:
    ruling = cleaned(ClearingForm(visit.request.POST))
    results.clear_result(visit.account, visit.tournament, number, table_number, **ruling)


@action(Right.JUDGE)
@naming_new_winner
def game_loss(visit: Visit, number: int, uid: str) -> None:
    ruling = cleaned(RulingForm(visit.request.POST))
    if "lift" in visit.request.POST:
        results.lift_game_loss(visit.account, visit.tournament, number, uid, ruling["reason"])
    else:
        results.give_game_loss(visit.account, visit.tournament, number, uid, **ruling)
