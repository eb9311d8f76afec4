"""A game that the organizer names, in pods. `custom`, its twin for two, is among the card games."""

from rulebook.config import Config
from rulebook.messages import gettext_noop
from rulebook.presets.base import ANY_GAME, Preset
from rulebook.rulesets.any_pod import AnyPod

PRESETS = (
    Preset(
        "custom-pods",
        gettext_noop("Another game, in pods"),
        gettext_noop("You name a game for three to six, and choose what a table reports and how it scores."),
        Config(
            ruleset=AnyPod.name,
            pod_sizes=(4, 3),
            scoring_logic=AnyPod.default_scoring,
            scoring_params={"win_points": 5, "draw_points": 1, "bye_points": 5},
            n_rounds=3,
            pairing_defaults={"small_pod_penalty": 1},
            options={"game_name": "", "round_minutes": 60},
        ),
        group=ANY_GAME,
    ),
)
