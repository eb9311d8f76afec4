"""A list of players that comes where an event's file is expected."""

from dataclasses import replace

from interchange.imported import Imported
from interchange.player_lists import Choices, event_from_list, is_player_list
from interchange.source import Source
from rulebook.messages import Message, RuleError, gettext_noop
from rulebook.presets import PRESETS

_LIST_ENDINGS = (".csv", ".tsv", ".xlsx")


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
    usual = next(iter(PRESETS.values()))
    imported = event_from_list(data, usual.config, choices)
    assumed = Message(
        gettext_noop(
            "This is a list of players and no preset was named, so the event is set up for %(game)s."
        ),
        {"game": Message(usual.label)},
    )
    return replace(imported, warnings=(assumed, *imported.warnings))
