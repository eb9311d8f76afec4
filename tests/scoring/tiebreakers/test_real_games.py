"""Real Pokémon and Star Wars: Unlimited events give their published order and values."""

import csv
import json
from dataclasses import replace

import pytest

from interchange import read_log, write_log
from rulebook.config import TOGETHER, Division
from rulebook.snapshot import Status
from scoring import compute_standings
from tests.cases import CASES, needs_cases
from tests.events import event, play, uid, with_players

NAMES = sorted(path.stem for game in ("pokemon", "swu") for path in CASES.glob(f"games/{game}-*.json"))
DIVISIONS = ("junior", "senior", "masters")

pytestmark = [needs_cases, pytest.mark.parametrize("name", NAMES or ["none found"])]


def letter(name):
    return chr(0x100 + int(name[1:]))


def load(name):
    with (CASES / "games" / f"{name}.expected.csv").open() as file:
        published = [{k.removesuffix("_derived"): v for k, v in row.items()} for row in csv.DictReader(file)]
    return json.loads((CASES / "games" / f"{name}.json").read_bytes()), published


def with_round(played, matches, stage=0):
    tables, byes = [], ""
    for match in matches:
        seats = "".join(map(letter, match["players"]))
        usual = dict(zip(match["players"], ((2, 0), (0, 2)), strict=False), draw=(1, 1))
        if match["result"] == "bye":
            byes += seats
        else:
            tables.append(f"{seats} " + "-".join(map(str, match.get("games") or usual[match["result"]])))
    return play(played, *tables, byes=byes, stage=stage)


def swiss_of(case, **config):
    played = event(case["game"], map(letter, case["players"]), n_rounds=len(case["rounds"]), **config)
    for matches in case["rounds"]:
        played = with_round(played, matches)
    return played


def whole(case):
    """With its divisions, drops and cut."""
    division_of = case.get("divisions", {})
    in_cut = [division_of.get(p) for matches in case["top_cut"][:1] for m in matches for p in m["players"]]
    divisions = tuple(Division(name, in_cut.count(name)) for name in DIVISIONS if division_of)
    played = swiss_of(case, top_cut=len(in_cut), divisions=divisions, division_pairing=TOGETHER)
    for player, division in division_of.items():
        played = with_players(played, letter(player), division=division)
    played = with_players(played, "".join(map(letter, case["dropped"])), status=Status.DROPPED)
    for matches in case["top_cut"]:
        played = with_round(played, matches, stage=2 * len(matches))
    return replace(played, finished=True)


def check_values(row, line):
    assert row.points == int(line["points"])
    keys = line.keys() - {"division", "rank", "player", "seed", "points"}
    assert {k: float(row.tiebreakers[k]) for k in keys} == pytest.approx(
        {k: float(line[k]) for k in keys}, abs=6e-7
    )


def test_each_division_has_its_published_order_seeds_and_values(name):
    case, published = load(name)
    standings = compute_standings(read_log(write_log(whole(case))).tournament)
    at_rank = {(row.division or "", row.rank): row for row in standings.rows}
    for line in published:
        row = standings.row_of[uid(letter(line["player"]))]
        check_values(row, line)
        assert row.swiss_rank == int(line.get("seed") or row.swiss_rank)
        # Exact ties may come either way.
        assert standings.separating(row, at_rank[row.division or "", int(line["rank"])]) is None
    assert len(published) == len(standings.rows)


def test_the_values_need_no_games_no_divisions_and_no_word_of_who_dropped(name):
    case, published = load(name)
    log = json.loads(write_log(swiss_of(case, divisions=())))
    for pod in (pod for round_ in log["rounds"] for pod in round_["pods"] if case["game"] == "pokemon"):
        del pod["games"]
    standings = compute_standings(read_log(json.dumps(log).encode()).tournament)
    for line in published:
        check_values(standings.row_of[uid(letter(line["player"]))], line)
