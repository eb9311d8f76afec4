import pytest

from scoring.seasons import DEFAULT_SEASON_PRESET, SEASON_PRESETS, season_rules, season_table
from tests.scoring.seasons import night, placed, totals


def under(name, *events):
    return totals(SEASON_PRESETS[name].rules, *events, achievements=SEASON_PRESETS[name].achievements)


def test_the_default_preset_is_the_default_settings():
    assert SEASON_PRESETS[DEFAULT_SEASON_PRESET].rules == season_rules({})


def test_pod_places_counts_four_matches():
    b = placed("B", 2, 7, "LLW", achievements={"second": 1, "shared-third": 1})
    assert under("pod-places", night("1", "A 22 WDWLW", b)) == "A 15, B 11"


def test_eliminations_punishes_an_early_win():
    a = placed("A", 1, 8, "WD", achievements={"elimination": 3, "early-win": 1})
    assert under("eliminations", night("1", a, "B 1 LD", "C 0 LL")) == "A 5, B 2, C 1"


def test_participation_counts_two_matches_and_rewards_never_missing():
    b = placed("B", 2, 0, "LLL", achievements={"second": 1})
    events = night("1", "A 21 WWW", b), night("2", "B 7 W"), night("nobody came")
    assert under("participation", *events) == "B 8, A 6"


def test_achievements_alone_can_go_below_zero():
    a = placed("A", 1, 7, "W", achievements={"win": 1, "early-win": 1, "endless-combo": 1})
    b = placed("B", 2, achievements={"weekly": 1, "first-blood": 1})
    assert under("achievements", night("1", a, b)) == "B 3, A -1"


@pytest.mark.parametrize(
    ("name", "players", "paid"),
    [
        ("pokemon-challenge", 3, [15]),
        ("pokemon-challenge", 4, [15, 12]),
        ("pokemon-challenge", 16, [15, 12, 10, 10]),
        ("pokemon-challenge", 17, [15, 12, 10, 10, 8, 8, 8, 8]),
        ("pokemon-challenge", 129, [15, 12, 10, 10, *[8] * 4, *[6] * 8, *[4] * 16]),
        ("pokemon-cup", 8, [50, 40, 32, 32]),
        ("pokemon-cup", 128, [50, 40, 32, 32, *[25] * 4, *[20] * 8, *[16] * 16]),
        ("pokemon-cup", 129, [50, 40, 32, 32, *[25] * 4, *[20] * 8, *[16] * 16, *[13] * 32]),
    ],
)
def test_championship_points_need_the_attendance(name, players, paid):
    event = night("1", *(f"P{number} 3" for number in range(players)))
    assert [row.total for row in season_table(SEASON_PRESETS[name].rules, [event]) if row.total] == paid


def test_the_best_four_challenges_are_chosen_by_points_not_by_place():
    wins = [night(str(key), "A") for key in range(3)]
    second_of_two, third_of_eight = night("x", *"BA"), night("y", *"BCADEFGH")
    assert under("pokemon-challenge", *wins, second_of_two, third_of_eight).startswith("A 55, B 30")
