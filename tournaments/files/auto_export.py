"""The files that `auto_export` keeps current, for stream overlays and other programs to read."""

from pathlib import Path

from django.conf import settings

import interchange
from rulebook import snapshot
from rulebook.limits import MAX_ROUNDS
from scoring import Standings


def export_folder(event_uid: str) -> Path:
    """Return the event's export folder. Only its UID names it, so nothing that a user types picks a path."""
    return Path(settings.PODIUM_DATA_DIR, "exports", event_uid.lower())


def write_exports(event: snapshot.Tournament, standings: Standings) -> None:
    folder = export_folder(event.uid)
    folder.mkdir(parents=True, exist_ok=True)
    table_format = interchange.STANDINGS_FORMATS[event.config.standings_export.format]
    suffix = "txt" if table_format == "plain" else table_format
    files = {f"standings.{suffix}": interchange.standings_table(event, standings, table_format)}
    if number := len(event.rounds):
        pairings = interchange.pairings_text(event, standings, number).encode()
        files |= {"pods.txt": pairings, f"round-{number}.txt": pairings}
    else:
        (folder / "pods.txt").unlink(missing_ok=True)
    for taken_back in (f"round-{later}.txt" for later in range(number + 1, MAX_ROUNDS + 1)):
        (folder / taken_back).unlink(missing_ok=True)
    for name, data in files.items():
        interchange.write_atomically(folder / name, data)
