"""Names as lists have them: numbered, or with the last name first."""

import re
from collections.abc import Sequence

# "1. Ann", "2) Bo", "3.Cy" and "- Di", as lists are typed in a chat.
_LIST_MARK = re.compile(r"^(?:[#(]?\d{1,5}(?:\.-|[.)])(?:\s+|(?=[^\W\d]))|[-*•–·]\s+|•)")
_EMPTY_SLOT = re.compile(r"\d{1,5}[.)]")
# "1 Ann" and "2 - Bo", which only the counting tells from "50 Cent".
_COUNTED = re.compile(r"#?(\d{1,5})(?:\s*[-–:]\s*|\s+)(?=\S)")
_SUFFIX = re.compile(r",\s*(?:jr|sr|ii|iii|iv|phd|md|esq)\.?$", re.IGNORECASE)
_NOT_A_NAME = re.compile(r"https?://|www\.|(?:yes|no|si|sí|true|false)$", re.IGNORECASE)
# What the letters of other code pages turn into when they are read as Western European.
_GARBLED = re.compile(
    r"""
    [^\0-\x7f\xa0À-ÖØ-öø-ÿŒœŠšŽž‘’´“”«»–—•·…€ºª°®™]     # Pawe³
    | [^\0-\x7f\xa0]{4} | [À-ÿ]{3}                       # Èâàí
    | [a-z][À-ÞŒŠŽ] | [A-Z][À-ÞŒŠŽ][a-z]                 # JosŽ, MŠkinen
    | [a-z][–—•·…“”«][a-z] | [a-z]{2}’(?!s\b)[a-z]       # García and Muñoz, from a Mac
    | [ðþýÐÞÝÈ] | ø[À-ÿ] | [À-ÿ]ø | iæ\b | [aei]è\b      # Ayþe, Jiøí, Petroviæ, Kovaè
    | [ìùºª][a-z] | õ(?!e) | ã[b-df-np-z] | ñ[b-df-hj-np-tv-z] | œ(?!u) | [^\Waeiouá-ý]š[^\Waeiouá-ý]
    """,
    re.VERBOSE,
)
EMAIL = re.compile(r"[^\s@]@[^\s@.]+\.\w")


def has_list_mark(text: str) -> bool:
    return bool(_LIST_MARK.match(text))


def without_list_mark(text: str) -> str:
    return "" if _EMPTY_SLOT.fullmatch(text) else _LIST_MARK.sub("", text)


def without_numbering(names: Sequence[str]) -> list[str]:
    counts = [match for name in names if (match := _COUNTED.match(name))]
    if len(names) > 1 and [int(match[1]) for match in counts] == list(range(1, len(names) + 1)):
        return [match.string[match.end() :] for match in counts]
    return list(map(without_list_mark, names))


def is_wordy(text: str) -> bool:
    """Whether it could be a name, and not a number, a date, an address or a tick."""
    start = text[:200]
    return any(map(str.isalpha, start)) and not _NOT_A_NAME.match(start) and not EMAIL.search(start)


def looks_garbled(name: str) -> bool:
    """Whether it is unlike any Western European name."""
    return bool(_GARBLED.search(name))


def has_open_comma(name: str) -> bool:
    """One that “, Jr.” does not explain."""
    return "," in _SUFFIX.sub("", name)


def first_name_first(name: str) -> str:
    suffix = match[0] if (match := _SUFFIX.search(name)) else ""
    last, _, first = name.removesuffix(suffix).partition(",")
    return f"{first.strip()} {last.strip()}".strip() + suffix
