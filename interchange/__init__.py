"""Bytes to snapshot and back: whole events in each format, standings tables and the pairings text."""

from interchange.files import write_atomically
from interchange.formats import FORMATS, read_event
from interchange.imported import Imported
from interchange.log.reader import read_log
from interchange.log.writer import write_log
from interchange.pairings import pairings_csv, pairings_text
from interchange.settings import with_setting
from interchange.standings_fields import STANDINGS_FIELDS, STANDINGS_FORMATS
from interchange.tables import standings_table

__all__ = [
    "FORMATS",
    "STANDINGS_FIELDS",
    "STANDINGS_FORMATS",
    "Imported",
    "pairings_csv",
    "pairings_text",
    "read_event",
    "read_log",
    "standings_table",
    "with_setting",
    "write_atomically",
    "write_log",
]
