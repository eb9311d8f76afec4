"""Small helpers for text that people read."""

from collections.abc import Sequence

from django.utils.translation import gettext

from rulebook.messages import Message


def translated(text: str | Message) -> str:
    """Translate text that the pure packages marked into the visitor's language."""
    if isinstance(text, Message):
        return text.render(gettext)
    return gettext(text) if text else ""


def listed(items: Sequence[object], most: int = 12) -> str:
    """Join names or table numbers for a message, and count those past the first `most`."""
    more = f" … (+{len(items) - most})" if len(items) > most else ""
    return ", ".join(map(str, items[:most])) + more
