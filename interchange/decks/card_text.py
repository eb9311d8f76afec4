"""What a Magic card's own text says about building a deck with it."""

import re

from interchange.decks.cards import ANY_NUMBER, Card, card_key, front_face

_NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve thirteen".split()  # noqa: SIM905
_COPIES = re.compile(r"deck can have (?:any number of|(?:up to|only) ([\w-]+)) cards? named", re.IGNORECASE)
_MAY_COMMAND = re.compile(r"be (?:your|a) commander|n't on the battlefield, it's a .{0,40}creature")
_WIDENS_IDENTITY = re.compile(r"choose a color before the game|a deck with this commander", re.IGNORECASE)
_TWO_COMMANDERS = re.compile(r"two commanders|second commander", re.IGNORECASE)
_ABILITY = re.compile(
    r"(?:^|[,;] )(partner with .+|partner ?—.+|partner|friends forever|choose a background"
    r"|doctor's companion)\s*$"
)

_NAMED_PARTNER = "partner with "
_BACKGROUND = "choose a background"
_DOCTOR = "doctors companion"
_UNKNOWN = "unknown"


def copies_allowed(type_line: str, text: str) -> int | None:
    """The card's own limit, or None if it leaves that to the format."""
    if "Basic" in type_line.split():
        return ANY_NUMBER
    if not (found := _COPIES.search(text)):
        return None
    return _NUMBERS.index(found[1]) if found[1] in _NUMBERS else ANY_NUMBER


def can_command(type_line: str, text: str, has_power: bool) -> bool:
    """Whether it can be a commander by itself. Vehicles and Spacecraft have a power, as creatures do."""
    is_legend = "Legendary" in type_line and ("Creature" in type_line or has_power)
    return is_legend or _MAY_COMMAND.search(text) is not None


def widens_identity(text: str) -> bool:
    return _WIDENS_IDENTITY.search(text) is not None


def partnering(text: str) -> tuple[str, ...]:
    """The key of each ability that allows a second commander."""
    abilities = []
    for line in text.splitlines():
        if found := _ABILITY.search(line.partition("(")[0].lower()):
            # “Friends forever” is also printed as “Partner—Friends forever”.
            abilities.append(card_key(re.sub("^partner ?—", "", found[1]))[:200])
        elif _TWO_COMMANDERS.search(line):
            abilities.append(_UNKNOWN)
    return tuple(dict.fromkeys(abilities))


def is_background(card: Card) -> bool:
    return "Background" in card.type_line


def are_partners(one: Card, other: Card) -> bool:
    """Whether the two can command one deck. An ability whose wording is new is taken to allow it."""
    return _accepts(one, other) or _accepts(other, one)


def _accepts(card: Card, other: Card) -> bool:
    return any(_allows(ability, other) for ability in card.partnering)


def _allows(ability: str, other: Card) -> bool:
    if ability.startswith(_NAMED_PARTNER):
        return ability.removeprefix(_NAMED_PARTNER) == front_face(card_key(other.name))
    if ability == _BACKGROUND:
        return is_background(other)
    if ability == _DOCTOR:
        return other.type_line.endswith("— Time Lord Doctor")
    return ability == _UNKNOWN or ability in other.partnering
