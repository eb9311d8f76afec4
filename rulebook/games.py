"""Which game an event is of. Several games share one ruleset, so the ruleset alone does not say."""

from functools import cache

from rulebook.config import Config
from rulebook.messages import Message, gettext_noop, verbatim
from rulebook.names import identity, tidy
from rulebook.presets import preset_of_game
from rulebook.rulesets import RULESETS

MAX_KEY_LENGTH = 100
_OWN_PREFIX = "custom:"


def game_name(config: Config) -> Message:
    """The name that the event gives its game, which is never translated, or else its ruleset's."""
    if name := tidy(config.option("game_name")):
        return verbatim(name)
    if takes_any_game(config):
        return Message(gettext_noop("Unnamed game"))
    ruleset = RULESETS.get(config.ruleset)
    return Message(ruleset.label) if ruleset else verbatim(config.ruleset)


def game_key(config: Config) -> str:
    """What events of one game have in common, whatever the case and spacing of its name.

    It is a ruleset's name, the name of the game's preset, or `custom:` and the name that the organizer gave.
    """
    name = identity(config.option("game_name"))
    if not name:
        return config.ruleset
    preset = preset_of_game(config)
    return _rulesets_by_label().get(name) or (preset.name if preset else _OWN_PREFIX + name)[:MAX_KEY_LENGTH]


def takes_any_game(config: Config) -> bool:
    """Whether the event's ruleset leaves the game's name to its settings."""
    return config.ruleset in RULESETS and RULESETS[config.ruleset].any_game


def is_unnamed(config: Config) -> bool:
    """Whether the organizer has yet to say which game it is."""
    return takes_any_game(config) and not tidy(config.option("game_name"))


@cache
def _rulesets_by_label() -> dict[str, str]:
    return {identity(ruleset.label): name for name, ruleset in RULESETS.items() if not ruleset.any_game}
