"""The games that Podium runs. A new one is a module here and an entry in `RULESETS`."""

from contextlib import suppress
from dataclasses import replace

from rulebook.config import Config
from rulebook.messages import RuleError, gettext_noop
from rulebook.registry import Registry
from rulebook.rulesets.any_duel import AnyDuel
from rulebook.rulesets.any_pod import AnyPod
from rulebook.rulesets.base import Ruleset
from rulebook.rulesets.catan import Catan
from rulebook.rulesets.commander import Commander
from rulebook.rulesets.mtg import Mtg1v1
from rulebook.rulesets.netrunner import Netrunner
from rulebook.rulesets.trios import Trios
from rulebook.rulesets.two_headed_giant import TwoHeadedGiant

RULESETS: Registry[Ruleset] = Registry(
    Commander(),
    Mtg1v1(),
    Netrunner(),
    TwoHeadedGiant(),
    Trios(),
    AnyDuel(),
    AnyPod(),
    Catan(),
)


def ruleset_for(config: Config) -> Ruleset:
    if config.ruleset not in RULESETS:
        raise RuleError(
            "unknown_ruleset",
            gettext_noop(
                "Podium does not know the game “%(name)s”. Choose a game in the settings to carry on."
            ),
            name=config.ruleset,
        )
    return RULESETS[config.ruleset]


def with_own_params(config: Config) -> Config:
    """Take the game's parameters out of `extra`, where a Podium that lacked the game has put them."""
    ruleset = RULESETS.get(config.ruleset) if config.extra else None
    for param in ruleset.game_params if ruleset else ():
        if param.name in config.extra:
            extra = dict(config.extra)
            with suppress(RuleError):
                found = {param.name: param.clean(extra.pop(param.name))}
                config = replace(config, game_params={**found, **config.game_params}, extra=extra)
    return config


def team_size_of(config: Config) -> int:
    """How many people make one entry. In a game that Podium does not know, one."""
    ruleset = RULESETS.get(config.ruleset)
    return ruleset.team_size if ruleset else 1


def has_commanders(config: Config) -> bool:
    """Whether the game's usual decks have one. In a game that Podium does not know, they may."""
    ruleset = RULESETS.get(config.ruleset)
    return ruleset is None or ruleset.has_commanders
