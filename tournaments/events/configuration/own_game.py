"""The settings of a game that the organizer names, and has played by two or in pods."""

from dataclasses import replace

from rulebook.config import Config
from rulebook.games import takes_any_game
from rulebook.messages import gettext_noop
from rulebook.params import Kind, Param
from rulebook.presets import PRESETS, preset_of_game
from rulebook.rulesets import RULESETS

_FOR_TWO, _IN_PODS = PRESETS["custom"].config, PRESETS["custom-pods"].config
_MODELS = {model.ruleset: model for model in (_FOR_TWO, _IN_PODS)}
# What means nothing, or something else, at the other kind of table.
_OF_THE_TABLES = (
    "ruleset",
    "pod_sizes",
    "scoring_logic",
    "scoring_params",
    "allow_bye",
    "max_byes",
    "game_params",
    "pairing_defaults",
    "match_defaults",
    "pairing_rounds",
    "playoff_rounds",
)


def tables_params(config: Config) -> tuple[Param, ...]:
    """Return the choice between two players and pods, unless Podium knows how the game is played."""
    if not takes_any_game(config) or preset_of_game(config):
        return ()
    param = Param(
        "ruleset",
        Kind.CHOICE,
        config.ruleset,
        gettext_noop("How it is played"),
        gettext_noop(
            "Changing it resets the scoring and the match and pairing settings, so save before you set "
            "those. It is fixed once round 1 is paired."
        ),
        choices={
            _FOR_TWO.ruleset: gettext_noop("One against one"),
            _IN_PODS.ruleset: gettext_noop("In pods"),
        },
    )
    return (param,)


def changes_tables(before: str, after: str) -> bool:
    """Return whether these two rulesets are the two ways to play the organizer's own game."""
    return {before, after} == _MODELS.keys()


def with_tables(config: Config, ruleset: str) -> Config:
    """Return the settings for the other kind of table. The room's options and the rounds stay."""
    model = _MODELS[ruleset]
    top_cut = config.top_cut if config.top_cut in RULESETS[ruleset].playoffs else 0
    return replace(
        config,
        top_cut=top_cut,
        n_rounds=config.n_rounds or (0 if top_cut else model.n_rounds),
        **{name: getattr(model, name) for name in _OF_THE_TABLES},
    )
