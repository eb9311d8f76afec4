"""The few cards that bend a format's counts, which must be known with or without a catalog."""

import re

from interchange.decks.card_lines import CARD_NUMBER
from interchange.decks.cards import ANY_NUMBER, card_key, front_face
from rulebook.deck_formats import CardGame


def _keys(names: str) -> list[str]:
    return [card_key(name) for name in names.split("|")]


_BASIC_LAND_NAMES = {
    "plains": "Plain|Llanura|Plaine|Ebene|Ebenen|Pianura|Pianure|Planície|Равнина|平地|平原|들",
    "island": "Isla|Île|Insel|Inseln|Isola|Isole|Ilha|Остров|島|海岛|海島|섬",
    "swamp": "Pantano|Marais|Sumpf|Sümpfe|Palude|Paludi|Болото|沼|沼泽|沼澤|늪",
    "mountain": "Montaña|Montagne|Gebirge|Montagna|Montanha|Гора|山|山脉|山脈|산",
    "forest": "Bosque|Forêt|Wald|Wälder|Foresta|Foreste|Floresta|Лес|森|树林|樹林|숲",
    "wastes": "Waste|Yermos|Lande|Ödnis|Distesa|Ermo|Пустоши|荒地|荒野|황무지",
}
_BASIC_LANDS = {
    key + plural: english
    for english, names in _BASIC_LAND_NAMES.items()
    for key in (english, *_keys(names))
    for plural in ("", "s")
}
_SNOW = re.compile(
    r"snow(?: ?covered)?|(?:da )?neve|nevad[ao]s?|enneigee?s?|verschneite[rs]?|innevat[ae]|заснеженн\w+"
    f"|冠雪の|覆雪|{card_key('눈덮인')}"
)

_OWN_LIMITS = {
    CardGame.MAGIC: {
        **dict.fromkeys(
            _keys(
                "Cid, Timeless Artificer|Dragon's Approach|Hare Apparent|Persistent Petitioners|Rat Colony"
                "|Relentless Rats|Shadowborn Apostle|Slime Against Humanity|Sphinx's Approach"
                "|Tempest Hawk|Templar Knight"
            ),
            ANY_NUMBER,
        ),
        "seven dwarves": 7,
        "nazgul": 9,
    },
    CardGame.NETRUNNER: dict.fromkeys(
        _keys("Exclusive Party|Matryoshka|NetChip|Ramujan-reliant 550 BMI|Spy Camera"), 6
    ),
    CardGame.ONE_PIECE: dict.fromkeys(_keys("OP01-075|OP08-072|OP16-042"), ANY_NUMBER),
    CardGame.LORCANA: {"dalmatian puppy tail wagger": 99, "microbots": ANY_NUMBER},
}

_ENERGY = frozenset(_keys("Energy|Energies|Energía|Energías|Énergie|Énergies"))
_BASIC = frozenset(_keys("Basic|Básica|Básicas|Base|Basis"))
_ENERGY_FILLER = frozenset(_keys("de|SVE|MEE"))  # With the two sets that hold nothing else.
_ENERGY_TYPES = frozenset(
    _keys(
        "G|R|W|L|P|F|D|M|Y|Grass|Fire|Water|Lightning|Psychic|Fighting|Darkness|Metal|Fairy"
        "|Dark|Electric|Steel|Leaf"
        "|Planta|Fuego|Agua|Rayo|Psíquica|Lucha|Oscura|Metálica|Hada"
        "|Plante|Feu|Eau|Électrique|Psy|Combat|Obscurité|Fée"
        "|Pflanze|Pflanzen|Feuer|Wasser|Elektro|Psycho|Kampf|Finsternis|Metall|Feen"
        "|Erba|Fuoco|Acqua|Lampo|Psico|Lotta|Oscurità|Metallo|Folletto"
        "|Grama|Fogo|Raios|Luta|Escuridão|Fada"
    )
)

_SUBTITLE = re.compile(r"(?<=\S) \([^()]*\)$")


def basic_land(key: str) -> str | None:
    """The English key of a basic land, given that of its name in any language or in the plural."""
    if key in _BASIC_LANDS:
        return _BASIC_LANDS[key]
    plain = _BASIC_LANDS.get(_SNOW.sub("", key).strip())
    return plain and f"snow covered {plain}"


def lifts_deck_size(commander_key: str) -> bool:
    return commander_key == "whtz the bibliophile"


def counting_key(game: CardGame, name: str) -> str:
    """What the lines that count towards one limit have in common. Blank where the name does not say."""
    if game is CardGame.ONE_PIECE:  # Many cards share a name, and the limit is for each number.
        number = CARD_NUMBER.search(name.upper())
        return card_key(number[0]) if number else ""
    if game is CardGame.POKEMON:  # A subtitle is no part of the name, and Mewtwo-EX is not Mewtwo ex.
        return card_key(_SUBTITLE.sub("", name).replace("-EX", "*EX"))
    key = card_key(name)
    return front_face(key) if game is CardGame.MAGIC else key


def own_limit(game: CardGame, key: str) -> int | None:
    """How many copies the card allows, or None if it leaves that to the format."""
    if (game is CardGame.MAGIC and basic_land(key)) or (game is CardGame.POKEMON and _is_basic_energy(key)):
        return ANY_NUMBER
    return _OWN_LIMITS.get(game, {}).get(key)


def _is_basic_energy(key: str) -> bool:
    words = set(re.findall(r"[^\W\d]+", key))
    if words & _BASIC and words & _ENERGY:
        return True
    rest = words - _ENERGY - _BASIC - _ENERGY_FILLER
    return len(rest) <= 1 and rest <= _ENERGY_TYPES and bool(words)
