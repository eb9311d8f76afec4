"""One typed line into a team's name and its members."""

import re
from typing import NamedTuple

from interchange.player_lists.names import has_open_comma, without_contacts
from rulebook.names import tidy

_MARKS = r"[\t|;/&+＆／、；·•]"
_COMMA = r"[,，](?!\s*(?:jr|sr|ii|iii|iv)\b)"
_DASH = r"\s[-–—=]\s"
_ANY_MARK = re.compile(f"{_MARKS}|{_COMMA}", re.IGNORECASE)
_NO_COMMA = re.compile(_MARKS)
_ANY_WORD = re.compile(rf"{_ANY_MARK.pattern}|{_DASH}|\s(?:and|y|und|et)\s", re.IGNORECASE)
_LEADING_AND = re.compile(r"^(?:and|y|und|et) ")
_COLON = re.compile(r"(?<!\d)[:：](?!//)|[:：](?![\d/])")  # Not that of a time or a link.
_BRACKETS = re.compile(r"(.+)[(\[]([^()\[\]]+)[)\]]")
_FREE_SEAT = re.compile(r"[?¿_–—-]+|tb[acd]\.?|n/?a", re.IGNORECASE)
_QUOTES = ('""', "“”", "''", "‘’", "«»", "**")


class TeamLine(NamedTuple):
    name: str  # Blank where the line gives none.
    members: tuple[str, ...] = ()  # A blank is a seat that is still free.


def unquoted(text: str) -> str:
    text = tidy(text)
    while len(text) > 2 and text[0] + text[-1] in _QUOTES and text[0] not in text.strip(text[0] + text[-1]):
        text = text[1:-1].strip()
    return text


def member_name(text: str) -> str:
    name = unquoted(without_contacts(text))
    return "" if _FREE_SEAT.fullmatch(name) else name


def _split(pattern: re.Pattern[str], text: str) -> list[str]:
    parts = (_LEADING_AND.sub("", tidy(part)) for part in pattern.split(text))
    return [part for part in map(without_contacts, parts) if part]


def split_members(text: str, size: int) -> tuple[str, ...]:
    """The names in a text, split in the way that gives `size` of them if there is one."""
    parts = _split(_ANY_MARK, text)
    last_names_first = _split(_NO_COMMA, text)
    if len(parts) == 2 * size == 2 * len(last_names_first) and all(map(has_open_comma, last_names_first)):
        parts = last_names_first
    elif len(parts) < size:  # Only then, since a word can be part of a name: Ortega y Gasset.
        parts = _split(_ANY_WORD, text)
    return tuple(map(member_name, parts))


def read_team_line(text: str, size: int) -> TeamLine:
    """The likeliest reading, which may have too few members or too many."""
    text = text.strip()
    *before, after = _COLON.split(text)
    if before and not after.strip():
        return TeamLine(unquoted(text))
    if before:
        return TeamLine(unquoted(":".join(before)), split_members(after, size))
    for name, members in _named_readings(text):
        if len(found := split_members(members, size)) == size and len(split_members(name, size)) != size:
            return TeamLine(unquoted(name), found)
    found = split_members(text, size)
    return TeamLine("", found) if len(found) > 1 else TeamLine(unquoted(without_contacts(text)))


def _named_readings(text: str) -> list[tuple[str, str]]:
    """Each way to take a part of the line for the team's name, with the rest."""
    readings = []
    if len(halves := re.split(_DASH, text)) == 2:
        readings += [(halves[0], halves[1]), (halves[1], halves[0])]
    if bracketed := _BRACKETS.fullmatch(text):
        outside, inside = bracketed.groups()
        readings.append((outside, inside))
        # An initial or a remark there belongs to the last member.
        if len(inside) > 2 and not inside.islower() and without_contacts(inside) and "(" not in outside:
            readings.append((inside, outside))
    return readings
