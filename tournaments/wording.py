"""Small helpers for text that people read."""

from collections.abc import Sequence

from django.utils.translation import gettext

from rulebook.messages import Message


def translated(text: str | Message) -> str:
    """Text that pure code marked, in the visitor's language."""
    if isinstance(text, Message):
        return text.render(gettext)
    return gettext(text) if text else ""


def listed(items: Sequence[object], most: int = 12) -> str:
    """Names or table numbers for one line of a message."""
    more = f" … (+{len(items) - most})" if len(items) > most else ""
    return ", ".join(map(str, items[:most])) + more
