"""Changing one setting of an event that was read from a file."""

from dataclasses import replace

from rulebook.config import Config
from rulebook.divisions.typed import is_about_divisions, with_division_setting
from rulebook.messages import RuleError, gettext_noop
from rulebook.params import Kind, Param
from rulebook.rulesets import RULESETS
from scoring import SCORINGS

SCORING_LOGIC = Param(
    "scoring_logic",
    Kind.CHOICE,
    "ScoringDefault",
    gettext_noop("Scoring"),
    choices={name: scoring.label for name, scoring in SCORINGS.items()},
)


def with_setting(config: Config, name: str, text: str) -> Config:
    """The settings with the scoring, one of its parameters or one of the game's set as a person types it."""
    if is_about_divisions(name):
        return with_division_setting(config, name, text)
    if name == SCORING_LOGIC.name:
        return replace(config, scoring_logic=SCORING_LOGIC.parse(text))
    scoring, ruleset = SCORINGS.get(config.scoring_logic), RULESETS.get(config.ruleset)
    scoring_params = {param.name: param for param in scoring.params} if scoring else {}
    game_params = {param.name: param for param in ruleset.game_params} if ruleset else {}
    if name in scoring_params:
        return replace(
            config, scoring_params={**config.scoring_params, name: scoring_params[name].parse(text)}
        )
    if name in game_params:
        return replace(config, game_params={**config.game_params, name: game_params[name].parse(text)})
    raise RuleError(
        "unknown_setting",
        gettext_noop("This event has no setting “%(name)s”. It has: %(known)s."),
        name=name,
        known=", ".join([SCORING_LOGIC.name, *scoring_params, *game_params]),
    )
