"""Users' text inside line-based output."""

import re
import unicodedata

_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]+")


def one_line(text: str) -> str:
    """The text with a space in place of whatever would break a line or steer a terminal."""
    # Composed, so that an accent does not count as a column of its own.
    return _CONTROLS.sub(" ", unicodedata.normalize("NFC", text))
