"""The fields for a score or a place at each seat. They are read as the ruleset's `report_params`."""

from collections.abc import Mapping
from dataclasses import dataclass
from urllib.parse import urlencode

from rulebook.tallies import TIE_WINNER, number_field, numbers_of, places_in
from tournaments.results.queries.tables import Table

_MAX_TYPED = 12


@dataclass(frozen=True)
class SeatField:
    name: str
    seat: int
    player: str
    value: str
    optional: bool  # They have a match loss.
    won_tie: bool


def seat_fields(table: Table, query: Mapping[str, object]) -> list[SeatField]:
    """Return a field for each seat. They hold what the `query` says was typed for this table, if anything."""
    values = query if query.get("seating") == table.seating else _latest_values(table)
    return [
        SeatField(
            number_field(seat),
            seat,
            table.name_of(uid),
            str(values.get(number_field(seat), "")),
            uid in table.penalized,
            str(values.get(TIE_WINNER)) == str(seat),
        )
        for seat, uid in enumerate(table.players, 1)
    ]


def _latest_values(table: Table) -> Mapping[str, object]:
    game, tally = table.latest_game, table.tally
    if game is None or tally is None:
        return {}
    numbers = places_in(game) if tally.of_places else game.scores
    seats = {uid: seat for seat, uid in enumerate(table.players, 1)}
    values = {number_field(seats[uid]): number for uid, number in numbers.items() if uid in seats}
    if numbers_of(game) and len(game.winners) == 1 < len(tally.game(numbers).winners):
        values[TIE_WINNER] = seats[game.winners[0]]
    return values


def typed_query(posted: Mapping[str, object]) -> str:
    """Return the query that puts refused numbers back in their fields, or nothing if none were sent."""
    names = [name for name in posted if name.startswith(number_field(""))][:_MAX_TYPED]
    if not names or "result" in posted:
        return ""
    return "?" + urlencode(
        {name: str(posted.get(name, ""))[:_MAX_TYPED] for name in (*names, TIE_WINNER, "seating")}
    )
