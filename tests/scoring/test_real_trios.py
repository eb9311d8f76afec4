"""Real trios events, of which only each team match's result is known, give their published standings."""

import csv
import json
from dataclasses import replace

import pytest

from interchange import read_log, write_log
from scoring import compute_standings
from tests.cases import CASES, needs_cases
from tests.events import event, letters, play


def letter(name):
    return chr(ord("A") + int(name[1:]) - 1)


def replayed(case, preset, win, draw):
    cut = 2 * len(case["top_cut"][0])
    played = event(preset, map(letter, case["players"]), n_rounds=len(case["rounds"]), top_cut=cut)
    stages = [*((0, r) for r in case["rounds"]), *((2 * len(r), r) for r in case["top_cut"])]
    for stage, matches in stages:
        tables, byes = [], ""
        for match in matches:
            seats = "".join(map(letter, match["players"]))
            scores = dict(zip(match["players"], (win, win[::-1]), strict=False), draw=draw)
            if match["result"] == "bye":
                byes += seats
            else:
                tables.append(f"{seats} {scores[match['result']]}")
        played = play(played, *tables, byes=byes, stage=stage)
    return replace(played, finished=True)


@needs_cases
@pytest.mark.parametrize("name", ["mtg-trios-8", "mtg-trios-17"])
@pytest.mark.parametrize(
    ("preset", "win", "draw"),
    [("mtg", "10", "001"), ("mtg-trios", "21", "111"), ("mtg-trios", "21 02 20", "21 02 11")],
)
def test_ranks_points_and_omw_are_as_published(name, preset, win, draw):
    case = json.loads((CASES / "games" / f"{name}.json").read_bytes())
    with (CASES / "games" / f"{name}.expected.csv").open() as file:
        published = list(csv.DictReader(file))
    standings = compute_standings(read_log(write_log(replayed(case, preset, win, draw))).tournament)
    assert letters(row.uid for row in standings.rows) == "".join(letter(row["player"]) for row in published)
    for ours, theirs in zip(standings.rows, published, strict=True):
        assert ours.points == int(theirs["points"])
        assert float(ours.tiebreakers["omw"]) == pytest.approx(float(theirs["omw"]), abs=1e-6)
