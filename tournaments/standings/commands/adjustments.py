"""Points adjustments are kept out of a scoring that cannot count them."""

from rulebook.config import Config
from rulebook.messages import RuleError, gettext_noop
from scoring import SCORINGS
from tournaments.core.text import listed
from tournaments.models import Tournament


def takes_adjustments(config: Config) -> bool:
    scoring = SCORINGS.get(config.scoring_logic)
    return scoring is not None and scoring.takes_adjustments


def check_adjustment(tournament: Tournament, points: int) -> None:
    """Refuse points that the scoring cannot count. 0 passes, so that an imported one can be removed."""
    if points and not takes_adjustments(tournament.config):
        raise RuleError(
            "no_adjustments",
            gettext_noop("This event's scoring cannot count a points adjustment. Only fixed points can."),
        )


def refuse_if_adjustments_lapse(tournament: Tournament, config: Config) -> None:
    """Refuse a new scoring that would leave out the adjustments which players have."""
    if not takes_adjustments(config) and (players := list(tournament.players.exclude(adjustment=0))):
        raise RuleError(
            "no_adjustments",
            gettext_noop("That scoring cannot count a points adjustment. First remove those of: %(names)s."),
            names=listed(players),
        )
