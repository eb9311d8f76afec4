"""Standings, files, seasons and odds in an event whose points start again."""

from dataclasses import replace

import pytest

import interchange
from rulebook.config import Advancement, PhaseSettings
from rulebook.phases import with_phases
from rulebook.presets import PRESETS
from scoring import compute_standings, odds_available
from scoring.seasons import results_of
from tests.events import uid
from tests.tournaments.room import text_of


@pytest.fixture
def room(planned):
    """D and H are out after round 2, and round 3 has been played from no points."""
    planned.set({"phases.2.carries_points": False})
    planned.start_round()
    planned.finish_round()
    return planned


@pytest.mark.parametrize("page", [("standings",), ("sheet", "standings"), ("projector",)])
def test_a_divider_stands_above_those_who_did_not_go_on(room, desk, page):
    text = text_of(desk.get(room.staff_url(*page)))
    assert text.count("Out after round 2") == 1
    assert text.partition("Out after round 2")[2].lstrip().startswith("7")


def test_the_api_and_the_export_say_who_is_out_and_why_the_points_differ(room, api):
    answer = api.get(room.api_url("standings/")).json()
    assert [row.get("out_after") for row in answer["rows"]] == [None] * 6 + [2] * 2
    assert "started again in round 3" in answer["notes"][-1]
    lines = (
        interchange.standings_table(room.event, compute_standings(room.event), "csv").decode().splitlines()
    )
    assert [line.rpartition(",")[2] for line in lines] == ["out after round", *[""] * 6, "2", "2"]


def test_the_standings_draw_the_line_of_the_cut_that_comes_next(planned, desk):
    text = text_of(desk.get(planned.staff_url("standings")))
    assert "Those with at least 3 points go on. 7" in text
    assert "Cut to the top" not in text


def test_players_read_the_phases_on_the_about_page(planned, client):
    text = text_of(client.get(planned.public_url("about")))
    assert "1. Swiss Rounds2 CutThose with at least 3 points go on." in text.replace("2Cut", "2 Cut")


def test_a_season_counts_every_round(room):
    placement = next(each for each in results_of(room.event).placements if each.person == uid("A"))
    assert (len(placement.outcomes), placement.points) == (3, 6 + room.points("A"))


@pytest.mark.parametrize(("name", "told"), [("log", "counts every round"), ("mtgr", "Phases, their groups")])
def test_other_formats_say_what_they_leave_out(room, name, told):
    assert any(told in str(loss) for loss in interchange.FORMATS[name].losses(room.event))


@pytest.mark.parametrize(
    ("first", "second", "available"),
    [
        (PhaseSettings("draft", 3), PhaseSettings(rounds=5), True),
        (PhaseSettings("draft", 7), PhaseSettings(rounds=1), False),
        (PhaseSettings(rounds=3), PhaseSettings(rounds=5, carries_points=False), False),
        (PhaseSettings(rounds=6, advancement=Advancement(top=16)), PhaseSettings(rounds=2), False),
        (
            PhaseSettings(rounds=6, advancement=Advancement(top=16), has_advanced=True),
            PhaseSettings(rounds=2),
            True,
        ),
    ],
)
def test_there_are_odds_only_where_the_rest_is_plain_swiss(first, second, available):
    config = with_phases(replace(PRESETS["mtg"].config, top_cut=8), [first, second])
    assert odds_available(config, [0] * 6) is available
