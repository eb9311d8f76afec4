"""Player lists: a paste, CSV or XLSX, as people save them."""

from interchange.player_lists.choosing import parse_choices
from interchange.player_lists.divisions import read_division
from interchange.player_lists.duplicates import Duplicate, find_duplicates, find_lookalikes
from interchange.player_lists.events import (
    details_asked,
    divisions_offered,
    event_from_list,
    is_player_list,
    list_as_event,
    may_be_list,
)
from interchange.player_lists.model import (
    COMMAS,
    CONTACT_ROLES,
    CONTACTS,
    ENCODINGS,
    OPTIONS,
    REPEATS,
    ROLES,
    SEPARATORS,
    Choices,
    Entry,
    PlayerList,
    Question,
    Role,
)
from interchange.player_lists.reader import read_player_list
from interchange.player_lists.teams import as_team

__all__ = [
    "COMMAS",
    "CONTACTS",
    "CONTACT_ROLES",
    "ENCODINGS",
    "OPTIONS",
    "REPEATS",
    "ROLES",
    "SEPARATORS",
    "Choices",
    "Duplicate",
    "Entry",
    "PlayerList",
    "Question",
    "Role",
    "as_team",
    "details_asked",
    "divisions_offered",
    "event_from_list",
    "find_duplicates",
    "find_lookalikes",
    "is_player_list",
    "list_as_event",
    "may_be_list",
    "parse_choices",
    "read_division",
    "read_player_list",
]
