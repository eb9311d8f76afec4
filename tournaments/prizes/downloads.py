"""The hand-out list as a spreadsheet."""

from collections.abc import Iterator, Sequence

from django.http import FileResponse

from interchange.spreadsheets import Cell, cells_as_csv
from scoring.prizes.table import ZERO
from tournaments.files.downloads import event_file
from tournaments.models import Tournament
from tournaments.prizes.amounts import Prize
from tournaments.prizes.queries.handouts import Winner, exact_awards, handout_list

# Programs read these, so they are never translated.
_HEADER = (
    *("division", "place", "shared down to", "name", "wins", "losses", "draws"),
    *("amount", "unit", "note", "handed amount", "handed unit", "handed note", "state", "final"),
)


def handouts_csv(tournament: Tournament) -> FileResponse:
    winners = handout_list(tournament, exact_awards(tournament)).winners
    data = cells_as_csv([_HEADER, *(list(_cells(tournament, winner)) for winner in winners)])
    return event_file(tournament, "-prizes.csv", data, "text/csv; charset=utf-8")


def _cells(tournament: Tournament, winner: Winner) -> Iterator[Cell]:
    # Places and records are numbers in columns of their own, since a spreadsheet reads 3-4 as a date.
    if award := winner.award:
        places, own = award.places, award.finisher
        yield from (award.division, places[0], places[-1] if len(places) > 1 else None)
        yield from (str(winner.player), own.wins, own.losses, own.draws)
    else:
        yield from (None, None, None, str(winner.player), None, None, None)
    yield from _prize_cells(winner.due)
    yield from _prize_cells(winner.given)
    yield "handed out" if winner.is_settled else "differs" if winner.given else "owed"
    yield "yes" if tournament.finished else "no"


def _prize_cells(prizes: Sequence[Prize]) -> Iterator[Cell]:
    yield sum((prize.amount for prize in prizes), ZERO)
    yield " + ".join(dict.fromkeys(prize.item or prize.unit.value for prize in prizes))
    yield " + ".join(prize.note for prize in prizes if prize.note)
