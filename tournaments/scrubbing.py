"""Taking one person out of a row's values, wherever that row is kept: its table, the history or a snapshot.

All three get the same treatment, so an entry of the history still fits the rows that it would put back.
"""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import Any

from django.db import models

from pairing.inputs import Entrant
from rulebook.names import fold
from tournaments import dumps

Values = Mapping[str, Any]

# Programs read these. A player may well be called "Win" or "Swiss".
_NOT_PROSE = {
    *("uid", "slug", "join_code", "time_zone", "settings", "logic", "key", "action", "rows"),
    *("games", "winning_seats", "points", "players", "author"),
}
# These speak of someone or something else, whose name only happens to be the same.
_NOT_THEIRS = {
    *("name", "label", "display_name", "search_name", "commander", "decklist", "details", "tags"),
    *("judge", "host", "location", "level", "text"),
}
_UID = re.compile(r"[0-9a-f-]{36}", re.IGNORECASE)
_LETTER = "[0-9A-Za-z\u00c0-\u0dff\u1e00-\u1fff]"  # Of the scripts that put spaces between words.


@cache
def prose_columns(model: str) -> Mapping[str, int | None]:
    """Each column that can mention a player, and its width. A new one is included unless listed above."""
    return {
        column.attname: column.max_length
        for column in dumps.model_named(model)._meta.concrete_fields
        if isinstance(column, models.CharField | models.TextField | models.JSONField)
        and not column.choices
        and column.name not in _NOT_PROSE | _NOT_THEIRS
    }


@dataclass
class Person:
    """All that has stood for one player: several entries after a merge, several names after a correction."""

    alias: str
    uids: set[str]
    names: set[str] = field(default_factory=set)
    other_names: Collection[str] = ()  # The rest of the roster, so that "Ann" leaves "Ann Lee" alone.
    rows: set[tuple[str, int]] = field(default_factory=set)  # Their entries, penalties and game records.

    def notice(self, model: str, pk: int, values: Values) -> None:
        """Learn from a row, or from the part of one that an entry of the history holds."""
        if (model, pk) in self.rows or self._owns(model, values):
            self.rows.add((model, pk))
            if model == "player":
                self.names |= {values[column] for column in ("name", "display_name") if column in values}

    def _owns(self, model: str, values: Values) -> bool:
        match model:
            case "player":
                return values.get("uid") in self.uids
            case "penalty":
                return ("player", values.get("player_id")) in self.rows
            case "gamerecord":
                return not self.uids.isdisjoint([values.get("author"), *values.get("players", {}).values()])
        return False

    def takes_whole(self, model: str, pk: int) -> bool:
        """A game record shows their cards and what they said, move by move."""
        return model == "gamerecord" and (model, pk) in self.rows

    def changes_to(self, model: str, pk: int, values: Values) -> dict[str, Any]:
        """The columns among `values` that have to change, with what they become."""
        new = {
            column: self._cleaned(column, values[column], width)
            for column, width in prose_columns(model).items()
            if values.get(column)
        }
        if (model, pk) in self.rows:
            new |= self._blanks[model]
        return {column: value for column, value in new.items() if values.get(column, value) != value}

    @cached_property
    def _blanks(self) -> Mapping[str, Values]:
        named = {"name": self.alias, "display_name": self.alias, "search_name": fold(self.alias), "label": ""}
        deck: Values = {"commander": "", "decklist": None, "details": {}}
        return {
            "player": {**named, **deck, "tags": [], "pinned_table": None, "extra": {}},
            "penalty": {"note": "", "extra": {}},
        }

    def _cleaned(self, column: str, value: Any, width: int | None) -> Any:
        if column == "inputs":
            return self._inputs(value)
        return self.unnamed(value)[:width] if width else self.unnamed(value)

    def _inputs(self, inputs: Values) -> Values:
        """Their tags are renamed for everyone who shares them, so that the round can still be verified."""
        at = Entrant._fields.index("tags")
        tags = sorted({tag for row in inputs["entrants"] if row[0] in self.uids for tag in row[at]})
        renamed = {tag: f"{fold(self.alias)}.{number}" for number, tag in enumerate(tags)}
        entrants = [
            [*row[:at], [renamed.get(tag, tag) for tag in row[at]], *row[at + 1 :]]
            for row in inputs["entrants"]
        ]
        imported = {key: self.unnamed(inputs[key]) for key in ("open_extra", "open_pods")}
        return {**inputs, **imported, "entrants": entrants}

    def unnamed(self, value: Any) -> Any:
        """Text, or any JSON, with the alias in place of each of their names."""
        if isinstance(value, str):
            return value if _UID.fullmatch(value) else self._pattern.sub(self._replacement, value)
        if isinstance(value, list):
            return list(map(self.unnamed, value))
        if isinstance(value, dict):
            return {key: part if key == "template" else self.unnamed(part) for key, part in value.items()}
        return value

    @cached_property
    def _spellings(self) -> list[tuple[str, bool]]:
        """Longest first, each with whether it is theirs. One that someone else goes by is not."""
        theirs = {spelling for name in self.names for spelling in (name, fold(name)) if spelling}
        folded = set(map(fold, theirs))
        others = {name for name in (*self.other_names, self.alias) if any(f in fold(name) for f in folded)}
        both = [(name, False) for name in others] + [(name, True) for name in theirs]
        return sorted(both, key=lambda spelling: (-len(spelling[0]), spelling[1]))

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        choices = "|".join(f"({re.escape(spelling)})" for spelling, _ in self._spellings)
        return re.compile(f"(?<!{_LETTER})(?:{choices})(?!{_LETTER})", re.IGNORECASE)

    def _replacement(self, match: re.Match[str]) -> str:
        _, is_theirs = self._spellings[(match.lastindex or 1) - 1]
        return self.alias if is_theirs else match[0]
