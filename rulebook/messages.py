"""Text that pure code hands to the interface, which translates it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any


def gettext_noop(text: str) -> str:
    """Mark text for the translation catalog without translating it yet."""
    return text


@dataclass(frozen=True, slots=True)
class Message:
    """A marked `%(name)s` template and its values: JSON scalars or further messages."""

    template: str
    params: Mapping[str, Any] = field(default_factory=dict)

    def render(self, translate: Callable[[str], str] = str) -> str:
        values = {
            name: value.render(translate) if isinstance(value, Message) else value
            for name, value in self.params.items()
        }
        text = translate(self.template)
        return text % values if values else text

    def __str__(self) -> str:
        return self.render()

    def to_json(self) -> dict[str, Any]:
        params = {
            name: value.to_json() if isinstance(value, Message) else value
            for name, value in self.params.items()
        }
        return {"template": self.template, "params": params}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Message":
        params = {
            name: cls.from_json(value) if isinstance(value, dict) else value
            for name, value in data["params"].items()
        }
        return cls(data["template"], params)


def verbatim(text: object) -> Message:
    """Text that is shown as it is, even if it has a `%` or happens to have a translation."""
    return Message("%(text)s", {"text": text})


class RuleError(Exception):
    """A refusal that a user can act on. Programs read `code`; people read `message`."""

    def __init__(self, code: str, template: str, /, **params: Any) -> None:
        self.code = code
        self.message = Message(template, params)
        super().__init__(str(self.message))

    def __reduce__(self) -> tuple[Any, ...]:
        # Errors cross process boundaries, and keyword parameters defeat the default pickling.
        return type(self), (self.code, ""), {**self.__dict__, "args": self.args}
