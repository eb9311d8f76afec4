from dataclasses import replace
from fractions import Fraction
from statistics import mean

import pytest

from rulebook.messages import RuleError
from rulebook.snapshot import Status
from scoring import PlayerRef, compute_standings, explain
from tests.events import event, letters, play, uid, uids, with_players
from tests.scoring.builders import NON_LINEAR, PRESETS, random_event, with_params

TWO_ROUNDS = play(play(event("mtg", "ABCDE"), "AB 2-0", "CD 2-1", byes="E"), "AC 2-1", "BD 1-1")


def why(tournament, name):
    return explain(tournament, compute_standings(tournament), uid(name))


def text(section):
    return [
        [letters([c.uid]) if isinstance(c, PlayerRef) else str(c) for c in line] for line in section.lines
    ]


def test_neighbours_are_separated_by_the_first_number_that_differs():
    explanation = why(TWO_ROUNDS, "B")
    assert (explanation.above.uid, explanation.below.uid) == uids("ED")
    assert str(explanation.above.message) == "Points: E has 3 and B has 1."
    assert str(explanation.below.message) == "Opponents' match-win percentage: B has 66.50% and D has 41.50%."


def test_the_ends_of_the_table_have_one_neighbour():
    assert (why(TWO_ROUNDS, "A").above, why(TWO_ROUNDS, "D").below) == (None, None)


def test_close_values_get_enough_decimals_to_differ():
    tournament = with_params(play(event("hareruya", "ABC"), "ABC 1"), wager_percent=1e-8)
    assert str(why(tournament, "A").below.message) == "Stack: A has 1000.00002 and B has 999.99999."


def test_a_tiebreaker_that_runs_downwards_says_so():
    message = why(play(event("commander", "ABCD"), "ABCD d"), "D").below.message
    assert str(message) == "Average seat, where lower is better: D has 0.00% and C has 28.83%."


def test_a_full_tie_is_called_arbitrary_and_an_unplayed_event_goes_by_name():
    assert "level on everything, so their order is arbitrary." in str(
        why(play(event("mtg", "AB"), "AB id"), "A").below.message
    )
    assert "A comes before B by name" in str(why(event("mtg", "AB"), "A").below.message)


def test_playoff_places_are_explained_by_stage_then_seed():
    tournament = play(play(TWO_ROUNDS, "AB 0-2", "CE 2-0", stage=4), "CB", stage=2)
    tournament = replace(tournament, seeds=uids("ACEB"))
    assert [str(why(tournament, name).below.message) for name in "CBAE"] == [
        "Level in the playoff: C is seed 2 and B is seed 4.",
        "Final: B is still playing; A was not in it.",
        "Level in the playoff: A is seed 1 and E is seed 3.",
        "E made the cut and D did not.",
    ]
    assert text(why(tournament, "A").sections[0]) == [["Top 4", "was knocked out"]]


def test_each_opponent_is_shown_with_record_value_and_floor():
    assert text(why(TWO_ROUNDS, "A").sections[1]) == [
        ["1", "B", "0-1-1", "33.00%", "Raised to the floor from 16.67%"],
        ["2", "C", "1-1-0", "50.00%", ""],
    ]


def test_a_bye_is_shown_wherever_it_matters():
    _, omw, gw, _ = why(TWO_ROUNDS, "E").sections
    assert text(omw) == [["1", "Bye", "", "", "Not counted"]]
    assert text(gw) == [["1", "Bye", "6", "6", "Counts as 2-0"], ["", "Total", "6", "6", ""]]


def test_each_wager_is_shown():
    explanation = why(play(play(play(event("hareruya", "ABCD"), "ABCD 1"), byes="A"), "ABCD 2"), "A")
    assert text(explanation.sections[0]) == [
        ["", "Start", "", "", "1000.00"],
        ["1", "Win", "70.00", "280.00", "1210.00"],
        ["2", "Bye", "0.00", "0.00", "1210.00"],
        ["3", "Loss", "84.70", "0.00", "1125.30"],
    ]
    assert explanation.stacks == pytest.approx([1000, 1210, 1210, 1125.3])
    assert "wagers 7% of" in str(explanation.sections[0].summary)


def test_modified_hareruya_shows_each_rounds_mean_over_the_orders():
    explanation = why(play(play(event("modified-hareruya", "ABCD"), "ABCD 1"), "ABCD 2"), "A")
    assert text(explanation.sections[0])[1:] == [
        ["1", "Win", "67.55", "280.00", "1212.45"],
        ["2", "Loss", "77.35", "0.00", "1135.10"],
    ]


def check_section(section, value):
    """Whatever a section lists must come to the number that it explains."""
    headers, lines = list(map(str, section.headers)), text(section)
    assert all(len(line) == len(headers) for line in lines)
    assert "%(" not in str(section.summary)
    if "Value used" in headers:
        used = [Fraction(cell[:-1]) / 100 for line in lines if (cell := line[headers.index("Value used")])]
        assert not used or abs(mean(used) - value) <= Fraction(1, 20_000)
    elif headers[-1] == "Points":
        assert sum(int(line[-1]) for line in lines) == value
    elif "On offer" in headers:
        earned, possible = map(int, lines[-1][2:4])
        assert max(Fraction("0.33"), Fraction(earned, possible or 1)) == value
    elif "Wagered" in headers:
        assert float(lines[-1][-1]) == pytest.approx(value, abs=0.0051)
    else:
        assert len(lines) == value


@pytest.mark.parametrize("preset", PRESETS)
def test_the_lines_of_every_section_come_to_its_number(preset):
    for seed in range(20):
        tournament = random_event(seed, preset, pending=0.2, mishaps=0.15)
        standings = compute_standings(tournament)
        for row in standings.rows:
            explanation = explain(tournament, standings, row.uid)
            columns = (standings.points_column, *standings.columns)
            for column, section in zip(columns, explanation.sections, strict=True):
                assert section.value == column.format(row.value(column))
                check_section(section, row.value(column))
            assert explanation.stacks[4:] == pytest.approx(
                [row.points] if "hareruya" in preset else [], abs=1e-8
            )


@pytest.mark.parametrize("rounds", [6, 9, 16])
def test_mean_wagers_add_up_however_the_mean_was_taken(rounds):
    tournament = with_params(random_event(1, "modified-hareruya", rounds, pending=0), **NON_LINEAR)
    standings = compute_standings(tournament)
    for row in standings.rows:
        assert explain(tournament, standings, row.uid).stacks[-1] == pytest.approx(row.points, abs=1e-7)


def test_a_player_who_is_not_ranked_is_refused():
    with pytest.raises(RuleError, match="not in these standings"):
        why(with_players(TWO_ROUNDS, "A", status=Status.DISQUALIFIED), "A")
