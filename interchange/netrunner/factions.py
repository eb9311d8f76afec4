"""Each faction as Podium, Golden and Cobra spell it."""

from typing import NamedTuple

from rulebook.names import fold

SIDES = ("corp", "runner")


class Faction(NamedTuple):
    podium: str
    golden: str
    cobra: str


_BOTH = (
    Faction("Haas-Bioroid", "Haas-Bioroid", "haas_bioroid"),
    Faction("Jinteki", "Jinteki", "jinteki"),
    Faction("NBN", "NBN", "nbn"),
    Faction("Weyland", "Weyland Consortium", "weyland_consortium"),
    Faction("Anarch", "Anarch", "anarch"),
    Faction("Criminal", "Criminal", "criminal"),
    Faction("Shaper", "Shaper", "shaper"),
    Faction("Adam", "Adam", "adam"),
    Faction("Apex", "Apex", "apex"),
    Faction("Sunny Lebeau", "Sunny", "sunny_lebeau"),
)


def _letters(text: str) -> str:
    return "".join(filter(str.isalpha, fold(text)))


_BY_SPELLING = {
    (side, _letters(spelling)): faction
    for side in SIDES
    for faction in (*_BOTH, Faction("Neutral", "Neutral", f"neutral_{side}"))
    for spelling in faction
}


def faction_named(side: str, text: str) -> Faction | None:
    return _BY_SPELLING.get((side, _letters(text)))


def details(side: str, identity: str, faction: str) -> dict[str, str]:
    """One side's part of `Player.details`. A faction that is not known stays as it was written."""
    known = faction_named(side, faction)
    values = {f"{side}_identity": identity, f"{side}_faction": known.podium if known else faction}
    return {key: value for key, value in values.items() if value}
