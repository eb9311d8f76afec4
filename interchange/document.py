"""JSON from other programs: parsed within the limits, then read by nodes that know their place."""

import json
import math
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from typing import Any, TypeVar

from rulebook.limits import MAX_FILE_BYTES, MAX_NESTING
from rulebook.messages import Message, RuleError, gettext_noop
from rulebook.params import Kind, Param

T = TypeVar("T")

INT32_MAX = 2**31 - 1
# A log of the largest size has about three million. As many bytes of `[],` would take gigabytes to parse.
MAX_VALUES = 5_000_000

# PostgreSQL stores no NUL, and half of a surrogate pair has no UTF-8 form.
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")
_QUOTED_LENGTH = 40


class Node:
    """One value of a document. Reading a key takes it out, so what is left is what no reader knew."""

    __slots__ = ("_key", "_parent", "value")

    def __init__(self, value: Any, parent: "Node | None" = None, key: str | int = "") -> None:
        self.value = value
        self._parent = parent
        self._key = key

    @property
    def place(self) -> str:
        """Such as `rounds[2].pods[5].result`; empty for the whole document."""
        if self._parent is None:
            return ""
        above = self._parent.place
        if isinstance(self._key, int):
            return f"{above}[{self._key}]"
        if self._key.isidentifier() and len(self._key) <= _QUOTED_LENGTH:
            return f"{above}.{self._key}".lstrip(".")
        return f"{above}[{quoted(self._key)}]"

    def refusal(self, template: str, /, code: str = "invalid_file", **params: Any) -> RuleError:
        return RuleError(
            code,
            gettext_noop("%(place)s: %(cause)s"),
            place=self.place or Message(gettext_noop("top level")),
            cause=Message(template, params),
        )

    def unexpected(self, expected: str, /, **params: Any) -> RuleError:
        return self.refusal(
            gettext_noop("expected %(expected)s, but found %(value)s."),
            expected=Message(expected, params),
            value=quoted(self.value),
        )

    def rest(self) -> dict[str, Any]:
        """The keys that have not been taken yet, with their values."""
        if type(self.value) is not dict:
            raise self.unexpected(gettext_noop("an object"))
        return self.value

    def take(self, key: str) -> "Node":
        keys = self.rest()
        if key not in keys:
            raise Node(None, self, key).refusal(gettext_noop("this required key is missing."))
        return Node(keys.pop(key), self, key)

    def optional(self, key: str, default: Any = None) -> "Node":
        """Like `take`, with `default` in place of a key that is absent or null."""
        value = self.rest().pop(key, None)
        return Node(default if value is None else value, self, key)

    def holding(self, value: Any) -> "Node":
        """Another value, to be read as if it stood in this place."""
        return Node(value, self._parent, self._key)

    def unless_null(self, read: Callable[["Node"], T]) -> T | None:
        return None if self.value is None else read(self)

    def entries(self, limit: int | None = None) -> Iterator["Node"]:
        return (Node(value, self, index) for index, value in enumerate(self.values(limit)))

    def values(self, limit: int | None = None) -> list[Any]:
        if type(self.value) is not list:
            raise self.unexpected(gettext_noop("a list"))
        self._check_length(
            limit, gettext_noop("this list has %(count)s entries, and the limit is %(limit)s.")
        )
        return self.value

    def text(self, limit: int | None = None) -> str:
        if type(self.value) is not str:
            raise self.unexpected(gettext_noop("text in quotes"))
        self._check_length(
            limit, gettext_noop("this text has %(count)s characters, and the limit is %(limit)s.")
        )
        return self.value

    def boolean(self) -> bool:
        if type(self.value) is not bool:
            raise self.unexpected(gettext_noop("true or false"))
        return self.value

    def integer(self, low: int = 0, high: int = INT32_MAX) -> int:
        if not (self._is_whole() and low <= self.value <= high):
            raise self.unexpected(gettext_noop("a whole number from %(low)s to %(high)s"), low=low, high=high)
        return int(self.value)

    def one_of(self, numbers: Collection[int]) -> int:
        if not (self._is_whole() and self.value in numbers):
            raise self.unexpected(gettext_noop("one of %(choices)s"), choices=", ".join(map(str, numbers)))
        return int(self.value)

    def param(self, param: Param) -> Any:
        try:
            return param.clean(self._as_integers() if param.kind is Kind.INTEGER else self.value)
        except RuleError as error:
            raise self.refusal(error.message.template, error.code, **error.message.params) from None

    def params(self, declared: Iterable[Param]) -> dict[str, Any]:
        """This object, with the declared parameters among its keys checked."""
        values = self.rest()
        return values | {
            param.name: Node(values[param.name], self, param.name).param(param)
            for param in declared
            if param.name in values
        }

    def _check_length(self, limit: int | None, template: str) -> None:
        if limit is not None and len(self.value) > limit:
            raise self.refusal(template, "over_limit", count=len(self.value), limit=limit)

    def _as_integers(self) -> Any:
        """The value with any whole number, alone or in a list, as an integer."""
        if type(self.value) is list:
            return [entry._as_integers() for entry in self.entries()]
        return int(self.value) if self._is_whole() else self.value

    def _is_whole(self) -> bool:
        # JSON has one kind of number, so 4.0 is 4.
        return type(self.value) is int or (type(self.value) is float and self.value.is_integer())


def quoted(value: Any) -> str:
    """A value as a message shows it: short, and on one line."""
    if isinstance(value, dict | list) and value:
        return "{…}" if isinstance(value, dict) else "[…]"
    text = json.dumps(value[:_QUOTED_LENGTH] if isinstance(value, str) else value)
    return text if len(text) <= _QUOTED_LENGTH else f"{text[:_QUOTED_LENGTH]}…"


def check_size(data: bytes) -> None:
    if len(data) > MAX_FILE_BYTES:
        raise RuleError(
            "over_limit",
            gettext_noop("The file is larger than the limit of %(limit)s MiB."),
            limit=MAX_FILE_BYTES // 2**20,
        )


def parse(data: bytes) -> Node:
    """The document, once it is known to hold nothing that a database would refuse."""
    check_size(data)
    if sum(map(data.count, (b",", b"[", b"{"))) > MAX_VALUES:
        raise RuleError(
            "over_limit",
            gettext_noop("The file holds more than the limit of %(limit)s values."),
            limit=MAX_VALUES,
        )
    root = Node(_decode(data))
    _check_storable(root, depth=1)
    return root


def _decode(data: bytes) -> Any:
    if not data.strip():
        raise RuleError("not_json", gettext_noop("The file is empty."))
    try:
        return json.loads(data, object_pairs_hook=_object)
    except json.JSONDecodeError as error:
        raise RuleError(
            "not_json",
            gettext_noop("line %(line)s, column %(column)s: this is not valid JSON (%(cause)s)."),
            line=error.lineno,
            column=error.colno,
            cause=error.msg.removesuffix(" at").removesuffix(" starting"),  # The place is given first.
        ) from None
    except UnicodeDecodeError as error:
        raise RuleError(
            "not_json",
            gettext_noop("byte %(offset)s: this is not UTF-8 text. Save the file as JSON in UTF-8."),
            offset=error.start + 1,
        ) from None
    except ValueError:
        raise RuleError("over_limit", gettext_noop("The file holds a number with too many digits.")) from None
    except RecursionError:
        raise _too_deep(Node(None)) from None


class _RepeatedKey(str):
    """Stands in for an object that has this key twice, until its place is known."""


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any] | _RepeatedKey:
    keys = dict(pairs)
    if len(keys) == len(pairs):
        return keys
    return _RepeatedKey(Counter(key for key, _ in pairs).most_common(1)[0][0])


def _check_storable(node: Node, depth: int) -> None:
    value = node.value
    kind = type(value)
    if kind is dict or kind is list:
        if depth > MAX_NESTING:
            raise _too_deep(node)
        if kind is dict:
            _check_text(node, "".join(value))
        for key, child in value.items() if kind is dict else enumerate(value):
            # Nearly every value is a UID or a whole number, and passes without a node of its own.
            if not (child.isprintable() if type(child) is str else type(child) is int):
                _check_storable(Node(child, node, key), depth + 1)
    elif kind is _RepeatedKey:
        raise node.refusal(gettext_noop("the key %(key)s appears twice."), key=quoted(value))
    elif kind is str:
        _check_text(node, value)
    elif kind is float and not math.isfinite(value):
        raise node.unexpected(gettext_noop("a finite number"))


def _check_text(node: Node, text: str) -> None:
    if found := _UNSTORABLE.search(text):
        raise node.refusal(
            gettext_noop("the character %(character)s cannot be stored. Remove it."),
            character=quoted(found[0]),
        )


def _too_deep(node: Node) -> RuleError:
    return node.refusal(
        gettext_noop("lists and objects are nested more than %(limit)s deep."),
        "over_limit",
        limit=MAX_NESTING,
    )
