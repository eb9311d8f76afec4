"""The games that Podium runs. A new one is a module here and an entry in `RULESETS`."""

from rulebook.config import Config
from rulebook.messages import RuleError, gettext_noop
from rulebook.registry import Registry
from rulebook.rulesets.any_duel import AnyDuel
from rulebook.rulesets.any_pod import AnyPod
from rulebook.rulesets.base import Ruleset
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


def team_size_of(config: Config) -> int:
    """How many people make one entry. In a game that Podium does not know, one."""
    ruleset = RULESETS.get(config.ruleset)
    return ruleset.team_size if ruleset else 1


def has_commanders(config: Config) -> bool:
    """Whether players are asked for one. In a game that Podium does not know, they are."""
    ruleset = RULESETS.get(config.ruleset)
    return ruleset is None or ruleset.has_commanders
