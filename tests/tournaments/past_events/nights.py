"""Files of past nights, and a way to upload them."""

from dataclasses import replace
from uuid import uuid4

from interchange import FORMATS
from tests.events import event, play
from tournaments.models import Store
from tournaments.past_events.commands.uploading import Destination, add_past_events

FIRST = ("AB 2-0, CD 2-1", "AC 2-0, BD 2-1")
SECOND = ("AD 0-2, BC 2-1", "DB 2-0, AC 1-2")
RUNS = ("AB 6-0, CD 3-3", "AC 6-0, BD 0-6")


def night(*rounds, preset="mtg", **details):
    """`night("AB 2-0, CD 2-1", "AC 2-0, BD", date="2025-01-03")`: a round to each argument."""
    rounds = [tables.split(", ") for tables in rounds]
    names = sorted({name for tables in rounds for table in tables for name in table.split()[0]})
    played = event(preset, names, n_rounds=max(len(rounds), 1), top_cut=0)
    for tables in rounds:
        played = play(played, *tables)
    return replace(played, **{"uid": str(uuid4()), **details})


def written(played, format_name="log"):
    return FORMATS[format_name].export(played)


def upload(account, files, season="Spring", *, store=None, preset="match-points"):
    """`files` maps names to events or bytes. `season` is one, or a new one's name."""
    files = [(name, data if isinstance(data, bytes) else written(data)) for name, data in files.items()]
    destination = Destination(None, season, preset) if isinstance(season, str) else Destination(season.pk)
    return add_past_events(account, store or Store.objects.founded_by(account), files, destination)


def outcomes(report):
    return [file.code or file.outcome for file in report.files]


def notes(file):
    return " ".join(map(str, file.notes))
