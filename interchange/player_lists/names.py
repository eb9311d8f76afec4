"""Names as lists have them: numbered, with the last name first, or beside a way to reach the player."""

import re
from collections.abc import Sequence

# "1. Ann", "2) Bo", "3.Cy" and "- Di", as lists are typed in a chat.
_LIST_MARK = re.compile(r"^(?:[#(]?\d{1,5}(?:\.-|[.)])(?:\s+|(?=[^\W\d]))|[-*•–·]\s+|•)")
_EMPTY_SLOT = re.compile(r"\d{1,5}[.)]")
# "1 Ann" and "2 - Bo", which only the counting tells from "50 Cent".
_COUNTED = re.compile(r"#?(\d{1,5})(?:\s*[-–:]\s*|\s+)(?=\S)")
_SUFFIX = re.compile(r",\s*(?:jr|sr|ii|iii|iv|phd|md|esq)\.?$", re.IGNORECASE)
_NOT_A_NAME = re.compile(
    r"https?://|www\.|(?:yes|no|si|sí|true|false)$|\d+[/.-]\d+[/.-]\d|.*\b\d\d?:\d\d\b", re.IGNORECASE
)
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
EMAIL = re.compile(r"(?<![\w.+'%-])(?:mailto:)?[\w.+'%-]+[@＠][\w-]+(?:\.[\w-]+)+")
PHONE = re.compile(
    r"""
    (?<![\w#]) (?:(?:tel|phone|mob|cell)\w*[.:]*\s*)? '?
    (?! \d{4}([-.])\d\d\1\d\d\b(?![-.]) | \d\d?([-.])\d\d?\2\d{4}\b )   # Not a date.
    \(?\+?\d (?:[ ().\u2010-\u2013/-]{0,2}\d){6,14} (?!\w)
    """,
    re.VERBOSE | re.IGNORECASE,
)
_EMPTY_BRACKETS = re.compile(r"[(<\[][\s,;/]*[)>\]]")
_PLACEHOLDER = re.compile(r"info requested(?: info requested)?", re.IGNORECASE)  # Of an unassigned ticket.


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
    start = without_contacts(text[:200])
    return any(map(str.isalpha, start)) and not _NOT_A_NAME.match(start)


def has_contact(text: str) -> bool:
    """Whether it holds an e-mail address or a phone number."""
    return bool(EMAIL.search(text[:1000]) or PHONE.search(text[:1000]))


def without_contacts(name: str) -> str:
    """“Ann Lee” for “Ann Lee <ann@example.org>”."""
    if not has_contact(name):
        return name
    rest = _EMPTY_BRACKETS.sub("", PHONE.sub("", EMAIL.sub("", name)))
    return " ".join(rest.split()).strip(" ,;:/|-–—()<>")


def is_placeholder(name: str) -> bool:
    return bool(_PLACEHOLDER.fullmatch(name))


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
