"""Taking one person out of a row's values, wherever that row is stored: its table, the history or a snapshot.

All three get the same treatment, so an entry of the history still fits the rows that it would put back.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property, partial
from typing import Any

from django.db import models

from pairing.inputs import Entrant
from rulebook.names import fold
from scoring.prizes.table import MAX_TEXT_LENGTH
from tournaments.core import dumps
from tournaments.core.limits import length_of
from tournaments.models import Player
from tournaments.privacy.mentions import NameFinder

Values = Mapping[str, Any]

ENTRY_MODELS = ("player", "teammember")

# Programs read these. A player may well be called "Win" or "Swiss".
_NOT_PROSE = {
    *("uid", "slug", "join_code", "time_zone", "language", "settings", "logic", "key", "action", "rows"),
    *("games", "winning_seats", "points", "players", "author", "achievement_uid", "person_uid"),
    *("member_uid", "scores", "places", "accepted_list"),
}
# These speak of someone or something else, whose name only happens to be the same.
_NOT_THEIRS = {
    *("name", "label", "display_name", "search_name", "commander", "decklist", "details", "tags"),
    *("archetype", "judge", "host", "location", "level"),
}
_KEPT_AS_SENT = ("gamerecord", "text")  # A record goes whole, or stays as it is.
_UID = re.compile(r"[0-9a-f-]{36}", re.IGNORECASE)
_ADDITIONS = re.compile(r"( \(.*\))?( #\S+)?$")  # The label and the tag that a display name may have.
# Podium writes these from the roster. Any other column is free text.
_WRITTEN = {"actor", "saw", "said"}
_TYPED_PARAMS = {"infraction", "reason", "list", "announcement"}  # The free text within a message.


@cache
def prose_columns(model: str) -> Mapping[str, int | None]:
    """Return the width of each column that can mention a player. A new one counts unless listed above."""
    return {
        column.attname: column.max_length
        for column in dumps.model_named(model)._meta.concrete_fields
        if isinstance(column, models.CharField | models.TextField | models.JSONField)
        and not column.choices
        and column.name not in _NOT_PROSE | _NOT_THEIRS
        and (model, column.name) != _KEPT_AS_SENT
    }


@dataclass
class Person:
    """All that has stood for one player: several entries after a merge, several names after a correction."""

    uids: set[str]
    finder: NameFinder
    namesakes: set[str]  # The UIDs of others who have had one of their names.
    rows: set[tuple[str, int]] = field(default_factory=set)  # Their entries, penalties and game records.
    person_uid: str = ""  # What their entries link to from now on. Blank leaves the links alone.
    # Entries that were taken for theirs by mistake, by UID, each with the names of theirs that it has lost.
    mistaken: Mapping[str, set[str]] = field(default_factory=dict)
    # The teams that they have been in, by UID, each with every name that it has had.
    teams: Mapping[str, set[str]] = field(default_factory=dict)
    # For a whole team, each member's `person_uid`.
    member_links: dict[str, str] = field(default_factory=dict)
    _mistaken_rows: dict[tuple[str, int], set[str]] = field(default_factory=dict)
    _team_rows: set[int] = field(default_factory=set)
    _uids: dict[tuple[str, int], str] = field(default_factory=dict)

    @property
    def alias(self) -> str:
        return self.finder.alias

    def notice(self, model: str, pk: int, values: Values) -> None:
        """Note a row if it is the person's. `values` may be the part of it that the history holds."""
        if self._owns(model, values):
            self.rows.add((model, pk))
            self._uids[model, pk] = values.get("uid") or self._uids.get((model, pk), "")
        elif model in ENTRY_MODELS and values.get("uid") in self.mistaken:
            self._mistaken_rows[model, pk] = set(map(fold, self.mistaken[values["uid"]]))
        elif model == "player" and values.get("uid") in self.teams:
            self._team_rows.add(pk)

    @property
    def renamed_uids(self) -> set[str]:
        """Their own UIDs, and those of the teams that have been named after them."""
        return self.uids | {uid for uid, names in self.teams.items() if names & self.finder.teams.keys()}

    def _owns(self, model: str, values: Values) -> bool:
        match model:
            case "player" | "teammember":
                return values.get("uid") in self.uids
            case "penalty":
                is_members = values.get("member_uid") in self.uids
                return is_members or ("player", values.get("player_id")) in self.rows
            case "gamerecord":
                at_table = [values.get("author"), *values.get("players", {}).values()]
                return not (self.uids | self.teams.keys()).isdisjoint(at_table)
        return False

    def takes_whole(self, model: str, pk: int) -> bool:
        """Return whether the whole row must go, as a game record must: it shows their cards and words."""
        return model == "gamerecord" and (model, pk) in self.rows

    def changes_to(self, model: str, pk: int, values: Values) -> dict[str, Any]:
        """Return the columns among `values` that have to change, with their new values."""
        new = dict(self._blanks[model]) if (model, pk) in self.rows else {}
        if link := self.member_links.get(self._uids.get((model, pk), "")):
            new["person_uid"] = link
        if (model, pk) in self._mistaken_rows:
            new = self._without_names(self._mistaken_rows[model, pk], values)
        if model == "player" and pk in self._team_rows:
            new = self._team_names(values)
        for column, width in prose_columns(model).items():
            if values.get(column) and column not in new:
                cleaned = self._cleaned(column, values[column])
                new[column] = cleaned[:width] if width else cleaned
        return {column: value for column, value in new.items() if values.get(column, value) != value}

    def _without_names(self, folded_names: set[str], values: Values) -> dict[str, Any]:
        def is_theirs(text: str) -> bool:
            return not folded_names.isdisjoint([fold(text), _ADDITIONS.sub("", fold(text))])

        return {column: alias for column, alias in self._named.items() if is_theirs(values.get(column, ""))}

    def _team_names(self, values: Values) -> dict[str, Any]:
        """Return the names of a team of theirs, with the alias wherever those hold their own."""
        names = {
            column: (self.finder.teams.get(values[column]) or values[column])[: length_of(Player, column)]
            for column in ("name", "display_name")
            if column in values
        }
        return names | {"search_name": fold(names["display_name"])} if "display_name" in names else names

    @cached_property
    def _named(self) -> Values:
        return {"name": self.alias, "display_name": self.alias, "search_name": fold(self.alias)}

    @cached_property
    def _blanks(self) -> Mapping[str, Values]:
        link = {"person_uid": self.person_uid} if self.person_uid else {}
        deck: Values = {"archetype": "", "accepted_list": ""}
        return {
            "player": {
                **self._named,
                **link,
                "label": "",
                **deck,
                "commander": "",
                "decklist": None,
                "details": {},
                "tags": [],
                "pinned_table": None,
                "adjustment_reason": "",
                "extra": {},
            },
            "teammember": {**self._named, **link, **deck, "decklist": ""},
            "penalty": {"note": "", "extra": {}},
        }

    def _cleaned(self, column: str, value: Any) -> Any:
        if column == "inputs":
            return self._inputs(value)
        if column == "prize_table":
            return self._prize_table(value)
        if column in _WRITTEN:
            return self.finder.in_written(value)
        return self.finder.in_typed(value, column) if isinstance(value, str) else self._imported(value)

    def _prize_table(self, table: Values) -> Values:
        """Scrub the organizer's own words. The rest is read by programs."""

        def scrubbed(text: str) -> str:
            return self.finder.in_typed(text, "prizes")[:MAX_TEXT_LENGTH]

        lines = [line | {"note": scrubbed(line["note"])} for line in table["lines"]]
        return {**table, "item": scrubbed(table["item"]), "lines": lines}

    def _inputs(self, inputs: Values) -> Values:
        """Scrub a round's pairing inputs. A tag is renamed for all who share it, so the round verifies."""
        at = Entrant._fields.index("tags")
        tags = sorted({tag for row in inputs["entrants"] if row[0] in self.uids for tag in row[at]})
        renamed = {tag: f"{fold(self.alias)}.{number}" for number, tag in enumerate(tags)}
        entrants = [
            [*row[:at], [renamed.get(tag, tag) for tag in row[at]], *row[at + 1 :]]
            for row in inputs["entrants"]
        ]
        imported = {key: self._imported(inputs[key]) for key in ("open_extra", "open_pods")}
        return {**inputs, **imported, "entrants": entrants}

    def _imported(self, value: Any) -> Any:
        """Scrub another program's JSON, in which a string may be a name, free text or a UID."""
        if isinstance(value, list):
            return list(map(self._imported, value))
        if isinstance(value, dict):
            return {key: self._imported(part) for key, part in value.items()}
        if not isinstance(value, str) or _UID.fullmatch(value):
            return value
        return self.alias if self.finder.is_theirs_alone(value) else self.finder.in_typed(value, "extra")

    def in_message(
        self, message: Values, *, about_namesake: bool = False, about_staff: bool = False
    ) -> Values:
        """Put the alias into a stored `Message`'s values. A name of staff's counts as free text."""
        params = message["params"]
        written = partial(self.finder.in_written, about_namesake=about_namesake)
        typed = {"name"} if about_staff else _TYPED_PARAMS
        new: dict[str, Any] = {}
        for key, value in params.items():
            if isinstance(value, dict):
                new[key] = self.in_message(value, about_namesake=about_namesake, about_staff=about_staff)
            elif isinstance(value, str) and not _UID.fullmatch(value):
                new[key] = self.finder.in_typed(value, "message") if key in typed else written(value)
        # After a hand-over, the whole sentence is one more value, with the free text inside it.
        inner = next((key for key in new if key in typed and params[key]), None)
        if inner and "text" in params:
            new["text"] = new[inner].join(map(written, params["text"].split(params[inner])))
        return {**message, "params": params | new}
