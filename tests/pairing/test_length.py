"""The limit of 50 rounds, which Swiss and the cut share."""

from dataclasses import replace
from random import Random

import pytest

from interchange import FORMATS, read_event, read_log, write_log
from pairing import add_round, config_warnings
from pairing.simulation import play_round
from rulebook.config import PhaseSettings
from rulebook.messages import RuleError
from rulebook.presets import PRESETS
from rulebook.schedule import check_length, most_swiss_rounds
from tests.events import DISTINCT_PRESETS, event, play
from tests.pairing.support import made_up

CUTS = [
    ("commander", 0, {}, 50),
    ("commander", 4, {}, 49),
    ("commander", 16, {}, 48),
    ("commander", 40, {}, 47),
    ("mtg", 2, {}, 49),
    ("mtg", 8, {}, 47),
    ("netrunner", 0, {}, 50),
    ("netrunner", 3, {}, 48),
    ("netrunner", 4, {}, 45),
    ("netrunner", 16, {}, 41),
    ("netrunner", 16, {"cut_format": "single"}, 46),
]


def duels_played(rounds, **config):
    tournament = event("mtg", "ABCD", n_rounds=rounds, **config)
    for _ in range(rounds):
        tournament = play(tournament, "AB 20", "CD 20")
    return tournament


@pytest.mark.parametrize(("preset", "cut", "game_params", "most"), CUTS)
def test_a_cut_holds_back_only_its_own_rounds(preset, cut, game_params, most):
    config = replace(PRESETS[preset].config, n_rounds=most, top_cut=cut, game_params=game_params)

    assert most_swiss_rounds(config) == most
    check_length(config)
    with pytest.raises(RuleError, match=f"at most {most} "):
        check_length(replace(config, n_rounds=most + 1))


@pytest.mark.parametrize("preset", DISTINCT_PRESETS)
def test_fifty_swiss_rounds_are_paired_exported_and_read_again(preset):
    config = replace(PRESETS[preset].config, n_rounds=50, top_cut=0)
    # Modified Hareruya is slow to score, so the preset's own scoring pairs only the last round.
    plain, players = {"scoring_logic": "ScoringDefault", "scoring_params": {}}, 4
    if preset == "round-robin":  # Its field sets its length.
        plain, players = {"phase_settings": (PhaseSettings(preset, params={"double": True}),)}, 26
        config = replace(config, **plain)
    earlier = made_up(preset, players, 49, n_rounds=50, **plain)
    played = play_round(add_round(replace(earlier, config=config), 1), Random(1))

    assert len(played.swiss_rounds) == 50
    for format_ in FORMATS.values():
        if format_.suits(played):
            read = read_event(format_.export(played)).tournament
            assert (len(read.swiss_rounds), read.config.top_cut) == (50, 0), format_.name


def test_the_longest_swiss_and_its_cut_make_a_log_that_is_read_again():
    played = made_up("mtg", 8, None, n_rounds=47, top_cut=8)

    assert len(read_log(write_log(played)).tournament.rounds) == 50


@pytest.mark.parametrize(("rounds", "cut"), [(45, 4), (46, 0)])
def test_a_cjson_is_given_the_usual_cut_only_where_it_fits(rounds, cut):
    played = made_up("netrunner", 16, None, n_rounds=rounds, top_cut=0)

    assert read_event(FORMATS["cjson"].export(played)).tournament.config.top_cut == cut


def test_a_planned_cut_that_could_not_end_is_not_begun():
    tournament = duels_played(49, top_cut=4)

    assert any("at most 48 Swiss rounds" in str(warning) for warning in config_warnings(tournament.config))
    with pytest.raises(RuleError, match="round 49 is already published"):
        add_round(tournament, 1)
    shorter = replace(tournament, config=replace(tournament.config, top_cut=2))
    assert add_round(shorter, 1).rounds[-1].stage == 2


def test_no_round_follows_the_fiftieth():
    in_cut = play(duels_played(49, top_cut=4), "AD 20", "BC 20", stage=4)

    for tournament in (duels_played(50, top_cut=0), in_cut):
        with pytest.raises(RuleError, match="holds 50 rounds, and all have been played"):
            add_round(tournament, 1)
