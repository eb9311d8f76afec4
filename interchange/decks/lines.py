"""What each line of a decklist is, taken by itself."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from interchange.decks.card_lines import CardLine, read_card_line
from interchange.decks.headings import AFTER_A_COUNT, Heading, Zone, read_heading, zone_named
from rulebook.deck_formats import CardGame

# No export writes a longer line. The bound also keeps every pattern quick.
LONGEST_LINE = 400
# How a sentence goes on after a number, as in "2 cards are proxies". No card's name starts so.
REMARKS = ("cards ", "card is ", "more ", "copies ", "proxies", "of the", "of my ", "are ", "is ")

_INVISIBLE = re.compile("[\ufeff\u00ad\u200b-\u200f\u202a-\u202e\u2060\ufe0f\x1a]")
_LINK = re.compile(r"https?://[^\s<>\"\])]+|^(?:[a-z]+\.)+(?:com|net|gg|org|io)/\S+", re.IGNORECASE)
_MARKUP = re.compile(r"\[/?(?:b|i|url|color)(?:=[^\]]*)?\]|\[([^\[\]]*)\]\(http[^()]*\)|_(\([^()]*\))_")
_BULLET = re.compile(r"[*•·–-] (?=\w)")
_NUMBERED_CARDS = re.compile(r"(?:\d+x[A-Z\d]+-\d+[ ,]*)+")
_LABEL = re.compile(r"([^\d:]{2,20}?)(?:: ?| [-–] )(.+)")
_TITLE = re.compile(r"(?:// ?)?(?:deck ?name|name|title|deck|nombre) ?[:=] ?(?!\d+$)(.+)", re.IGNORECASE)
_NO_CARDS = re.compile(
    r"(?:total(?: cards)?|cards|karten insgesamt|(?:total de |nombre de )?cart[ae]s(?: totales| totali)?)"
    r"[ :(-]*\d+\)?(?: cards)?$|\d+ (?:total )?cards?(?: total)?(?:$| \(min)"
    r"|\d+ influence spent|\d+ agenda points?\b|cards up to |deck(?:list)? (?:built|published) on "
    r"|\*{3,} .*deck list|(?:format|author|player|event|date|layout \w+) ?:"
    r"|(?:about|\[metadata\])$|made with .* fabrary"
    r"|(?:built with|exported from|shared via) |(?:[-=_*~`]{3,}|//|#)$",
    re.IGNORECASE,
)


class Title(NamedTuple):
    text: str


class Link(NamedTuple):
    address: str


class Unknown(NamedTuple):
    pass


Part = CardLine | Heading | Title | Link | Unknown


def lines_of(text: str) -> list[str]:
    if not text.isascii():
        text = _INVISIBLE.sub("", unicodedata.normalize("NFKC", text))
        text = text.replace("’", "'").replace("‘", "'").replace("“", '"').replace("”", '"')
    if "\\n" in text and "\n" not in text.strip():
        # TopDeck's own exports hold a list as one escaped line.
        text = text.replace("\\r", "").replace("\\n", "\n").replace("\\'", "'").replace('\\"', '"')
    return text.splitlines()


def read_line(line: str, game: CardGame | None) -> Iterator[Part]:
    """What a line that is not blank holds: nothing, if it is a total or a program's signature."""
    if len(line) > LONGEST_LINE:
        yield Link(line) if line.startswith("http") and _LINK.fullmatch(line) else Unknown()
        return
    line = _tidied(line)
    if _NO_CARDS.match(line):
        return
    if not line.isprintable():
        yield Unknown()
    elif link := _LINK.search(line):
        address = link[0].rstrip(".,")
        yield Link(address if address.lower().startswith(("http://", "https://")) else f"https://{address}")
        if line[0].isdigit():
            yield _card(line[: link.start()].rstrip(" (<-"), game)
    elif line[0].isdigit():
        yield from _after_a_count(line, game)
    else:
        yield from _in_words(line, game)


def _tidied(line: str) -> str:
    if "\t" in line:
        name, *cells = (cell.strip() for cell in line.split("\t") if cell.strip())
        if cells and cells[0].isdigit() and not name.isdigit():
            line = f"{cells[0]} {name}"
        elif cells and name.isdigit():
            line = f"{name} {cells[0]}"
    if "[" in line:
        line = _MARKUP.sub(r"\1\2", line).replace("[[", "").replace("]]", "")
    line = " ".join(line.split()) or "#"
    return line[2:] if _BULLET.match(line) else line


def _after_a_count(line: str, game: CardGame | None) -> Iterator[Part]:
    words = line.partition(" ")[2]
    if words.lower() in AFTER_A_COUNT and (heading := read_heading(words)):
        yield heading
    elif words.startswith(REMARKS):
        yield Unknown()
    elif _NUMBERED_CARDS.fullmatch(line):
        yield from (_card(each, game) for each in line.replace(",", " ").split())
    else:
        yield _card(line, game)


def _in_words(line: str, game: CardGame | None) -> Iterator[Part]:
    heading = read_heading(line)
    labelled = _LABEL.fullmatch(line)
    zone = zone_named(labelled[1]) if labelled and not line.startswith(("//", "#")) else None
    if heading and heading.known:
        yield heading
    elif labelled and zone and (zone is not Zone.MAIN or labelled[2][0].isdigit()):
        yield from _after_a_label(labelled[1], labelled[2], zone, game)
    elif title := _TITLE.fullmatch(line):
        yield Title(title[1])
    else:
        yield heading or _card(line, game)


def _after_a_label(label: str, rest: str, zone: Zone, game: CardGame | None) -> Iterator[Part]:
    """“SB:” and “Commander:” are for their own line, and “Sideboard:” for the next ones too."""
    if rest.lower() in ("none", "n/a", "no"):
        return
    if zone in (Zone.MAIN, Zone.SIDEBOARD) and label.upper() != "SB":
        yield Heading("", zone)
    for text in rest.split(" + "):
        card = read_card_line(text, game)
        yield card._replace(copies=card.copies or 1, zone=zone) if card else Unknown()


def _card(line: str, game: CardGame | None) -> CardLine | Unknown:
    return read_card_line(line, game) or Unknown()
