"""A season's table as a spreadsheet."""

from collections.abc import Iterator, Sequence

from django.http import FileResponse
from django.utils.text import slugify

from interchange.spreadsheets import Cell, Struck, cells_as_csv, xlsx_bytes
from rulebook.messages import gettext_noop
from tournaments.core.attachments import attachment
from tournaments.core.errors import ConflictError, MissingError
from tournaments.core.loading import consistent_read
from tournaments.files.downloads import TABLE_FILES
from tournaments.models import FinalResults, Season
from tournaments.seasons.queries.events import counted_events
from tournaments.seasons.queries.table import Line, rows_of
from tournaments.seasons.tasks import queue_if_stale

ENDINGS = ("csv", "xlsx")
# Programs read these, so they are never translated. Points = the events' columns - left out + extra.
_HEADER = ("rank", "name", "points", "qualified", "events", "events won", "extra", "left out")
_BY_DIVISION = ("division", "division rank")


def table_file(season: Season, ending: str) -> FileResponse:
    """Return the table with every event's score, or refuse while it is behind the results."""
    if ending not in ENDINGS:
        template = gettext_noop("A season's table comes as one of: %(names)s.")
        raise MissingError("no_such_format", template, names=", ".join(ENDINGS))
    _require_current(season)
    with consistent_read():
        season = season.store.seasons.get(pk=season.pk)
        events = list(counted_events(season))[::-1]
        lines = list(map(Line.of, rows_of(season)))
    _require_current(season)
    # A recount that began and ended during the read leaves only this trace.
    if not Season.objects.filter(pk=season.pk, revision=season.revision).exists():
        raise _not_ready()
    rows = _rows(events, lines)
    data = cells_as_csv(rows) if ending == "csv" else xlsx_bytes("Season", rows)
    return attachment(data, f"{slugify(season.name)[:60] or 'season'}.{ending}", TABLE_FILES[ending][1])


def _require_current(season: Season) -> None:
    if queue_if_stale(season.store):
        raise _not_ready()


def _not_ready() -> ConflictError:
    return ConflictError(
        "not_ready",
        gettext_noop("The table is being updated, so its file is not ready. Try again in a moment."),
    )


def _rows(events: Sequence[FinalResults], lines: Sequence[Line]) -> Iterator[list[Cell]]:
    by_division = _BY_DIVISION if any(line.row.division for line in lines) else ()
    yield [*_HEADER, *by_division, *(f"{results.date} {results.tournament.name}" for results in events)]
    for line in lines:
        row = line.row
        cells: list[Cell] = [row.rank, line.person.name, row.total, "yes" if row.qualified else "no"]
        cells += [row.events, row.events_won, line.extra, line.left_out]
        if by_division:
            cells += [row.division, row.division_rank or None]
        for score in line.scores_in(events):
            cells.append(None if score is None else score.score if score.counted else Struck(score.score))
        yield cells
