"""How teams and their seats are named."""

import re
from collections.abc import Collection, Iterable
from string import ascii_uppercase

from rulebook.limits import MAX_NAME_LENGTH
from rulebook.names import identity

_JOINING_WORDS = {"and", "y", "e"}


def seat_letter(seat: int) -> str:
    return ascii_uppercase[seat - 1]


def name_after(members: Iterable[str]) -> str:
    """The name of a team that has chosen none."""
    return " / ".join(members)[:MAX_NAME_LENGTH].strip()


def is_named_after(team: str, members: Collection[str]) -> bool:
    """Whether a team's name is nothing but its members' names, in any order and however they are joined."""
    if not members or team == name_after(members):
        return bool(members)
    rest = identity(team)
    for member in sorted(map(identity, members), key=len, reverse=True):
        if member not in rest:
            return False
        rest = rest.replace(member, " ", 1)
    return set(re.findall(r"\w+", rest)) <= _JOINING_WORDS
