"""Cuts that the format has no values for. The standard fields get the nearest, and our own key the truth."""

from rulebook.cuts import CUT_FORMAT, THIRD_PLACE
from rulebook.rulesets.any_duel import NO_WINNER
from rulebook.rulesets.base import Ruleset
from rulebook.rulesets.commander import TABLE_REPORT

STANDARD_CUTS = (0, 2, 4, 8, 16)  # Those of the format's one game for two.


def is_standardized(ruleset: Ruleset | None) -> bool:
    """Whether other programs know the game, and know fewer cuts of it than we do."""
    return ruleset is not None and CUT_FORMAT in ruleset.game_params and not ruleset.stage_sizes


def standard_size(ruleset: Ruleset | None, size: int) -> int:
    """What the standard fields hold for a cut or a stage: the next size up, or else the largest."""
    if not is_standardized(ruleset):
        return size
    return next((standard for standard in STANDARD_CUTS if standard >= size), STANDARD_CUTS[-1])


def true_size(ruleset: Ruleset | None, standard: int, noted: int | None) -> int:
    """What our own key has `noted` counts unless another program has changed the standard field since."""
    return noted if noted and standard_size(ruleset, noted) == standard else standard


def own_game_params(ruleset: Ruleset | None) -> set[str]:
    """The names of the game's parameters that go in our own key."""
    ours = {THIRD_PLACE.name, NO_WINNER.name, TABLE_REPORT.name}
    return ours | {CUT_FORMAT.name} if is_standardized(ruleset) else ours
