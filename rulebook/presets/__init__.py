"""Starting points for a new event. A preset only fills in settings; all stay editable."""

from dataclasses import asdict, replace

from rulebook.config import Config
from rulebook.messages import Message, gettext_noop
from rulebook.names import identity
from rulebook.presets import any_game, card_games, catan, magic_and_netrunner
from rulebook.presets.base import Preset
from rulebook.registry import Registry
from rulebook.rulesets import ruleset_for
from rulebook.rulesets.base import Length, length_for

__all__ = [
    "DEFAULT_PRESET",
    "PRESETS",
    "Preset",
    "below_minimum",
    "preset_of_game",
    "suggested_length",
    "with_suggested_length",
]

PRESETS: Registry[Preset] = Registry(
    *magic_and_netrunner.PRESETS, catan.PRESET, *card_games.PRESETS, *any_game.PRESETS
)
DEFAULT_PRESET = next(iter(PRESETS.values()))


def preset_of_game(config: Config) -> Preset | None:
    """The preset of the game that the event names, if Podium has one."""
    name = identity(config.option("game_name"))
    same = (preset for preset in PRESETS.values() if identity(preset.config.option("game_name")) == name)
    return next(same, None) if name else None


def suggested_length(config: Config, players: int) -> Length:
    """By the table of the game that the event names, or else by its ruleset's."""
    preset = preset_of_game(config)
    if preset and preset.lengths and preset.config.ruleset == config.ruleset:
        return length_for(preset.lengths, players)
    return ruleset_for(config).suggested_length(players)


def below_minimum(config: Config, players: int) -> Message | None:
    """What to tell the organizer of an event that is smaller than its game's rules allow."""
    preset = preset_of_game(config)
    if not (preset and (minimum := preset.minimum)):
        return None
    if players >= minimum.players and config.n_rounds >= minimum.rounds:
        return None
    template = gettext_noop(
        "The rules of %(game)s ask for at least %(players)s players and %(rounds)s rounds. "
        "Podium runs a smaller event all the same."
    )
    return Message(template, {"game": Message(preset.label), **asdict(minimum)})


def with_suggested_length(config: Config, players: int) -> Config:
    if config.phase_settings:
        return config  # The games' tables are for plain Swiss.
    length = suggested_length(config, players)
    if length.last_round:
        *earlier, last = map(config.round_settings, range(1, length.rounds + 1))
        last = replace(last, ruleset_params={**last.ruleset_params, **length.last_round})
        config = replace(config, pairing_rounds=(*earlier, last))
    return replace(config, n_rounds=length.rounds, top_cut=length.cut)
