"""The fields for a score or a place at each seat. They are read as the ruleset's `report_params`."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from urllib.parse import urlencode

from rulebook.tallies import TIE_WINNER, Tally, places_in
from tournaments.results.queries.tables import Table

_FIELD = re.compile(r"(number|place)_\d")
_MAX_TYPED = 12


@dataclass(frozen=True)
class SeatField:
    name: str
    seat: int
    player: str
    value: str
    optional: bool  # They have a match loss.
    won_tie: bool


def seat_fields(table: Table, tally: Tally, query: Mapping[str, object]) -> list[SeatField]:
    """Return a field for each seat. They hold what the `query` says was typed for the table as it is now."""
    version = str(table.pod.version)
    is_typed = query.get("seating") == table.seating and query.get("version", version) == version
    values = query if is_typed else _latest_values(table, tally)
    return [
        SeatField(
            tally.field(seat),
            seat,
            table.name_of(uid),
            str(values.get(tally.field(seat), "")),
            uid in table.penalized,
            str(values.get(TIE_WINNER)) == str(seat),
        )
        for seat, uid in enumerate(table.players, 1)
    ]


def _latest_values(table: Table, tally: Tally) -> Mapping[str, object]:
    if (game := table.latest_game) is None:
        return {}
    numbers = places_in(game) if tally.of_places else game.scores
    seats = {uid: seat for seat, uid in enumerate(table.players, 1)}
    values = {tally.field(seat): numbers[uid] for uid, seat in seats.items() if uid in numbers}
    if len(game.winners) == 1 < len(tally.game(numbers).winners):
        values[TIE_WINNER] = seats.get(game.winners[0], 0)
    return values


def typed_query(posted: Mapping[str, object]) -> str:
    """Return the query that puts refused numbers back in their fields, or nothing if none were sent."""
    names = list(filter(_FIELD.fullmatch, posted))
    if not names or "result" in posted:
        return ""
    kept = (name for name in (*names, TIE_WINNER, "seating", "version") if name in posted)
    return "?" + urlencode({name: str(posted[name])[:_MAX_TYPED] for name in kept})
