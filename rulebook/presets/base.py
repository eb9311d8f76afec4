from dataclasses import dataclass

from rulebook.config import Config
from rulebook.messages import gettext_noop
from rulebook.rulesets.base import Length

MORE_GAMES = gettext_noop("More games")
ANY_GAME = gettext_noop("Not listed here")


@dataclass(frozen=True, slots=True)
class Minimum:
    """The smallest event that a game's rules allow. Podium runs a smaller one, and says so."""

    players: int
    rounds: int


@dataclass(frozen=True, slots=True)
class Preset:
    name: str
    label: str
    summary: str
    config: Config
    lengths: tuple[tuple[int, Length], ...] = ()  # As `Ruleset.lengths`, where the game has its own.
    group: str = MORE_GAMES  # The heading that it is listed under.
    # Marked text: the published results that a test reproduces with its scoring. Empty if there are none.
    checked_against: str = ""
    minimum: Minimum | None = None
