"""Starting points for a new event. A preset only fills in settings; all stay editable."""

from dataclasses import replace

from rulebook.config import Config
from rulebook.presets import card_games, magic_and_netrunner
from rulebook.presets.base import Preset
from rulebook.registry import Registry
from rulebook.rulesets import ruleset_for
from rulebook.rulesets.base import Length, length_for

__all__ = ["DEFAULT_PRESET", "PRESETS", "Preset", "suggested_length", "with_suggested_length"]

PRESETS: Registry[Preset] = Registry(*magic_and_netrunner.PRESETS, *card_games.PRESETS)
DEFAULT_PRESET = next(iter(PRESETS.values()))


def suggested_length(config: Config, players: int) -> Length:
    """By the table of the game that the event names, or else by its ruleset's."""
    name = config.option("game_name")
    own = (p.lengths for p in PRESETS.values() if p.lengths and p.config.option("game_name") == name)
    return length_for(next(own, ruleset_for(config).lengths), players)


def with_suggested_length(config: Config, players: int) -> Config:
    if config.phase_settings:
        return config  # The games' tables are for plain Swiss.
    length = suggested_length(config, players)
    return replace(config, n_rounds=length.rounds, top_cut=length.cut)
