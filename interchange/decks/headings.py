"""The words that a decklist's headings use, and where each puts the cards under it."""

import re
import unicodedata
from enum import Enum, auto
from typing import NamedTuple


class Zone(Enum):
    MAIN = auto()
    SIDEBOARD = auto()
    COMMANDER = auto()
    COMPANION = auto()
    IDENTITY = auto()
    EXTRA = auto()  # Played with, but in neither the deck nor the sideboard.
    TOKENS = auto()  # Tokens, or the cards that make them.
    LEFT_OUT = auto()


class Heading(NamedTuple):
    """It starts a zone or, with no `zone`, a group of cards such as the lands."""

    label: str
    zone: Zone | None = None
    known: bool = True
    is_comment: bool = False


def _folded(words: str) -> str:
    """Without case, accents, spaces and punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", words.casefold())))


_ZONES = {
    Zone.MAIN: "deck, main, main deck, mainboard, md, decklist, deck cards, library, the 99, the 98, mazo, "
    "mazo principal, baraja, mazzo, baralho, deck principal, hauptdeck, deckliste, колода, デッキ, "
    "メインデッキ, メインボード, 덱, 套牌",
    Zone.SIDEBOARD: "sideboard, side, side deck, sb, sideboard cards, banquillo, reserva, réserve, riserva, "
    "сайдборд, サイドボード, 사이드보드, 备牌, 備牌",
    Zone.COMMANDER: "commander, commanders, commander(s), cmdr, command zone, partner, partners, background, "
    "oathbreaker, signature spell, comandante, comandantes, commandant, kommandeur, командир, 統率者, "
    "커맨더, 사령관, 指挥官, 指揮官",
    Zone.COMPANION: "companion, companions, compañero, compagnon, compagno, companheiro, gefährte, спутник, "
    "相棒, 단짝, 行侣, 行侶",
    Zone.IDENTITY: "identity, id, leader, leaders, hero, legend, identidad, líder",
    Zone.EXTRA: "stickers, sticker sheets, attractions, attraction deck, contraptions, planes, schemes, "
    "extra, extra deck, base, runes, rune pool, rune deck, battlefields, don",
    Zone.TOKENS: "token, tokens, fichas",
    Zone.LEFT_OUT: "maybeboard, maybe, considering, wishlist, acquireboard, tokens & extras, emblems",
}
# A count can stand before these, as in "24 Lands". No card has one for its name.
_PLURAL_KINDS = (
    "creatures, lands, spells, other spells, instants, sorceries, instants and sorc., "
    "instants and sorceries, artifacts, enchantments, planeswalkers, battles, criaturas, tierras, hechizos"
)
_KINDS = (
    "creature, land, basic lands, spell, instant, sorcery, artifact, enchantment, planeswalker, battle, "
    "kindred, tribal, other, ramp, removal, draw, card draw, instantáneos, conjuros, artefactos, "
    "encantamientos, agenda, agendas, asset, assets, upgrade, upgrades, operation, operations, ice, "
    "barrier, code gate, sentry, multi, event, events, hardware, resource, resources, icebreaker, "
    "icebreakers, program, programs, "
    "character, characters, stage, stages, action, actions, song, songs, item, items, location, locations, "
    "unit, units, ground units, space units, champion, chosen champion, arena cards, equipment, weapons, "
    "monster, monsters, monster cards, spell cards, trap, traps, trap cards, supporter, supporters, stadium, "
    "stadiums, tool, tools"
)
# Checking asks for these by their English names.
_POKEMON_KINDS = {
    "Pokémon": "pokémon, pokémons, pokémon cards",
    "Trainer": "trainer, trainers, trainer cards, entrenador, entrenadores, dresseur, allenatore, treinador",
    "Energy": "energy, energies, energy cards, energía, energías, energie",
}
_KNOWN = {
    **{_folded(word): Heading(word.title()) for word in f"{_PLURAL_KINDS}, {_KINDS}".split(", ")},
    **{_folded(word): Heading(kind) for kind, words in _POKEMON_KINDS.items() for word in words.split(", ")},
    **{_folded(word): Heading("", zone) for zone, words in _ZONES.items() for word in words.split(", ")},
}
AFTER_A_COUNT = {
    *_PLURAL_KINDS.split(", "),
    *("sideboard", "sideboard cards", "commander", "commanders", "companion"),
}

_COMMENT_MARKS = ("//", "#", ";;")
_DECORATION = " /#~*=_-–—:![]"
_COUNT = re.compile(r"(?:[(\[]\d+(?:/\d+| \w+)?[)\]]|(?<=[ :–-])x?\d+(?: cards?)?)$", re.IGNORECASE)


def zone_named(words: str) -> Zone | None:
    heading = _KNOWN.get(_folded(words))
    return heading.zone if heading else None


def read_heading(line: str) -> Heading | None:
    """The heading that a line is, by its words or by its marks, such as `//` or a colon."""
    words = line.strip(_DECORATION.replace("[]", "")).removeprefix("[")
    counted = _COUNT.search(words)
    label = words[: counted.start() if counted else None].strip(_DECORATION)
    if known := _KNOWN.get(_folded(label)):
        return known
    if line.startswith(_COMMENT_MARKS):
        return Heading(label, known=False, is_comment=True)
    if line.endswith((":", "~~", "==", "**")) or (counted and re.search(r"\(\d+( \w+)?\)$|: \d+$", words)):
        return Heading(label, known=False)
    return None
