"""Published standings of real events, at the precision that each platform prints."""

import csv
from functools import cache
from itertools import pairwise

import pytest

from interchange import read_log
from scoring import compute_standings
from tests.cases import CASES, needs_cases
from tests.scoring.builders import with_params

pytestmark = needs_cases


def events(platform):
    return pytest.mark.parametrize(
        "path", sorted(CASES.glob(f"real/{platform}-*.json")), ids=lambda path: path.stem
    )


def published(path, **params):
    """Each published line, with our standings as of the same round."""
    tournament = with_params(read_log(path.read_bytes()).tournament, **params)
    standings = cache(lambda as_of: compute_standings(tournament, as_of))
    with path.with_suffix(".expected.csv").open(encoding="utf-8") as file:
        lines = list(csv.DictReader(file))
    assert len(lines) >= 8
    return [(line, standings(int(line.get("as_of_round", len(tournament.swiss_rounds))))) for line in lines]


def assert_same_order(lines, deciding):
    """Players who are level on points and the first `deciding` tiebreakers may come either way."""
    swiss = [(line["uid"], standings) for line, standings in lines if line["rank_basis"] == "swiss"]
    for (upper, standings), (lower, other) in pairwise(swiss):
        rows = [standings.row_of[upper], standings.row_of[lower]]
        columns = (standings.points_column, *standings.columns[:deciding])
        level = all(
            len(set(column.sort_keys([row.value(column) for row in rows]))) == 1 for column in columns
        )
        assert standings is not other or level or rows[0].rank < rows[1].rank, rows


@events("melee")
def test_melee_values_and_order(path):
    lines = published(path, tiebreak_floor="1/3")
    for line, standings in lines:
        row = standings.row_of[line["uid"]]
        assert row.points == int(line["points"])
        for key, value in row.tiebreakers.items():
            tolerance = 4e-5 if line[key] == "0.3333" else 1e-7
            assert float(value) == pytest.approx(float(line[key]), abs=tolerance), line
    assert_same_order(lines, deciding=3)


@events("manatraders")
def test_manatraders_values(path):
    for line, standings in published(path, tiebreak_floor="0.33"):
        row = standings.row_of[line["uid"]]
        assert row.points == int(line["points"])
        for key, value in row.tiebreakers.items():
            # It publishes a player's own GW without the floor.
            assert float(value) == pytest.approx(max(0.33, float(line[key])), abs=5.01e-4), line


@events("topdeck")
def test_topdeck_records_and_order(path):
    lines = published(path, tiebreakers="opponent_win_rate")
    for line, standings in lines:
        row = standings.row_of[line["uid"]]
        expected = [int(line[key]) for key in ("points_derived", "wins", "losses", "draws", "byes")]
        assert [row.points, row.wins, row.losses, row.draws, row.byes] == expected, line
    assert_same_order(lines, deciding=1)
