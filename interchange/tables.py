"""The standings as a table, in the log's three export formats or as a spreadsheet."""

import json
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from interchange.spreadsheets import csv_bytes, xlsx_bytes
from interchange.standings_fields import (
    DIVISION,
    FIELDS,
    MEMBERS,
    OUT_AFTER,
    Field,
    Line,
    member_names,
    tiebreaker_field,
)
from interchange.text import aligned
from rulebook.messages import RuleError, gettext_noop
from rulebook.snapshot import Tournament
from scoring import Standings, player_stats
from scoring.chains import has_chosen_tiebreakers

Rows = Sequence[Sequence[Any]]


def standings_table(
    tournament: Tournament,
    standings: Standings,
    format: str,  # noqa: A002 - the log's word for it.
    fields: Sequence[int] | None = None,
    *,
    for_excel: bool = False,
) -> bytes:
    """`fields` are the log's column numbers, by default the event's. A scoring may append its own.

    `for_excel` starts a CSV with a byte order mark, which the log's own exports do not have.
    """
    if format not in _WRITERS:
        raise RuleError(
            "unknown_format",
            gettext_noop("There is no standings format “%(name)s”. Choose one of %(choices)s."),
            name=format,
            choices=", ".join(_WRITERS),
        )
    numbers = tournament.config.standings_export.fields if fields is None else fields
    columns = [*map(_field, numbers), *_tiebreaker_fields(tournament, standings)]
    columns += [OUT_AFTER] if any(row.out_after for row in standings.rows) else []
    columns += [DIVISION] if any(row.division for row in standings.rows) else []
    stats = player_stats(tournament, standings)
    rounds = tournament.rounds[: standings.as_of]
    members = {player.uid: member_names(player) for player in tournament.players if player.members}
    if members and fields is None:
        columns.append(MEMBERS)
    names = tournament.display_names
    lines = (
        Line(names[row.uid], row, stats[row.uid], rounds, members.get(row.uid, "")) for row in standings.rows
    )
    write = _excel_csv if for_excel and format == "csv" else _WRITERS[format]
    return write(columns, [[column.of(line) for column in columns] for line in lines])


def _tiebreaker_fields(tournament: Tournament, standings: Standings) -> list[Field]:
    """The log's own fields cover its own order for pods. A chosen order has all of its columns."""
    is_chosen = has_chosen_tiebreakers(tournament.config)
    columns = [column for column in standings.columns if column.exported or is_chosen]
    uses = Counter(column.label for column in columns)  # JSON cannot hold two with one header.
    return [tiebreaker_field(replace(c, label=c.key) if uses[c.label] > 1 else c) for c in columns]


def _field(number: int) -> Field:
    if number not in FIELDS:
        raise RuleError(
            "unknown_field",
            gettext_noop("There is no standings field %(number)s. Choose from 0 to %(last)s."),
            number=number,
            last=max(FIELDS),
        )
    return FIELDS[number]


def _as_text(columns: Sequence[Field], rows: Rows) -> list[list[str]]:
    """The header, then the rows."""
    cells = ([column.style.text(value) for column, value in zip(columns, row, strict=True)] for row in rows)
    return [[column.header for column in columns], *cells]


def _plain(columns: Sequence[Field], rows: Rows) -> bytes:
    return aligned(_as_text(columns, rows)).encode()


def _csv(columns: Sequence[Field], rows: Rows) -> bytes:
    return csv_bytes(_as_text(columns, rows))


def _excel_csv(columns: Sequence[Field], rows: Rows) -> bytes:
    return csv_bytes(_as_text(columns, rows), for_excel=True)


def _json(columns: Sequence[Field], rows: Rows) -> bytes:
    header, *cells = _as_text(columns, rows)
    objects = [dict(zip(header, row, strict=True)) for row in cells]
    return json.dumps(objects, indent=2, ensure_ascii=False).encode()


def _xlsx(columns: Sequence[Field], rows: Rows) -> bytes:
    formats = [column.style.number_format for column in columns]
    return xlsx_bytes("Standings", [[column.header for column in columns], *rows], formats)


_WRITERS: Mapping[str, Callable[[Sequence[Field], Rows], bytes]] = {
    "plain": _plain,
    "csv": _csv,
    "json": _json,
    "xlsx": _xlsx,
}
