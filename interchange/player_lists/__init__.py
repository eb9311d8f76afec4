"""Player lists: a paste, CSV or XLSX, as people save them."""

from interchange.player_lists.choosing import parse_choices
from interchange.player_lists.events import (
    details_asked,
    event_from_list,
    is_player_list,
    list_as_event,
    may_be_list,
)
from interchange.player_lists.model import (
    COMMAS,
    ENCODINGS,
    OPTIONS,
    ROLES,
    SEPARATORS,
    Choices,
    Entry,
    PlayerList,
    Role,
)
from interchange.player_lists.reader import Duplicate, find_duplicates, read_player_list

__all__ = [
    "COMMAS",
    "ENCODINGS",
    "OPTIONS",
    "ROLES",
    "SEPARATORS",
    "Choices",
    "Duplicate",
    "Entry",
    "PlayerList",
    "Role",
    "details_asked",
    "event_from_list",
    "find_duplicates",
    "is_player_list",
    "list_as_event",
    "may_be_list",
    "parse_choices",
    "read_player_list",
]
