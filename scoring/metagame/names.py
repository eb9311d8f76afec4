"""What someone's deck is called."""

import re
from collections.abc import Mapping, Sequence

from rulebook.config import Config
from rulebook.names import tidy
from rulebook.rulesets import RULESETS

# By the UID of a player or a team's member: a name for each side, or just one. An unknown deck's is blank.
Decks = Mapping[str, Sequence[str]]

_BETWEEN_SIDES = re.compile(r"(?:^| )/(?: |$)")


def sides_of(config: Config) -> tuple[str, ...]:
    """The marked names of the sides that each have a deck, or one blank in a game without sides."""
    ruleset = RULESETS.get(config.ruleset)
    return ruleset.sides if ruleset and ruleset.side_details else ("",)


def deck_names(archetype: str, otherwise: Sequence[str]) -> tuple[str, ...]:
    """A name for each side: the archetype, or else that side's commander or identity in `otherwise`.

    Where a game has sides, "Glacier / Rig" names one each, "Glacier /" only the first, and "Glacier" both.
    """
    named = [tidy(part) for part in _BETWEEN_SIDES.split(tidy(archetype))]
    if len(named) != len(otherwise):
        named = [tidy(archetype)] * len(otherwise)
    return tuple(own or tidy(other) for own, other in zip(named, otherwise, strict=True))


def archetype_for(names: Sequence[str]) -> str:
    """The archetype that gives each side its name. A blank leaves a side to its commander or identity."""
    if len(names) == 1:
        return tidy(names[0])
    parts = [_BETWEEN_SIDES.sub("/", tidy(name)).strip("/") for name in names]
    return tidy(" / ".join(parts)) if any(parts) else ""
