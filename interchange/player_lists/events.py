"""A list in the place of an event's file: where one box or one command takes both."""

import re
from collections.abc import Sequence
from dataclasses import replace
from uuid import uuid4

from interchange.imported import Imported, Warnings
from interchange.player_lists.duplicates import find_duplicates
from interchange.player_lists.model import Choices
from interchange.player_lists.reader import ZIP_START, read_player_list
from interchange.source import Source
from rulebook.config import Config
from rulebook.messages import Message, RuleError, gettext_noop
from rulebook.params import Param
from rulebook.phases import has_more_than_swiss
from rulebook.presets import DEFAULT_PRESET, PRESETS
from rulebook.rulesets import RULESETS, team_size_of
from rulebook.snapshot import Player, TeamMember, Tournament

_EVENT_ENDINGS = (".json", ".cjson", ".mtgr")
_LIST_ENDINGS = (".csv", ".tsv", ".xlsx")
_EVENT_START = re.compile(rb'[\s\xef\xbb\xbf\xff\xfe]*(?:$|\{|\[\s*(?:[\[{"\]\d]|$))')
_RECORD_TAG = re.compile(rb'^\W*\[\w+\s+".*"\s*\]', re.MULTILINE)


def is_player_list(data: bytes, file_name: str = "") -> bool:
    """Nearly any text is a list, so this rules out what was meant as an event, damaged or not."""
    if data.startswith(ZIP_START):
        return True
    start = data[:4096].replace(b"\0", b"")
    meant_as_event = _EVENT_START.match(start) or _RECORD_TAG.search(start)
    return not (meant_as_event or file_name.lower().endswith(_EVENT_ENDINGS))


def details_asked(config: Config) -> Sequence[Param]:
    ruleset = RULESETS.get(config.ruleset)
    return ruleset.player_params if ruleset else ()


def divisions_offered(config: Config) -> tuple[str, ...]:
    """Those that a player can be in, youngest first. There are none in a format that cannot have them."""
    return () if has_more_than_swiss(config) else tuple(division.name for division in config.divisions)


def event_from_list(data: bytes, config: Config, choices: Choices | None = None) -> Imported:
    """An event before round 1. With no preview, an open question is a refusal and a duplicate a warning."""
    found = read_player_list(
        data,
        choices,
        details_asked(config),
        contact_details=False,
        team_size=team_size_of(config),
        divisions=divisions_offered(config),
    )
    entries = found.settled()
    players = tuple(
        Player(
            uid=str(uuid4()),
            name=entry.name,
            label=entry.label,
            commander=entry.commander,
            archetype=entry.archetype,
            decklist=entry.decklist,
            awarded_byes=entry.awarded_byes,
            tags=entry.tags,
            details=entry.details,
            division=entry.division,
            members=tuple(TeamMember(str(uuid4()), *seat) for seat in enumerate(entry.members, 1) if seat[1]),
        )
        for entry in entries
    )
    warnings = Warnings()
    for position, other in find_duplicates(entries).items():
        warnings.add(
            gettext_noop("%(name)s is in rows %(first)s and %(second)s. Both are kept."),
            name=other.name,
            first=other.row,
            second=entries[position - 1].row,
        )
    return Imported(Tournament(str(uuid4()), config, players), (*found.notes, *warnings.messages()))


def may_be_list(data: bytes, file_name: str) -> bool:
    return is_player_list(data, file_name) and not Source(data).is_json


def list_as_event(data: bytes, file_name: str, preset: str | None, choices: Choices) -> Imported:
    """Nearly any text reads as a list, so with no preview it takes a preset or a list's ending."""
    if preset:
        return event_from_list(data, PRESETS[preset].config, choices)
    if not file_name.lower().endswith(_LIST_ENDINGS):
        raise RuleError(
            "not_an_event",
            gettext_noop(
                "This is not an event in a format that Podium reads. "
                "If it is a list of players, name a preset for their event."
            ),
        )
    imported = event_from_list(data, DEFAULT_PRESET.config, choices)
    assumed = Message(
        gettext_noop(
            "This is a list of players and no preset was named, so the event is set up for %(game)s."
        ),
        {"game": Message(DEFAULT_PRESET.label)},
    )
    return replace(imported, warnings=(assumed, *imported.warnings))
