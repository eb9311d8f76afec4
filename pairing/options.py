from typing import Any

from rulebook.config import Config
from rulebook.options import PAIRING_OPTIONS
from rulebook.params import resolve
from rulebook.rulesets import ruleset_for


def pairing_options(config: Config) -> dict[str, Any]:
    """Every pairing option, checked. One that the game has no use for stays at its default."""
    applicable = ruleset_for(config).pairing_options
    if config.option("by_standing_needs_cut") and not config.top_cut:
        applicable -= {"last_round_by_standing"}
    return resolve(PAIRING_OPTIONS, {name: v for name, v in config.options.items() if name in applicable})
