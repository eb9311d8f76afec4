"""The `.dek` file that MTGO saves."""

import re
from collections.abc import Mapping

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import ParseError, fromstring

_START = re.compile(r"\s*<(?:\?xml|Deck\b)")


def dek_as_lines(text: str) -> list[str] | None:
    """Its cards as MTGO's text would give them, or None if it is no such file."""
    text = text.lstrip("\ufeff")
    if not _START.match(text):
        return None
    try:
        cards = fromstring(text.strip(), forbid_dtd=True).findall("Cards")
    except (ParseError, DefusedXmlException, ValueError):
        return None
    return [_as_line(card.attrib) for card in cards] or None


def _as_line(card: Mapping[str, str]) -> str:
    zone = "SB: " if card.get("Sideboard", "").lower() == "true" else ""
    return f"{zone}{card.get('Quantity', '0')} {card.get('Name', '')}"
