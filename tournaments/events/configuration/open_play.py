"""The settings that an event has no use for when all its play is open."""

from dataclasses import replace

from rulebook.config import Config
from rulebook.messages import gettext_noop
from rulebook.params import Param
from rulebook.phases import scoring_phases
from rulebook.rulesets import ruleset_for

_FOR_ROUNDS = (
    "n_rounds",
    "allow_bye",
    "max_byes",
    "pairing_defaults.",
    "scoring_params.bye_points",
    "scoring_params.points_for_bye",
    *(f"options.{name}" for name in ("byes_first", "meet_new_people", "seeded_round", "cut_odds")),
)
_FOR_A_CUT = tuple(f"options.{name}" for name in ("round_minutes", "hide_overtime", "shuffle_tables"))
_KEEP_APART = "options.keep_apart"


def is_all_open(config: Config) -> bool:
    return bool(config.phase_settings) and not any(
        phase.format.has_rounds for phase in scoring_phases(config)
    )


def for_open_play(config: Config, param: Param) -> Param:
    """Return the parameter, out of sight where it has no effect. It can still be set."""
    if param.name.startswith(_FOR_ROUNDS):
        return replace(param, visible_when={"top_cut": []})
    if param.name in _FOR_A_CUT:
        return replace(param, visible_when={"top_cut": list(ruleset_for(config).playoffs)})
    if param.name == _KEEP_APART:
        # With no first round, any choice but "never" holds all night.
        own = "first_round" if config.option("keep_apart") == "first_round" else "swiss"
        return replace(param, choices={own: gettext_noop("Always"), "never": param.choices["never"]})
    return param
