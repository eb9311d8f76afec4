"""Writing a table's games, and the result that follows from them."""

from collections.abc import Collection, Sequence
from typing import Any

from django.utils import timezone

from rulebook.phases import open_phase_at
from rulebook.rulesets import ruleset_for
from rulebook.snapshot import is_double_loss
from tournaments.core.editing import Edit
from tournaments.core.storing import game_rows, seat_result
from tournaments.models import Game, Pod, Report
from tournaments.results.queries.games import Games
from tournaments.results.queries.tables import Table


def write_result(
    edit: Edit,
    table: Table,
    games: Games,
    source: str,
    *,
    disputed: bool = False,
    intentional: bool = False,
    walkover: bool = False,
) -> None:
    """Replace a table's games, or in a team match those of some seats.

    The winner is derived from the games here and nowhere else.
    """
    players, whole = list(table.players), table.at_seat(0)
    seats = {table.team_seat, *(game.team_seat for game in games)} - {0}
    if seats:
        others = (game for game in whole.games if game.team_seat not in (0, *seats))
        games = sorted([*others, *games], key=lambda game: game.team_seat)
    result = ruleset_for(table.config).result(players, games)
    edit.remove(Game.objects.filter(pod=table.pod))
    edit.add(game_rows(table.pod, players, games))
    for seat in table.seats:
        edit.update(seat, **seat_result(seat.player.uid, result, games))
    state = {"source": source, "disputed": disputed, "reported_seats": [], "disputed_seats": []}
    edit.update(
        table.pod,
        **(_state_by_seat(table.pod, seats, source, disputed, bool(result)) if seats else state),
        intentional_draw=intentional,
        walkover=walkover,
        points=[],
        version=edit.fresh_version,
    )
    if open_phase_at(table.config, table.round.number, table.round.stage):  # Their next wait starts here.
        has_ended = result or is_double_loss(games)
        edit.update(table.pod, ended_at=(table.pod.ended_at or timezone.now()) if has_ended else None)


def _state_by_seat(
    pod: Pod, seats: Collection[int], source: str, disputed: bool, decided: bool
) -> dict[str, Any]:
    """Return a pod's columns once these seats change. A dispute holds up only an undecided match."""

    def updated(listed: list[int], applies: bool) -> list[int]:
        return sorted({*listed, *seats} if applies else set(listed).difference(seats))

    reported, in_dispute = (
        updated(pod.reported_seats, source == Pod.Source.PLAYERS),
        updated(pod.disputed_seats, disputed),
    )
    return {
        "source": (Pod.Source.PLAYERS if reported else Pod.Source.STAFF) if decided else "",
        "disputed": bool(in_dispute) and not decided,
        "reported_seats": reported,
        "disputed_seats": in_dispute,
    }


def put_back_in_play(edit: Edit, table: Table) -> None:
    write_result(edit, table, (), source="")
    close_reports(edit, table.reports)


def close_reports(edit: Edit, reports: Sequence[Report]) -> None:
    for report in reports:
        edit.update(report, state=Report.State.CLOSED)
