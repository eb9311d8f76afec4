"""Everything that the server keeps, as text to search."""

import json
import re
import zlib
from pathlib import Path

from django.conf import settings
from django.db import connection


def _text(value):
    if isinstance(value, bytes | memoryview):
        return zlib.decompress(value).decode()
    return json.dumps(value) if isinstance(value, dict | list) else str(value)


def stored_rows():
    """By table, with snapshots unpacked."""
    with connection.cursor() as cursor:
        tables = {}
        for table in connection.introspection.table_names(cursor):
            cursor.execute(f'SELECT * FROM "{table}"')
            tables[table] = " ".join(_text(value) for row in cursor.fetchall() for value in row)
    return tables


def places_holding(*words, files=True):
    """The tables, and the files of the data folder, the database's own among them, each with an excerpt."""
    kept = stored_rows()
    for path in Path(settings.PODIUM_DATA_DIR).rglob("*") if files else ():
        if path.is_file():
            kept[path.name] = path.read_bytes().decode(errors="replace")
    wanted = re.compile("|".join(map(re.escape, words)), re.IGNORECASE)
    return {
        place.removeprefix("tournaments_"): text[max(0, found.start() - 100) : found.end() + 50]
        for place, text in kept.items()
        if (found := wanted.search(text))
    }
