"""The version that a log's `podium` key and a hand-over file state, so that an older Podium can tell."""

from rulebook.config import Config
from rulebook.cuts import CUT_FORMAT, DOUBLE, SINGLE, THIRD_PLACE
from rulebook.games import takes_any_game
from rulebook.rulesets import RULESETS, team_size_of
from rulebook.rulesets.mtg import Mtg1v1
from rulebook.rulesets.netrunner import Netrunner
from scoring.chains import has_chosen_tiebreakers
from scoring.fixed.places import ByPlace

NEWEST = 3

# By game for two: the sizes and the kinds of cut that version 1 has.
_FIRST_CUTS = {
    Mtg1v1.name: ({0, 2, 4, 8, 16}, {SINGLE}),
    Netrunner.name: ({0, 2, 3, 4, 8, 16}, {SINGLE, DOUBLE}),
}


def version_for(config: Config) -> int:
    """The oldest version that can play an event with these settings."""
    if (
        config.divisions
        or takes_any_game(config)
        or _has_scores_or_places(config)
        or has_chosen_tiebreakers(config)
    ):
        return 3
    return 2 if config.phase_settings or team_size_of(config) > 1 or _has_later_cut(config) else 1


def _has_scores_or_places(config: Config) -> bool:
    ruleset = RULESETS.get(config.ruleset)
    return config.scoring_logic == ByPlace.name or bool(ruleset and ruleset.tally(config))


def _has_later_cut(config: Config) -> bool:
    if config.ruleset not in _FIRST_CUTS:
        return False
    sizes, kinds = _FIRST_CUTS[config.ruleset]
    return (
        config.top_cut not in sizes
        or config.game_params.get(CUT_FORMAT.name, SINGLE) not in kinds
        or bool(config.game_params.get(THIRD_PLACE.name))
    )
