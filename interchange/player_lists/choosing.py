"""Choices about a list, as they are typed in a command or a request."""

import re
from collections.abc import Iterable
from typing import Any

from interchange.player_lists.grid import shortened
from interchange.player_lists.model import EXAMPLES, OPTIONS, Choices, Role, example_of
from rulebook.messages import RuleError, gettext_noop

_COLUMN = f"[A-Z]{{1,2}}=(?:{'|'.join(Role)})"
COLUMNS_PATTERN = f"^{_COLUMN}(?:,{_COLUMN})*$"


def parse_columns(text: str) -> dict[str, Role]:
    """Text that matches `COLUMNS_PATTERN`."""
    return {letter: Role(role) for letter, role in (pair.split("=") for pair in text.split(","))}


def parse_statuses(text: str) -> tuple[str, ...]:
    return tuple(status.strip() for status in text.split(",") if status.strip())


def parse_choices(pairs: Iterable[str]) -> Choices:
    """Such as `commas=last_first`."""
    chosen: dict[str, Any] = {}
    for pair in pairs:
        name, _, value = pair.partition("=")
        if name == "sheet" or value in OPTIONS.get(name, ()):
            chosen[name] = value
        elif name == "first_row" and re.fullmatch("[1-9][0-9]{0,8}", value):
            chosen[name] = int(value)
        elif name == "columns" and re.fullmatch(COLUMNS_PATTERN, value):
            chosen[name] = parse_columns(value)
        elif name == "leave_out" and "=" in pair:
            chosen[name] = parse_statuses(value)
        else:
            raise RuleError(
                "invalid_choice",
                gettext_noop("“%(text)s” is not a choice about a list. Write %(examples)s."),
                text=shortened(pair),
                examples=", ".join(map(example_of, [name] if name in EXAMPLES else EXAMPLES)),
            )
    return Choices(**chosen)
