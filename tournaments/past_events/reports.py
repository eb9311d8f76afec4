"""What became of each file in an upload of past events."""

import datetime
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, Self

from rulebook.messages import Message
from tournaments.files.dates import DateSource


class Outcome(StrEnum):
    REFUSED = "refused"
    UNFINISHED = "unfinished"  # It is in the season, and counts once staff have finished it.
    ADDED = "added"
    UPDATED = "updated"
    ALREADY_HERE = "already_here"


@dataclass
class FileReport:
    file_name: str
    outcome: Outcome = Outcome.ADDED
    code: str = ""  # Of a refusal, or of what keeps the event from being finished.
    event_id: int | None = None
    event_name: str = ""
    date: datetime.date | None = None
    date_source: DateSource = DateSource.NONE
    notes: list[Message] = field(default_factory=list)  # What the organizer has to know or do.
    warnings: list[Message] = field(default_factory=list)  # From reading the file.

    @property
    def counts(self) -> bool:
        return self.outcome not in (Outcome.REFUSED, Outcome.UNFINISHED)

    def to_json(self) -> dict[str, Any]:
        return vars(self) | {
            "date": self.date and self.date.isoformat(),
            "notes": [note.to_json() for note in self.notes],
            "warnings": [warning.to_json() for warning in self.warnings],
        }

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        read = {
            "outcome": Outcome(data["outcome"]),
            "date": data["date"] and datetime.date.fromisoformat(data["date"]),
            "date_source": DateSource(data["date_source"]),
            "notes": list(map(Message.from_json, data["notes"])),
            "warnings": list(map(Message.from_json, data["warnings"])),
        }
        return cls(**{**data, **read})


@dataclass
class UploadReport:
    files: list[FileReport]
    season_id: int | None  # None if it was to be new, and no file went in.
    kept_rules: bool = False  # A season had the new name already, and other rules than the preset's.

    def to_json(self) -> dict[str, Any]:
        return vars(self) | {"files": [file.to_json() for file in self.files]}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        return cls(list(map(FileReport.from_json, data["files"])), data["season_id"], data["kept_rules"])
