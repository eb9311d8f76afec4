from dataclasses import dataclass

from rulebook.config import Config
from rulebook.rulesets.base import Length


@dataclass(frozen=True, slots=True)
class Preset:
    name: str
    label: str
    summary: str
    config: Config
    lengths: tuple[tuple[int, Length], ...] = ()  # As `Ruleset.lengths`, where the game has its own.
