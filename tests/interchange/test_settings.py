from dataclasses import replace

import pytest

from interchange import with_setting
from rulebook.messages import RuleError
from rulebook.presets import PRESETS

COMMANDER = PRESETS["commander"].config


def test_a_scoring_parameter_is_set_beside_the_others():
    config = with_setting(COMMANDER, "win_points", " 5 ")
    assert config.scoring_params == {"win_points": 5, "draw_points": 1, "bye_points": 7}


def test_a_game_parameter_is_set():
    assert with_setting(COMMANDER, "global_wr_seats", "0.3,0.2").game_params == {
        "global_wr_seats": [0.3, 0.2]
    }


def test_an_unknown_scoring_can_be_replaced():
    config = with_setting(
        replace(COMMANDER, scoring_logic="ScoringCarcassonne"), "scoring_logic", "ScoringHareruya"
    )
    assert with_setting(config, "wager_percent", "0.1").scoring_params["wager_percent"] == 0.1


def test_another_scorings_parameter_is_refused_with_those_that_exist():
    with pytest.raises(
        RuleError, match=r"no setting “wager_percent”.*scoring_logic, win_points.*global_wr_seats"
    ):
        with_setting(COMMANDER, "wager_percent", "0.1")


@pytest.mark.parametrize(("name", "text"), [("win_points", "many"), ("scoring_logic", "Elo")])
def test_a_bad_value_is_refused(name, text):
    with pytest.raises(RuleError, match=f"{name} must be"):
        with_setting(COMMANDER, name, text)
