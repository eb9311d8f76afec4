"""One line of cards: its count, its name, and what exports write around them."""

import re
from typing import NamedTuple

from interchange.decks.headings import Zone, zone_named
from rulebook.deck_formats import CardGame

# Nearly every line of a Magic export, so that these need no more than one match.
PLAIN = re.compile(
    r"([1-9]\d{0,2})x? ((?![xX] )[^\W\d_][\w,'.!:/-]*+(?: [\w,'.!:/&-]++)*+)"
    r"(?: \([A-Z\d]{2,6}\) [\w★-]++)?(?: \*[FE]\*)?"
)
# One Piece and its like, where the number is the card and several cards share a name.
CARD_NUMBER = re.compile(r"\b[A-Z]{1,3}\d{0,2}-\d{3}\b")

_COUNT_FIRST = re.compile(
    r"(?:[x×] ?)?(\d+)"
    r"(?: ?[xX×*] (?!\()| ?×|x|X(?=[A-Z])| [-–|] |[,;] ?(?=\D)(?!.*[,;]\S)| )(.+)|\((\d+)\) (.+)"
)
_COUNT_LAST = re.compile(r"(.+?)(?: [-–])? \(?(?:[xX×] ?(\d+)|(\d+)[x×])\)?")
_MOST_DIGITS = 3
_SET_FIRST = re.compile(r"\[[\w#:★-]*\] ?")
_SET = r"(?!(?:red|yellow|blue)\))(?:[A-Z\d_]{2,7}|[a-z\d]{2,6})(?:[: #][\w★-]+)?"
_PRINTING = re.compile(rf" \((?:\w{{0,7}}\) #?[\w★†*/-]+|{_SET}\))(?= |$)|\|\w{{2,6}}(?:\|.*)?$")
_MARK = re.compile(
    r" ?(?:\[([^\[\]]*)\]|\*([\w:-]+)\*|\^[^^]*\^|<[^<>]*>|\((F|E|(?i:foil|commander|cmdr))\))$"
)
_TAGS = re.compile(r" #(?!\d+(?: |$))")
_POKEMON_PRINTING = re.compile(
    r"(?: (?:[A-Z][A-Z\d]{1,7}(?:-\w+)?|[a-z]{3}|(?<=Energy )Energy) [A-Z]{0,4}\d+[a-z]?(?:/\d+)?"
    r"|(?<=Energy) \d+| \([A-Z\d-]{2,12}\)| \d+/\d+)(?: PH| RH)?$"
)
_INFLUENCE = " •●○·∙☆★✦■🦄"
_PACK = re.compile(r" \([^()]*\)$")


class CardLine(NamedTuple):
    copies: int | None  # None where the line gives no count.
    name: str
    zone: Zone | None = None  # Where the line itself puts the card.
    category: str = ""  # Archidekt's.


def read_card_line(line: str, game: CardGame | None) -> CardLine | None:
    """None for a line with no name, or with a count that no deck has."""
    digits, rest = _split_count(line)
    if digits and (len(digits) > _MOST_DIGITS or not int(digits)):
        return None
    if set_first := _SET_FIRST.match(rest):
        rest = rest[set_first.end() :]
    card = _without_marks(int(digits) if digits else None, rest, game)
    return card if any(map(str.isalpha, card.name)) or card.name.startswith("__") else None


def _split_count(line: str) -> tuple[str, str]:
    if first := _COUNT_FIRST.fullmatch(line):
        return first[1] or first[3], first[2] or first[4]
    if last := _COUNT_LAST.fullmatch(line):
        return last[2] or last[3], last[1]
    return "", line


def _without_marks(copies: int | None, text: str, game: CardGame | None) -> CardLine:
    if game is CardGame.NETRUNNER:
        return CardLine(copies, _PACK.sub("", text.rstrip(_INFLUENCE)).rstrip(_INFLUENCE))
    zone, category = None, ""
    if tags := _TAGS.search(text):
        text, words = text[: tags.start()], text[tags.end() :].split("#")
        zone = next(filter(None, map(_role, words)), None)
    while mark := _MARK.search(text):
        text = text[: mark.start()]
        if mark[1]:
            category = mark[1].partition(",")[0].partition("{")[0]
            zone = _zone_of_categories(mark[1].split(",")) or zone
        elif word := mark[2] or mark[3]:
            zone = _role(word) or zone
    printing = _PRINTING.search(text)
    if not printing and game is CardGame.POKEMON:
        printing = _POKEMON_PRINTING.search(text)
    name = text[: printing.start() if printing else None].strip()
    return CardLine(copies, name, zone, category)


def _role(word: str) -> Zone | None:
    """Of a tag or a mark. Players tag cards freely, so "#partner" or "#tokens" says nothing."""
    word = word.strip(" !").lower()
    return {"commander": Zone.COMMANDER, "cmdr": Zone.COMMANDER, "companion": Zone.COMPANION}.get(word)


def _zone_of_categories(categories: list[str]) -> Zone | None:
    """Only the first of a card's categories decides whether it is in the deck."""
    name, _, flags = categories[0].partition("{")
    zone = zone_named(name)
    if zone is Zone.SIDEBOARD or _role(name) or (zone is Zone.COMMANDER and "top}" in flags):
        return zone
    if "noDeck}" in flags or name.lower() == "maybeboard":
        return Zone.LEFT_OUT
    return Zone.COMMANDER if "Commander{top}" in categories else None
