import csv
import json
from dataclasses import replace

import pytest

from interchange import read_log, write_log
from pairing import course_of
from rulebook.divisions import only
from rulebook.snapshot import SettledTie, Status
from scoring import (
    Standings,
    compute_standings,
    cut_odds,
    explain,
    flat_rows,
    open_tie,
    player_stats,
    winner,
    winners,
)
from scoring.seasons import results_of
from tests.cases import CASES, needs_cases
from tests.divisions import NAMES, divided, played
from tests.events import letters, play, uid, uids, with_players


def mixed():
    """The juniors A and B lose to masters, of whom D has the better record."""
    event = divided("AB", "", "CDEF", n_rounds=2, top_cut=2)
    return play(play(event, "CA 20", "DB 20", "EF 20"), "DC 20", "EA 02", "FB 20")


def test_ranks_count_within_a_division_and_tiebreakers_across_them():
    event = mixed()
    standings, as_one = compute_standings(event), compute_standings(with_players(event, "AB", division=""))
    rows = [(row["division"], row["rank"], row["name"]) for row in flat_rows(event, standings)]
    assert rows[:4] == [("Junior", 1, "A"), ("Junior", 2, "B"), ("Masters", 1, "D"), ("Masters", 2, "C")]
    assert all(row.tiebreakers["owp"] == as_one.row_of[row.uid].tiebreakers["owp"] for row in standings.rows)
    assert standings.swiss_order == as_one.swiss_order
    assert "division" not in flat_rows(event, as_one)[0]
    assert Standings.from_json(json.loads(json.dumps(standings.to_json()))) == standings


def test_neighbours_are_in_the_same_division():
    event = mixed()
    last_junior, first_master = (explain(event, compute_standings(event), uid(name)) for name in "BD")
    assert (last_junior.above.uid, last_junior.below, first_master.above) == (uid("A"), None, None)


def test_each_division_has_its_own_winner_and_places_in_a_season():
    event = play(mixed(), "AB 02", "DC", stage=2, losses="DC")
    assert winners(event) == {"Junior": uid("B"), "Masters": None}
    assert winner(replace(event, named_winner=uid("C"))) == uid("C")
    assert [own.has_winner for own in compute_standings(event).by_division().values()] == [True, False]
    results = results_of(event)
    firsts = [each for each in results.placements if each.place == 1]
    assert [(e.division, results.field_size_of(e), results.is_win(e)) for e in firsts] == [
        ("Junior", 2, True),
        ("Masters", 4, False),
    ]


@pytest.mark.parametrize("preset", ["pokemon", "flesh-and-blood", "cedh"])
def test_a_field_that_has_played_its_rounds_keeps_its_figures(preset):
    event = played(divided(8, 0, 12, "apart", preset, rounds=(2, None, None), n_rounds=4, top_cut=0), 2)
    then, junior = compute_standings(event), event.players[1].uid
    stats = player_stats(event, then)[junior]
    event = played(with_players(played(event, 1), event.players[0].name, status=Status.DROPPED))
    assert len(event.rounds) == 4
    now = compute_standings(event)
    assert now.of_division("Junior").rows == then.of_division("Junior").rows
    assert player_stats(event, now)[junior] == stats


def test_a_tie_stays_settled_while_other_fields_play_on():
    event = divided("ABCD", "", "EFGH", "apart", rounds=(1, None, None), n_rounds=2, top_cut=0)
    event = played(play(event, "AB 20", "CD 20", "EF 20", "GH 20"))
    for number in (1, 2):
        view = only(replace(event, settled_ties=(SettledTie(number, (uids("C"), uids("A"))),)), "Junior")
        standings = compute_standings(view)
        assert letters(standings.swiss_order) == "CABD"
        assert open_tie(standings, standings.rows, 1, view.settled_ties) is None


@pytest.mark.parametrize("pairing", ["together", "apart"])
def test_the_odds_in_each_division_add_up_to_its_cut(pairing):
    event = played(divided(6, 3, 11, pairing, cuts=(2, 0, 4), rounds=(2, None, None), n_rounds=4), 2)
    odds, totals = cut_odds(event, 200), {}
    for player in event.players:
        if player.uid in odds.players:
            chance = odds.players[player.uid].overall.probability
            totals[player.division] = totals.get(player.division, 0) + chance
    assert totals == pytest.approx({"Junior": 2, "": 4})


def letter(name):
    return chr(ord("A") + int(name[1:]) - 1)


def with_round(event, matches, stage=0):
    tables, byes = [], ""
    for match in matches:
        seats = "".join(map(letter, match["players"]))
        if match["result"] == "bye":
            byes += seats
        else:
            scores = dict(zip(match["players"], ("20", "02"), strict=True), draw="11")
            tables.append(f"{seats} {scores[match['result']]}")
    return play(event, *tables, byes=byes, stage=stage)


@needs_cases
@pytest.mark.parametrize("path", sorted(CASES.glob("games/pokemon-*.json")), ids=lambda path: path.stem)
def test_real_pokemon_events_give_the_published_rank_and_seed_in_each_division(path):
    case = json.loads(path.read_bytes())
    with path.with_suffix(".expected.csv").open() as file:
        published = list(csv.DictReader(file))
    rows = [[row for row in published if row["division"].startswith(name.lower()[:6])] for name in NAMES]
    event = divided(
        *("".join(letter(row["player"]) for row in own) for own in rows),
        cuts=[sum(bool(row["seed"]) for row in own) for own in rows],
        n_rounds=len(case["rounds"]),
        top_cut=sum(bool(row["seed"]) for row in published),
    )
    for matches in case["rounds"]:
        event = with_round(event, matches)
    left = [name for name, after in case.get("dropped", {}).items() if after < len(case["rounds"])]
    event = with_players(event, [*map(letter, left)], status=Status.DROPPED)
    seeded = [row for own in rows for row in sorted(own, key=lambda row: row["seed"]) if row["seed"]]
    assert letters(course_of(event).seeds) == "".join(letter(row["player"]) for row in seeded)
    for matches in case.get("top_cut", ()):
        event = with_round(event, matches, 2 * len(matches))
    standings = compute_standings(read_log(write_log(event)).tournament)
    for ours, theirs in zip(standings.rows, (row for own in rows for row in own), strict=True):
        expected = standings.row_of[uid(letter(theirs["player"]))]
        is_exact_tie = not theirs["seed"] and standings.separating(ours, expected) is None
        assert ours.rank == int(theirs["rank"])
        assert ours is expected or is_exact_tie
        assert float(ours.tiebreakers["owp"]) == pytest.approx(float(theirs["owp_derived"]), abs=1e-6)
