"""Single values, which each program spells in its own way."""

import re

from interchange.document import Node
from interchange.imported import Warnings
from interchange.log.roster import read_player_name
from interchange.log.values import read_name
from rulebook.limits import MAX_TABLE_NUMBER
from rulebook.messages import gettext_noop

MAX_SCORE = 1000
MAX_TOTAL = 100_000  # With `MAX_SCORE` in every round, an adjustment stays within what a log holds.

_DIGITS = re.compile(r"\s*-?[0-9]{1,15}(\.0*)?\s*")


def whole(node: Node, low: int, high: int) -> int | None:
    """A whole number, in quotes or not. Null and blank are no number."""
    if node.value in (None, ""):
        return None
    if type(node.value) is str and _DIGITS.fullmatch(node.value):
        node = node.holding(float(node.value))
    return node.integer(low, high)


def score(node: Node) -> int | None:
    return whole(node, -MAX_SCORE, MAX_SCORE)


def total(node: Node) -> int | None:
    return whole(node, -MAX_TOTAL, MAX_TOTAL)


def table_number(node: Node) -> int | None:
    number = whole(node, -MAX_TABLE_NUMBER, MAX_TABLE_NUMBER)
    return number if number and number > 0 else None


def truth(node: Node) -> bool:
    return bool(node.value) if node.value in (0, 1) else node.boolean()


def flag(parent: Node, key: str) -> bool:
    return truth(parent.optional(key, False))


def _as_text(parent: Node, key: str) -> Node:
    node = parent.optional(key, "")
    return node.holding(str(node.value)) if type(node.value) is int else node


def words(parent: Node, key: str) -> str:
    return read_name(_as_text(parent, key)).strip()


def player_name(player: Node, warnings: Warnings) -> str:
    return read_player_name(_as_text(player, "name"), warnings)


def player_id(node: Node) -> str:
    """The file's own name for a player, in which 7 and "7" are the same."""
    if type(node.value) is str and node.value:
        return read_name(node)
    if type(node.value) in (int, float):
        return str(node.integer(-(2**63), 2**63))
    raise node.unexpected(gettext_noop("a player's id"))
