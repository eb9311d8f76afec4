"""The scorings on offer. A new one is a module and an entry in `SCORINGS`."""

from rulebook.config import Config
from rulebook.messages import RuleError, gettext_noop
from rulebook.registry import Registry
from scoring.base import Scoring
from scoring.fixed.catan import ByWins
from scoring.fixed.duels import Duels
from scoring.fixed.netrunner import ByTheGame
from scoring.fixed.places import ByPlace
from scoring.fixed.pods import Pods
from scoring.wagers.hareruya import Hareruya
from scoring.wagers.modified import ModifiedHareruya

SCORINGS: Registry[Scoring] = Registry(
    Pods(), Duels(), ByTheGame(), Hareruya(), ModifiedHareruya(), ByPlace(), ByWins()
)


def scoring_for(config: Config) -> Scoring:
    if config.scoring_logic not in SCORINGS:
        raise RuleError(
            "unknown_scoring",
            gettext_noop(
                "Podium does not know the scoring “%(name)s”. Choose a scoring in the settings to carry on."
            ),
            name=config.scoring_logic,
        )
    return SCORINGS[config.scoring_logic]
