"""What a heading says that its column holds, and whose it is."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from functools import lru_cache

from interchange.player_lists import heading_words as known
from interchange.player_lists.model import NAME_ROLES, Role
from rulebook.names import fold, tidy
from rulebook.params import Param

_ASIDE = re.compile(r"\(.*?\)|\[.*?\]")
_SUBHEADING = re.compile(r"[:(\[]| - ")
_UNSPACED = re.compile("[\u0e00-\u0e7f\u1100-\u11ff\u3040-\u9fff]")  # Thai, Korean, Japanese and Chinese.
_LONGEST, _LONGEST_TERMS = 300, 80


class Whose(Enum):
    ATTENDEE = auto()
    PLAYER = auto()
    UNSAID = auto()
    BUYER = auto()


def words_of(text: str) -> str:
    """As words are compared: folded, with one space between them and no punctuation."""
    return " ".join(re.findall(r"[^\W_]+", fold(tidy(text)))) if len(text) <= _LONGEST else ""


def phrases(listed: str) -> list[str]:
    return [words_of(phrase) for phrase in listed.split(",")]


def any_word(listed: str) -> re.Pattern[str]:
    """Finds one of these as a whole word of `words_of`. A final * stands for any ending."""
    stems = (words_of(word) + r"\w*" * word.endswith("*") for word in listed.split(","))
    return re.compile(rf"\b(?:{'|'.join(stems)})\b")


def _keys(listed: str) -> list[str]:
    return [phrase.replace(" ", "") for phrase in phrases(listed)]


def _main_words(heading: str) -> str:
    return words_of(_ASIDE.sub("", heading)) if len(heading) <= _LONGEST else ""


def _key(heading: str) -> str:
    return _main_words(heading).replace(" ", "")


_ROLES = {key: role for role, listed in known.HOLDS.items() for key in _keys(listed)}
_HANDLES = _keys(known.HANDLES)
_PEOPLE = {
    key: owner
    for owner, listed in (
        (Whose.ATTENDEE, known.ATTENDEE),
        (Whose.PLAYER, known.PLAYER),
        (Whose.BUYER, known.BUYER),
    )
    for key in _keys(listed)
}
_OWNERS = (
    _PEOPLE
    | dict.fromkeys(_keys(known.OF_TICKET), Whose.PLAYER)
    | dict.fromkeys(_keys(known.OF_ORDER), Whose.BUYER)
)
_TERMS = {*_ROLES, *_HANDLES, *_OWNERS, *_keys(known.FILLERS)}
_NAME_WORD = any_word(f"{known.HOLDS[Role.NAME]}, llamas, appelles, heißt, chiami")
_DECK_WORD = any_word(known.HOLDS[Role.DECKLIST])
_SERVICE = any_word(known.SERVICES)
_OTHER_THING = any_word(known.OTHER_THINGS)
_STATUS = any_word(known.STATUS)
# In "Bestellstatus" and "参加ステータス", it ends a longer word.
_STATUS_ENDINGS = tuple(word for word in phrases(known.STATUS) if word == "status" or not word.isascii())
_OTHER_STATUS = any_word(known.OTHER_STATUS)
_QUANTITIES = _keys(known.QUANTITY)
_ALSO_NAMES = _keys(known.ALSO_NAMES)


@lru_cache(maxsize=4096)
def _terms(words: str) -> tuple[str, ...]:
    """The known terms that it is made of, or none: “What is your name”, “Teilnehmername”, “参加者氏名”."""
    if len(words) > _LONGEST_TERMS:
        return ()
    if (key := words.replace(" ", "")) in _TERMS:
        return (key,)
    for end in range(len(words) - 1, 0, -1):
        head = words[:end].replace(" ", "")
        if head in _TERMS and _may_cut(words, end) and (rest := _terms(words[end:].lstrip())):
            return (head, *rest)
    return ()


def _may_cut(words: str, at: int) -> bool:
    """Short terms inside a word would make headings of people: “Signe” is not “s”, “IGN” and “é”."""
    before, after = words[:at].rpartition(" ")[2], words[at:].partition(" ")[0]
    return not after or min(len(before), len(after)) > 3 or bool(_UNSPACED.search(words[at - 1 : at + 1]))


def role_of(heading: str) -> Role | None:
    if _key(heading) in _ALSO_NAMES:
        return Role.NAME
    role = _role_of_terms(_terms(_main_words(heading)))
    if role not in NAME_ROLES:
        return role
    asides = map(words_of, _ASIDE.findall(heading))
    if any(
        len(aside.split()) < 3 and (_SERVICE.search(aside) or _OTHER_THING.search(aside)) for aside in asides
    ):
        return None  # "Name (Discord)", but not "Name (as on your ticket)".
    part = _ROLES.get(_key(_SUBHEADING.split(heading)[-1]))  # "Name (Last)", "Name: Given name".
    if part in (Role.FIRST_NAME, Role.LAST_NAME):
        return part
    return None if _key(heading) in ("ticketname", "ticketnames") else role


def _role_of_terms(terms: Sequence[str]) -> Role | None:
    roles = {_ROLES[term] for term in terms if term in _ROLES}
    if any(term in _HANDLES for term in terms) and Role.NAME not in roles:
        return None
    if not roles:
        return Role.NAME if len(terms) == 1 and terms[0] in _PEOPLE else None
    if Role.IGNORED in roles:
        return Role.IGNORED
    if roles.issubset(NAME_ROLES):
        if len(terms) > 1 and terms[-1] == "名":
            return Role.NAME  # Alone it is a given name, but "参加者名" is a whole one.
        return roles.pop() if len(roles) == 1 else Role.NAME  # "Nombre y apellidos".
    if Role.DECKLIST in roles:
        return Role.IGNORED if Role.NAME in roles else Role.DECKLIST
    return next(role for role in Role if role in roles and role not in NAME_ROLES)


def whose(heading: str) -> Whose:
    """“Player” alone says no more than “Name” does."""
    terms = _terms(words_of(heading)) or _terms(_main_words(heading))
    owners = {_OWNERS[term] for term in terms if term in _OWNERS}
    if len(terms) == 1 and owners == {Whose.PLAYER}:
        return Whose.UNSAID
    return next((each for each in (Whose.BUYER, *Whose) if each in owners), Whose.UNSAID)


def detail_of(heading: str, details: Sequence[Param]) -> Param | None:
    """“Corp identity” by its whole name, or as “Corp” or “Corp ID”."""
    key = _key(heading)
    return next(
        (p for p in details if key == _key(p.name) or key.removesuffix("id") == p.name.split("_")[0]), None
    )


def handle_rank(heading: str) -> int | None:
    """For such as “Nickname” or “Gamertag”: lower is fitter to stand for a name."""
    if is_account(heading) or role_of(heading):
        return None
    return min(
        (_HANDLES.index(term) for term in _terms(_main_words(heading)) if term in _HANDLES), default=None
    )


def is_account(heading: str) -> bool:
    """Such as “Discord name”."""
    return bool(_SERVICE.search(words_of(heading)))


def may_be_name(heading: str) -> bool:
    """Such as “Which name shall we put on the pairings?”."""
    words = words_of(heading)
    return bool(_NAME_WORD.search(words)) and not (_OTHER_THING.search(words) or is_account(heading))


def mentions_deck(heading: str) -> bool:
    return bool(_DECK_WORD.search(words_of(heading)))


def may_be_somebody(heading: str) -> bool:
    return heading.lower() in _ALSO_NAMES  # Not "Név" or "Tên": the accent makes it the word.


def is_status(heading: str) -> bool:
    words = words_of(heading)
    return bool(_STATUS.search(words) or words.endswith(_STATUS_ENDINGS)) and not _OTHER_STATUS.search(words)


def is_quantity(heading: str) -> bool:
    return _key(heading) in _QUANTITIES


def _names_an_account(cell: str) -> bool:
    """“Discord handle” is nobody's name, though “Maria Arena” is."""
    rest = _SERVICE.sub("", words_of(cell))
    return is_account(cell) and (role_of(rest) is Role.NAME or handle_rank(rest) is not None)


def _is_heading(cell: str) -> bool:
    is_handle = handle_rank(cell) is not None or is_account(cell)
    return bool(role_of(cell)) or is_handle or may_be_name(cell) or is_status(cell)


def header_strength(cells: Sequence[str]) -> int:
    """How many of the cells are headings; 0 unless they are enough to make the row a header."""
    filled = [cell for cell in cells if cell]
    roles = [role_of(cell) for cell in filled if len(filled) == 1 or not may_be_somebody(cell)]
    has_handle = any(handle_rank(cell) is not None for cell in filled)
    if len(filled) == 1:
        is_first_name = _key(filled[0]) == "firstname"
        return int(roles[0] is Role.NAME or has_handle or is_first_name or _names_an_account(filled[0]))
    count = sum(map(_is_heading, filled))
    if has_handle or any(role in NAME_ROLES for role in roles):
        return count
    return count if count > 1 and 2 * count >= len(filled) else 0
