"""An event's files, for pages and the API alike. Each holds published rounds only."""

from io import BytesIO

from django.http import FileResponse
from django.utils.text import slugify

import interchange
from rulebook.messages import gettext_noop
from scoring import Standings
from tournaments.errors import MissingError
from tournaments.models import Tournament
from tournaments.queries.computed import exact_standings
from tournaments.snapshots import Loaded, load_snapshot

# By file ending: the table's format, and its media type.
TABLE_FILES = {
    "txt": ("plain", "text/plain; charset=utf-8"),
    "csv": ("csv", "text/csv; charset=utf-8"),
    "json": ("json", "application/json"),
    "xlsx": ("xlsx", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"),
}


def _download(tournament: Tournament, ending: str, data: bytes, content_type: str) -> FileResponse:
    name = slugify(tournament.name)[:60] or "event"
    return FileResponse(BytesIO(data), as_attachment=True, filename=name + ending, content_type=content_type)


def _standings(tournament: Tournament, loaded: Loaded, number: int | None) -> Standings:
    rounds = len(loaded.event.rounds)
    if number is not None and not 1 <= number <= rounds:
        raise MissingError("no_such_round", gettext_noop("Round %(number)s is not published."), number=number)
    return exact_standings(loaded, tournament, number or rounds)


def log(tournament: Tournament) -> FileResponse:
    data = interchange.write_log(load_snapshot(tournament.pk).event)
    return _download(tournament, ".json", data, "application/json")


def standings_table(
    tournament: Tournament, ending: str, number: int | None = None, fields: list[int] | None = None
) -> FileResponse:
    if ending not in TABLE_FILES:
        raise MissingError("no_such_format", gettext_noop("Standings come as txt, csv, json or xlsx."))
    table_format, content_type = TABLE_FILES[ending]
    loaded = load_snapshot(tournament.pk)
    standings = _standings(tournament, loaded, number)
    data = interchange.standings_table(loaded.event, standings, table_format, fields)
    return _download(tournament, f"-standings-{standings.as_of}.{ending}", data, content_type)


def pairings_text(tournament: Tournament, number: int) -> FileResponse:
    loaded = load_snapshot(tournament.pk)
    text = interchange.pairings_text(loaded.event, _standings(tournament, loaded, number), number)
    return _download(tournament, f"-round-{number}.txt", text.encode(), "text/plain; charset=utf-8")
