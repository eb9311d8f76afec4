"""The preset of Catan."""

from rulebook.config import Config
from rulebook.messages import gettext_noop
from rulebook.presets.base import Preset
from rulebook.rulesets.catan import SCHEDULED_GAMES, Catan

PRESET = Preset(
    "catan",
    Catan.label,
    gettext_noop("Tables of four, three scheduled games and a final. Wins first, then victory points."),
    Config(
        ruleset=Catan.name,
        pod_sizes=(4, 3),
        scoring_logic=Catan.default_scoring,
        n_rounds=SCHEDULED_GAMES,
        top_cut=4,
        allow_bye=False,
        options={"round_minutes": 0},
    ),
)
