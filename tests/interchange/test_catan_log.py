"""Catan in the log: another program's is ranked and played on, and ours is one that it reads."""

import json
from dataclasses import replace
from fractions import Fraction
from random import Random

from interchange import read_log, standings_table, write_log
from interchange.log.differences import log_differences
from pairing import add_round, simulate_event
from pairing.simulation import play_round
from rulebook.presets import PRESETS, with_suggested_length
from rulebook.rulesets.catan import Catan
from rulebook.snapshot import Round, Status
from scoring import compute_standings
from tests.cases import CASES, needs_cases
from tests.events import event, play, uid, with_players
from tests.interchange.logs import read

SWISS = play(event("catan", "ABCDEFGH", n_rounds=1), "ABCD 10 9 3 2", "EFGH 10 8 7 6")


def as_theirs(played):
    document = json.loads(write_log(played))
    del document["podium"]
    return document


@needs_cases
def test_a_log_of_version_1_4_is_ranked_played_on_and_written_as_1_3():
    source = (CASES / "games" / "catan-log-1.4.json").read_bytes()
    imported = read_log(source)
    played = imported.tournament

    assert (imported.warnings, log_differences(played)) == ((), ())
    assert [
        (played.display_names[row.uid], row.points, *row.tiebreakers.values())
        for row in compute_standings(played).rows
    ] == [
        ("C", 1, 10, Fraction(10, 28), 0, 0),
        ("B", 0, 8, Fraction(8, 28), 1, 0),
        ("D", 0, 6, Fraction(6, 28), 0, 1),
        ("A", 0, 4, Fraction(4, 28), 0, 0),
    ]

    for seed in range(3):
        played = play_round(add_round(played, seed), Random(seed))
    before, after = json.loads(source), json.loads(write_log(played))

    assert after["format_version"] == "1.3"
    assert (after["players"], after["rounds"][0]) == (before["players"], before["rounds"][0])
    assert after["config"] | {"scoring_params": {}} == before["config"]
    assert [round_["logic"] for round_ in after["rounds"]] == [*["PairingCatanPrelim"] * 3, "PairingTop4"]


def test_a_large_event_tells_other_programs_who_left_before_game_four():
    played = simulate_event(with_suggested_length(PRESETS["catan"].config, 80), 80, 1, rounds=4)
    document = as_theirs(played)
    theirs = read(document).tournament

    assert document["config"]["pairing_rounds"][3]["ruleset_params"] == {"eliminate_below_wins": 1}
    assert (
        set(document["rounds"][3]["disabled"]) == {p.uid for p in played.players if p.cut_after == 3} != set()
    )
    assert add_round(theirs, 1).rounds[4].pods == add_round(played, 1).rounds[4].pods


def test_a_fourth_game_that_is_begun_but_not_paired_still_needs_its_wins():
    played = simulate_event(with_suggested_length(PRESETS["catan"].config, 80), 18, 1, rounds=3)
    winners = {pod.result[0] for round_ in played.rounds for pod in round_.pods}
    gone = min(winners)
    begun = Round(uid("Z"), 4, 0, "PairingCatanSerpentine", ())
    document = as_theirs(replace(played, rounds=(*played.rounds, begun)))
    document["rounds"][3]["dropped"] = [gone]

    imported = read(document)

    assert str(*imported.warnings).startswith("rounds[3]: nobody is seated yet")
    assert set(add_round(imported.tournament, 1).rounds[3].outcomes) == winners - {gone}


def test_another_programs_impossible_scores_are_kept_with_a_warning():
    document = as_theirs(SWISS)
    document["rounds"][0]["pods"][1]["games"][0]["scores"][0][1] = 1

    imported = read(document)

    assert imported.tournament.rounds[0].pods[1].games[0].scores[uid("E")] == 1
    assert str(*imported.warnings).startswith("rounds[0].pods[1].games: The winner must have the best score.")


def test_seat_win_rates_are_relative():
    document = as_theirs(SWISS)
    document["config"]["seat_win_rates"] = [40, 20, 20, 20]
    config = read(document).tournament.config

    assert Catan().outcome_chances(config, 3) == (0.5, 0.25, 0.25, 0)


def test_an_event_with_no_result_yet_is_already_version_1_3():
    assert json.loads(write_log(event("catan", "ABC")))["format_version"] == "1.3"


def test_the_export_has_its_four_columns():
    table = standings_table(SWISS, compute_standings(SWISS), "csv").decode().splitlines()

    assert (table[0], table[3]) == ("#,name,pts,record,VP,VP%,2nd,3rd", "3,B,0,L,9,0.3750,1,0")


def test_the_other_program_is_said_to_differ_only_where_it_does():
    agreed = with_players(play(SWISS, "AEBF 5 8 7 10", stage=4), "F", status=Status.DROPPED)
    # B and E share second in this final. E has more wins, and B more victory points.
    by_wins = play(event("catan", "ABCDEF", n_rounds=2), "ABC 10 9 3", "DEF 10 2 2")
    by_wins = play(play(by_wins, "ABD 10 9 2", "CEF 3 10 2"), "ABDE 10 7 3 7", stage=4)
    penalised = replace(
        SWISS, rounds=(replace(SWISS.rounds[0], game_losses=SWISS.rounds[0].pods[0].players[1:2]),)
    )

    assert log_differences(agreed) == ()
    cause, moved = map(str, log_differences(by_wins))
    assert "leaves wins out" in cause
    assert moved.endswith("another order: B, E. Podium has: E, B.")
    assert "victory points of a player who has a match loss" in str(log_differences(penalised)[0])
