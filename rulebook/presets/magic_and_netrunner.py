"""The presets of Commander, of Magic for two and for teams, and of Netrunner."""

from dataclasses import replace

from rulebook.config import Config, PhaseSettings, StandingsExport
from rulebook.formats.draft import Draft
from rulebook.formats.open_play import OpenPlay
from rulebook.formats.round_robin import RoundRobin
from rulebook.messages import gettext_noop
from rulebook.params import Values
from rulebook.presets.base import Preset
from rulebook.rulesets.commander import Commander
from rulebook.rulesets.mtg import Mtg1v1
from rulebook.rulesets.netrunner import Netrunner
from rulebook.rulesets.trios import Trios
from rulebook.rulesets.two_headed_giant import TwoHeadedGiant

_COMMANDER = gettext_noop("Commander")
_MAGIC = gettext_noop("Magic: The Gathering")
_NETRUNNER = gettext_noop("Netrunner")


def _pods(scoring: str, minutes: int, params: Values, **options: object) -> Config:
    return Config(
        ruleset=Commander.name,
        pod_sizes=(4, 3),
        scoring_logic=scoring,
        scoring_params=params,
        n_rounds=3,
        top_cut=4,
        # At 1, a repeat opponent costs more than a second short pod.
        pairing_defaults={"small_pod_penalty": 1},
        standings_export=StandingsExport(fields=(0, 2, 4, 3, 7, 6, 11, 12)),
        options={"round_minutes": minutes, **options},
    )


def _open_pods() -> Config:
    points = {"win_points": 7, "draw_points": 1, "bye_points": 7}
    config = _pods("ScoringDefault", 0, points, keep_apart="swiss")
    # The length is that of a simulated evening. A real one lasts until its queue is closed.
    return replace(config, n_rounds=5, top_cut=0, phase_settings=(PhaseSettings(OpenPlay.name),))


def _duels(draw_points: int, floor: str) -> Config:
    return Config(
        ruleset=Mtg1v1.name,
        pod_sizes=(2,),
        scoring_logic="Scoring1v1",
        scoring_params={
            "win_points": 3,
            "draw_points": draw_points,
            "bye_points": 3,
            "tiebreak_floor": floor,
        },
        n_rounds=5,
        top_cut=8,
        max_byes=1,
        options={"round_minutes": 50},
    )


def _duels_as(format_: str) -> Config:
    return replace(_duels(1, "0.33"), n_rounds=3, top_cut=0, phase_settings=(PhaseSettings(format_),))


def _teams(ruleset: str, games_to_win: int) -> Config:
    return replace(
        _duels(1, "0.33"),
        ruleset=ruleset,
        n_rounds=3,
        top_cut=0,
        match_defaults={"games_to_win": games_to_win},
    )


def _netrunner(*, single_sided: bool) -> Config:
    return Config(
        ruleset=Netrunner.name,
        pod_sizes=(2,),
        scoring_logic=Netrunner.default_scoring,
        scoring_params={"bye_points": 3 if single_sided else 6},
        n_rounds=4,
        top_cut=4,
        max_byes=1,
        game_params={"single_sided": single_sided},
        options={"round_minutes": 40 if single_sided else 65},
    )


PRESETS = (
    Preset(
        "commander",
        gettext_noop("Commander"),
        gettext_noop("Pods of 4, then 3. A win is 7 points and a draw 1. 75 minutes."),
        _pods("ScoringDefault", 75, {"win_points": 7, "draw_points": 1, "bye_points": 7}),
        group=_COMMANDER,
    ),
    Preset(
        "cedh",
        gettext_noop("cEDH"),
        gettext_noop("A win is 5 points and a draw 1, with TopDeck-style opponent win rate. 80 minutes."),
        _pods(
            "ScoringDefault",
            80,
            {"win_points": 5, "draw_points": 1, "bye_points": 5, "tiebreakers": "opponent_win_rate"},
        ),
        group=_COMMANDER,
        checked_against=gettext_noop("the records and order of two events on TopDeck"),
    ),
    Preset(
        "hareruya",
        gettext_noop("Hareruya wagers"),
        gettext_noop("Pods where each player wagers part of a stack and the winner takes the pot."),
        _pods("ScoringHareruya", 75, {}),
        group=_COMMANDER,
    ),
    Preset(
        "modified-hareruya",
        gettext_noop("Modified Hareruya"),
        gettext_noop("Wagers, averaged so that the order of the rounds does not matter."),
        _pods("ScoringModifiedHareruya", 75, {}),
        group=_COMMANDER,
    ),
    Preset(
        "mtg",
        gettext_noop("Magic 1v1"),
        gettext_noop("Best of three under the Magic Tournament Rules. 50 minutes."),
        _duels(1, "0.33"),
        group=_MAGIC,
        checked_against=gettext_noop("the points and tiebreakers of one event on ManaTraders"),
    ),
    Preset(
        "mtg-melee",
        gettext_noop("Magic 1v1, as on Melee"),
        gettext_noop("Best of three, with tiebreakers floored at 1/3 instead of 0.33."),
        _duels(1, "1/3"),
        group=_MAGIC,
        checked_against=gettext_noop("the order and tiebreakers of eight events on Melee"),
    ),
    Preset(
        "old-school",
        gettext_noop("Old School"),
        gettext_noop("Best of three where a draw scores nothing."),
        _duels(0, "0.33"),
        group=_MAGIC,
    ),
    Preset(
        "netrunner",
        gettext_noop("Netrunner"),
        gettext_noop("A game on each side every round, 3 points a game, and a double-elimination cut."),
        _netrunner(single_sided=False),
        group=_NETRUNNER,
        checked_against=gettext_noop("the order and tiebreakers of five events on Cobra"),
    ),
    Preset(
        "netrunner-single",
        gettext_noop("Netrunner, single-sided"),
        gettext_noop("One game a round, with Corp and Runner kept in balance."),
        _netrunner(single_sided=True),
        group=_NETRUNNER,
    ),
    Preset(
        "draft",
        gettext_noop("Booster draft"),
        gettext_noop("Pods of about eight draft, build, and play three rounds among themselves."),
        _duels_as(Draft.name),
        group=_MAGIC,
    ),
    Preset(
        "round-robin",
        gettext_noop("Round robin"),
        gettext_noop("Everyone plays everyone at Magic 1v1, on a schedule that is known in advance."),
        _duels_as(RoundRobin.name),
        group=_MAGIC,
    ),
    Preset(
        "commander-open",
        gettext_noop("Commander open play"),
        gettext_noop("A casual night with no rounds: pods start by power bracket as players come free."),
        _open_pods(),
        group=_COMMANDER,
    ),
    Preset(
        "commander-places",
        gettext_noop("Commander league, by place"),
        gettext_noop("Tables report everyone's place, for 6, 4, 2 and 0 points. 75 minutes."),
        replace(
            _pods("ScoringByPlace", 75, {"place_points": [6, 4, 2, 0]}),
            top_cut=0,
            game_params={"table_report": "places"},
        ),
        group=_COMMANDER,
    ),
    Preset(
        "two-headed-giant",
        gettext_noop("Two-Headed Giant"),
        gettext_noop("Teams of two share one game of Magic a round. 50 minutes."),
        _teams(TwoHeadedGiant.name, games_to_win=1),
        group=_MAGIC,
    ),
    Preset(
        "mtg-trios",
        gettext_noop("Magic trios"),
        gettext_noop("Teams of three play seat against seat, and more wins take the round. 50 minutes."),
        _teams(Trios.name, games_to_win=2),
        group=_MAGIC,
        checked_against=gettext_noop("the order, points and OMW of two events on TopDeck"),
    ),
)
