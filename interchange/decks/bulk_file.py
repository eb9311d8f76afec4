"""Streams the objects of one of Scryfall's bulk files: JSON Lines or one array, gzipped or not."""

import codecs
import gzip
import io
import zlib
from collections.abc import Collection, Iterator
from typing import IO, Any

import ijson

from rulebook.messages import RuleError, gettext_noop

_MB = 1024 * 1024
MAX_UNPACKED_BYTES = 600 * _MB
MAX_OBJECTS = 250_000
MAX_OBJECT_BYTES = _MB
_MAX_DEPTH = 20
_GZIP = b"\x1f\x8b"
_NESTING = {"start_map": 1, "start_array": 1, "end_map": -1, "end_array": -1}

Events = Iterator[tuple[str, Any]]


class _Metered(io.RawIOBase):
    """Refuses to read on once a file, or one object in it, has passed its limit."""

    def __init__(self, file: IO[bytes] | io.BufferedIOBase) -> None:
        self._file = file
        self.position = 0
        self.limit = MAX_UNPACKED_BYTES

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._file.read(len(buffer))
        self.position += len(data)
        if self.position > MAX_UNPACKED_BYTES:
            raise _too_large()
        if self.position > self.limit:
            raise not_cards()
        buffer[: len(data)] = data
        return len(data)


def not_cards() -> RuleError:
    return RuleError(
        "not_a_card_file",
        gettext_noop("This is not Scryfall's file of cards. Get “Oracle Cards” from its bulk data page."),
    )


def read_objects(binary_file: IO[bytes], fields: Collection[str]) -> Iterator[dict[str, Any]]:
    """Each object in the file, with only these of its fields."""
    count = 0
    try:
        source = _Metered(_unpacked(binary_file))
        source.limit = MAX_OBJECT_BYTES
        # `ijson.items` would be shorter, but its memory grows with the square of a file's nesting.
        events = ijson.basic_parse(source, multiple_values=True, use_float=True)
        for event, _ in events:
            if event == "start_map":
                count += 1
                if count > MAX_OBJECTS:
                    raise _too_large()
                yield _object(events, fields)
                source.limit = source.position + MAX_OBJECT_BYTES
            elif event not in _NESTING:
                raise not_cards()
    except (ijson.JSONError, UnicodeDecodeError) as error:
        raise (_damaged() if count else not_cards()) from error
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise _damaged() from error


def _unpacked(binary_file: IO[bytes]) -> io.BufferedIOBase:
    buffered = io.BufferedReader(_Metered(binary_file))
    file = gzip.GzipFile(fileobj=buffered) if buffered.peek(2).startswith(_GZIP) else buffered
    start = file.peek(len(codecs.BOM_UTF8))
    if not start:
        raise RuleError("empty_card_file", gettext_noop("The file is empty. Download it again."))
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        raise RuleError(
            "card_file_encoding",
            gettext_noop("The file was saved as UTF-16. Use it as Scryfall gives it, in UTF-8."),
        )
    if start.startswith(codecs.BOM_UTF8):
        file.read(len(codecs.BOM_UTF8))
    return file


def _object(events: Events, fields: Collection[str]) -> dict[str, Any]:
    """The object that has just begun."""
    builder = ijson.ObjectBuilder()
    builder.event("start_map", None)
    depth, wanted = 1, False
    for event, value in events:
        if event in _NESTING:
            depth += _NESTING[event]
            if depth == 0:
                break
            if depth > _MAX_DEPTH:
                raise not_cards()
        elif depth == 1 and event == "map_key":
            wanted = value in fields
        if wanted:
            builder.event(event, value)
    return dict(builder.value)


def _too_large() -> RuleError:
    return RuleError(
        "card_file_too_large",
        gettext_noop(
            "The file holds more than %(size)s MB or %(cards)s cards. "
            "Get “Oracle Cards”, which has each card once."
        ),
        size=MAX_UNPACKED_BYTES // _MB,
        cards=MAX_OBJECTS,
    )


def _damaged() -> RuleError:
    return RuleError("damaged_card_file", gettext_noop("The file is cut off or damaged. Download it again."))
