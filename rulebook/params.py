"""Parameters, declared once. Forms, validation, `--set` and the catalog derive from them."""

import math
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from fractions import Fraction
from typing import Any

from rulebook.messages import Message, RuleError, gettext_noop

Values = Mapping[str, Any]

_RATIO = re.compile(r"\d{1,9}/0*[1-9]\d{0,8}|\d{0,9}\.?\d{1,15}", re.ASCII)
_NOT_TEXT = re.compile(r"[\x00-\x1f\ud800-\udfff]")
_SWITCHES = {"true": True, "yes": True, "on": True, "1": True} | dict.fromkeys(
    ("false", "no", "off", "0"), False
)


class Kind(StrEnum):
    INTEGER = "integer"
    NUMBER = "number"
    RATIO = "ratio"  # Exact, so kept as text: "0.33" or "1/3".
    BOOLEAN = "boolean"
    CHOICE = "choice"
    TEXT = "text"  # `maximum` is its length, and `choices` are only suggestions.


_EXPECTED = {
    Kind.INTEGER: gettext_noop("a whole number"),
    Kind.NUMBER: gettext_noop("a number such as 0.25"),
    Kind.RATIO: gettext_noop("a decimal such as 0.33 or a fraction such as 1/3"),
    Kind.BOOLEAN: gettext_noop("true or false"),
    Kind.TEXT: gettext_noop("one line of text"),
}


@dataclass(frozen=True, slots=True)
class Param:
    name: str
    kind: Kind
    default: Any  # If None, the value may be left blank.
    label: str | Message
    help: str = ""
    minimum: float | None = None
    maximum: float | None = None
    choices: Mapping[Any, str | Message] = field(default_factory=dict)
    many: bool = False  # The value is a list of this kind. It may be empty only if the default is.
    visible_when: Mapping[str, Any] = field(default_factory=dict)
    distinct: bool = False  # No entry of the list may come twice.
    omit_default: bool = False  # A file states it only where it was set.

    def clean(self, value: Any) -> Any:
        """Check a value as JSON holds it, and return it as it is stored."""
        if value is None and self.default is None:
            return None
        if not self.many:
            return self._clean_one(value)
        if not isinstance(value, list | tuple) or not (value or self.default == []):
            raise self._refusal(Message(gettext_noop("a list with at least one entry")), value)
        cleaned = []
        for entry in map(self._clean_one, value):
            if self.distinct and entry in cleaned:
                raise RuleError(
                    "invalid_parameter",
                    gettext_noop("%(name)s has “%(value)s” twice. List each entry once."),
                    name=self.name,
                    value=str(entry),
                )
            cleaned.append(entry)
        return cleaned

    def parse(self, text: str) -> Any:
        """Read a value as a person types it. List entries are separated by commas or spaces."""
        if self.many:
            return self.clean([self._parse_one(part) for part in re.findall(r"[^\s,;\[\]]+", text)])
        if self.default is None and not text.strip():
            return None
        return self.clean(self._parse_one(text.strip()))

    def describe(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "type": self.kind.value,
            "list": self.many,
            "default": self.default,
            "minimum": self.minimum,
            "maximum": self.maximum,
            "choices": list(self.choices),
            "label": str(self.label),
            "help": self.help,
            "visible_when": dict(self.visible_when),
        }

    def _parse_one(self, text: str) -> Any:
        """The typed value, or the text itself for `clean` to refuse."""
        if self.kind is Kind.BOOLEAN:
            return _SWITCHES.get(text.lower(), text)
        if self.kind is Kind.CHOICE:
            return next((choice for choice in self.choices if str(choice) == text), text)
        if self.kind is Kind.TEXT:
            return " ".join(text.split())
        try:
            return {Kind.INTEGER: int, Kind.NUMBER: float, Kind.RATIO: str}[self.kind](text)
        except ValueError:
            return text

    def _clean_one(self, value: Any) -> Any:
        if self.kind is Kind.CHOICE:
            if not any(type(value) is type(choice) and value == choice for choice in self.choices):
                listed = ", ".join(map(str, self.choices))
                raise self._refusal(Message(gettext_noop("one of %(choices)s"), {"choices": listed}), value)
            return value
        if self.kind is Kind.RATIO and type(value) in (int, float):
            value = str(value)
        if not self._has_right_type(value):
            raise self._refusal(Message(_EXPECTED[self.kind]), value)
        if self.kind is Kind.TEXT:
            self._check_length(value)
        else:
            self._check_range(Fraction(value) if self.kind is Kind.RATIO else value)
        return value

    def _has_right_type(self, value: Any) -> bool:
        match self.kind:
            case Kind.BOOLEAN:
                return type(value) is bool
            case Kind.INTEGER:
                return type(value) is int
            case Kind.NUMBER:
                return type(value) is int or (type(value) is float and math.isfinite(value))
            case Kind.TEXT:
                return isinstance(value, str) and _NOT_TEXT.search(value) is None
            case _:
                return isinstance(value, str) and _RATIO.fullmatch(value) is not None

    def _check_length(self, text: str) -> None:
        if self.maximum is not None and len(text) > self.maximum:
            expected = Message(gettext_noop("at most %(limit)s characters"), {"limit": self.maximum})
            raise self._refusal(expected, text)

    def _check_range(self, number: float | Fraction) -> None:
        if self.minimum is not None and number < self.minimum:
            raise self._refusal(Message(gettext_noop("at least %(limit)s"), {"limit": self.minimum}), number)
        if self.maximum is not None and number > self.maximum:
            raise self._refusal(Message(gettext_noop("at most %(limit)s"), {"limit": self.maximum}), number)

    def _refusal(self, expected: Message, value: Any) -> RuleError:
        return RuleError(
            "invalid_parameter",
            gettext_noop("%(name)s must be %(expected)s, not “%(value)s”."),
            name=self.name,
            expected=expected,
            value=str(value)[:40],
        )


def resolve(params: Iterable[Param], values: Values) -> dict[str, Any]:
    """Every declared parameter, checked, with its default where `values` has none."""
    return {param.name: param.clean(values.get(param.name, param.default)) for param in params}
