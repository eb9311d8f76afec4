"""Users' text inside line-based output."""

import re

_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]+")


def one_line(text: str) -> str:
    """The text with a space in place of whatever would break a line or steer a terminal."""
    return _CONTROLS.sub(" ", text)
