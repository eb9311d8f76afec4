"""One game as text: its tags, its moves and its closing result. Moves are carried, never interpreted."""

import json
import re
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from interchange.document import quoted
from interchange.log.values import MAX_NAME
from rulebook.limits import MAX_FILE_BYTES, MAX_GAMES_IN_MATCH
from rulebook.messages import Message, RuleError, gettext_noop

VERSION = "0.3.0"
ROSTER = (
    *("Mtgr", "Event", "Site", "Date", "Round", "Player1", "Player2"),
    *("Result", "Format", "Match", "Game", "Perspective"),
)
UNKNOWN = "?"
FIRST_WON, SECOND_WON, DRAWN, UNFINISHED = RESULTS = ("1-0", "0-1", "1/2-1/2", "*")
STRING = r'"[^"\\\n]*+(?:\\.[^"\\\n]*+)*+"'

_MAX_TAGS = 200
_MAX_TAG_LINE = 10_000
_REQUIRED = ("Mtgr", "Player1", "Player2", "Result", "Match", "Game")
_ESCAPES = {'\\"': '"', "\\\\": "\\", "\\n": "\n"}
_ESCAPING = str.maketrans({plain: escape for escape, plain in _ESCAPES.items()})

# Files that were joined end to end have byte-order marks between their games.
_GAP = re.compile(r"[\s\ufeff]*+")
_OPENING = re.compile(r'^[ \t]*+\[[ \t]*+Mtgr[ \t]++"', re.MULTILINE)
_TAG = re.compile(rf"\[[ \t]*+(\w++)[ \t]++({STRING})[ \t]*+\][^\S\n]*+$", re.ASCII | re.MULTILINE)
# No move starts with a bracket, so one that comes before a result opens the next game.
_CLOSING = re.compile(r"^[^\S\n]*+(?:(1-0|0-1|1/2-1/2|\*)[^\S\n]*+(?:$|(?=\ufeff?\[))|\[)", re.MULTILINE)


@dataclass(frozen=True, slots=True)
class Recording:
    """One game, seen from one seat."""

    tags: Mapping[str, str]
    moves: str
    text: str  # All of it, as the file has it.
    line: int

    @property
    def players(self) -> tuple[str, str]:
        return self.tags["Player1"], self.tags["Player2"]

    @property
    def number(self) -> int:
        return int(self.tags["Game"])

    @property
    def winners(self) -> frozenset[str]:
        """Both players for a draw, and nobody for an unfinished game."""
        first, second = self.players
        named = {FIRST_WON: (first,), SECOND_WON: (second,), DRAWN: (first, second), UNFINISHED: ()}
        return frozenset(named[self.tags["Result"]])

    def known(self, tag: str) -> str:
        """Empty where the tag is missing, unknown or does not apply."""
        value = self.tags.get(tag, "")
        return "" if value in (UNKNOWN, "-") else value


def refusal(line: int, template: str, /, code: str = "invalid_file", **params: Any) -> RuleError:
    return RuleError(
        code, gettext_noop("line %(line)s: %(cause)s"), line=line, cause=Message(template, params)
    )


def looks_like_mtgr(data: bytes) -> bool:
    start = data[:4096]
    return bool(_OPENING.search(start.decode(json.detect_encoding(start), "replace")))


def decoded(data: bytes, limit: int = MAX_FILE_BYTES) -> str:
    if len(data) > limit:
        raise RuleError(
            "over_limit",
            gettext_noop("The file is larger than the limit of %(limit)s MiB."),
            limit=limit // 2**20,
        )
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        raise RuleError(
            "invalid_file",
            gettext_noop("byte %(offset)s: this is not UTF-8 text. Save the .mtgr file in UTF-8."),
            offset=error.start + 1,
        ) from None


def recordings(text: str) -> Iterator[Recording]:
    """At least one. They come as they are read, so that a caller can refuse a file early."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    cursor = _Cursor(text)
    if "\0" in text:
        cursor.move_to(text.index("\0"))
        raise refusal(cursor.line, gettext_noop("this is not text. Choose an .mtgr game record."))
    cursor.skip_gap()
    if cursor.at_end:
        raise RuleError("invalid_file", gettext_noop("The file is empty."))
    while not cursor.at_end:
        yield _recording(cursor)
        cursor.skip_gap()


def string(value: str) -> str:
    return f'"{value.translate(_ESCAPING)}"'


def unescaped(token: str) -> str:
    """What a quoted string says, as names are compared. Escapes that the format lacks stay as they are."""
    value = token[1:-1]
    if "\\" in value:
        value = re.sub(r"\\.", lambda escape: _ESCAPES.get(escape[0], escape[0]), value)
    return unicodedata.normalize("NFC", value).strip()


def game_text(tags: Mapping[str, str], moves: str) -> str:
    names = (*ROSTER, *sorted(tags.keys() - ROSTER))
    header = "".join(f"[{name} {string(tags[name])}]\n" for name in names)
    return f"{header}\n{moves}\n{tags['Result']}\n"


class _Cursor:
    def __init__(self, text: str) -> None:
        self.text = text
        self.position = 0
        self.line = 1

    @property
    def at_end(self) -> bool:
        return self.position == len(self.text)

    @property
    def ahead(self) -> str:
        return quoted(self.text[self.position : self.position + 100].partition("\n")[0])

    def move_to(self, position: int) -> None:
        self.line += self.text.count("\n", self.position, position)
        self.position = position

    def skip_gap(self) -> None:
        if gap := _GAP.match(self.text, self.position):
            self.move_to(gap.end())


def _recording(cursor: _Cursor) -> Recording:
    text, start, line = cursor.text, cursor.position, cursor.line
    tags, tags_end = _tags(cursor)
    _check_tags(tags, line)
    closing = _CLOSING.search(text, tags_end)
    if closing is None or not closing[1]:
        raise refusal(
            line, gettext_noop("this game does not end with its result. The file may have been cut short.")
        )
    cursor.move_to(closing.end())
    if closing[1] != tags["Result"]:
        raise refusal(
            cursor.line,
            gettext_noop("the game ends with %(closing)s, but its Result tag says %(tag)s. Correct one."),
            closing=closing[1],
            tag=tags["Result"],
        )
    return Recording(tags, text[tags_end : closing.start()].strip(), f"{text[start : closing.end()]}\n", line)


def _tags(cursor: _Cursor) -> tuple[dict[str, str], int]:
    """The tags at the cursor, and where they end."""
    tags: dict[str, str] = {}
    end = cursor.position
    while not tags or cursor.text.startswith("[", cursor.position):
        tag = _TAG.match(cursor.text, cursor.position, cursor.position + _MAX_TAG_LINE)
        if tag is None:
            raise refusal(
                cursor.line,
                gettext_noop('expected an .mtgr tag such as [Mtgr "0.3.0"], but found %(text)s.'),
                text=cursor.ahead,
            )
        name, token = tag.groups()
        if name in tags:
            raise refusal(cursor.line, gettext_noop("this game has the tag %(tag)s twice."), tag=quoted(name))
        if len(tags) == _MAX_TAGS:
            raise refusal(
                cursor.line, gettext_noop("a game has at most %(limit)s tags."), "over_limit", limit=_MAX_TAGS
            )
        if "\\" in token and not _ESCAPES.keys() >= set(re.findall(r"\\.", token)):
            raise refusal(cursor.line, gettext_noop("a backslash inside quotes has to be written twice."))
        tags[name] = unescaped(token)
        cursor.position = end = tag.end()
        cursor.skip_gap()
    return tags, end


def _check_tags(tags: Mapping[str, str], line: int) -> None:
    def check(holds: object, tag: str, expected: str, **params: Any) -> None:
        if not holds:
            raise refusal(
                line,
                gettext_noop("this game's %(tag)s tag should be %(expected)s, but is %(value)s."),
                tag=tag,
                expected=Message(expected, params),
                value=quoted(tags[tag]),
            )

    for tag in _REQUIRED:
        if tag not in tags:
            raise refusal(line, gettext_noop("this game has no %(tag)s tag."), tag=tag)
    for tag in ("Player1", "Player2"):
        check(
            0 < len(tags[tag]) <= MAX_NAME,
            tag,
            gettext_noop("a name of up to %(limit)s characters"),
            limit=MAX_NAME,
        )
    players = tags["Player1"], tags["Player2"]
    check(players[0] != players[1], "Player2", gettext_noop("a different name from Player1"))
    check(tags.get("Perspective", players[0]) in players, "Perspective", gettext_noop("one of its players"))
    check(tags["Result"] in RESULTS, "Result", gettext_noop("one of %(choices)s"), choices=", ".join(RESULTS))
    check(
        re.fullmatch("[0-9]{1,3}", tags["Game"]) and 1 <= int(tags["Game"]) <= MAX_GAMES_IN_MATCH,
        "Game",
        gettext_noop("a whole number from %(low)s to %(high)s"),
        low=1,
        high=MAX_GAMES_IN_MATCH,
    )
