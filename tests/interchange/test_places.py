"""No file changes a winner or an order in silence, on its way in or out."""

import json
from dataclasses import replace

import pytest

from interchange import FORMATS, read_event
from rulebook.snapshot import Status
from scoring import compute_standings
from tests.cases import CASES, needs_cases
from tests.events import event, play, with_players
from tests.interchange.netrunner_files import by_name, cobra, golden, read

CJSON, NRTM = FORMATS["cjson"], FORMATS["nrtm"]
# C's bye raises the SoS of A in Golden, which then puts A first.
WITH_BYES = play(play(event("netrunner", "ABC"), "AB 6-0", byes="C"), "AC 3-3", byes="B")
SWISS = play(event("netrunner", "ABCDE", n_rounds=1, top_cut=4), "AC 6-0", "BD 6-0", byes="E")


def said(messages):
    return [str(message) for message in messages]


@needs_cases
def test_an_aesops_export_whose_sos_gives_another_winner():
    imported = read_event((CASES / "faults" / "aesops-winner-changes.json").read_bytes())
    first, order, reason = said(imported.warnings)
    assert first == "The file puts “Published 1” first, where Podium has “Published 2”."
    assert order.endswith(": Published 1, Published 2. Podium has: Published 2, Published 1.")
    assert "Aesop's Tables count a bye in other ways" in reason


def test_another_order_below_the_winner_is_told_too():
    order, _ = said(read(cobra({"A": 6, "C": 1, "B": 4, "D": 0}, ["AD 6 0", "BC 4 1"])).warnings)
    assert order == "The file's Swiss ranking has 2 players in another order: C, B. Podium has: B, C."


def test_a_cut_with_no_games_names_the_winner_that_is_lost():
    places = [{"id": ord("B"), "rank": 1, "seed": 2}, {"id": ord("A"), "rank": 2, "seed": 1}]
    imported = read(cobra({"A": 6, "B": 0}, ["AB 6 0"], cutToTop=2, eliminationPlayers=places))
    assert said(imported.warnings)[0] == "The file puts “B” first, where Podium has “A”."


def test_a_disqualified_player_moves_nobody_unless_the_file_has_them_first():
    for index, expected in enumerate([["The file puts “A” first, where Podium has “B”."], []]):
        document = cobra({"A": 6, "B": 4, "C": 1, "D": 0}, ["AD 6 0", "BC 4 1"])
        document["players"][index]["disqualified"] = True
        assert said(read(document).warnings) == expected


def test_the_order_of_a_list_before_round_1_means_nothing():
    assert read(cobra({"B": 0, "A": 0})).warnings == read(golden({"B": 0, "A": 0})).warnings == ()


@pytest.mark.parametrize(("stored", "source"), [({"A": {"sos": 100}}, "The file"), ({}, "Golden")])
def test_a_golden_file_is_held_to_its_stored_figures_and_to_goldens_formula(stored, source):
    imported = read(golden({"A": 9, "B": 6, "C": 9}, ["AB 6 0"], ["AC 3 3"], **stored))
    assert said(imported.warnings)[0] == f"{source} puts “A” first, where Podium has “C”."


def test_an_export_says_whom_golden_will_put_first():
    assert said(CJSON.losses(WITH_BYES))[0] == "The Swiss order. Golden puts “A” first, where Podium has “C”."


@pytest.mark.parametrize("name", FORMATS)
def test_a_disqualified_player_comes_back_from_every_format_with_no_place(name):
    played = with_players(
        play(event("netrunner", "ABCD"), "AB 6-0", "CD 4-1"), "A", status=Status.DISQUALIFIED
    )
    found = read_event(FORMATS[name].export(played)).tournament
    assert (by_name(found, "rank")["C"], len(by_name(found, "rank"))) == (1, 3)
    assert [found.display_names[row.uid] for row in compute_standings(found).disqualified] == ["A"]


@pytest.mark.parametrize("name", ["cjson", "nrtm"])
def test_an_export_names_the_disqualified(name):
    losses = said(FORMATS[name].losses(with_players(SWISS, "A", status=Status.DISQUALIFIED)))
    assert any(loss.startswith("Disqualifi") and loss.endswith(": A.") for loss in losses)


def test_alwaysberunning_gets_no_place_for_a_disqualified_finalist():
    played = play(replace(SWISS, config=replace(SWISS.config, top_cut=2)), "AB 3-0c", stage=2)
    played = replace(with_players(played, "A", status=Status.DISQUALIFIED), finished=True)
    document = json.loads(NRTM.export(played))
    assert [(p["name"], p["rank"]) for p in document["players"]] == [("B", 1), ("E", 2), ("C", 3), ("D", 4)]
    assert [(p["name"], p["rank"]) for p in document["eliminationPlayers"]] == [("B", 1)]
    imported = read(document)
    assert (by_name(imported.tournament, "rank"), imported.warnings) == (by_name(played, "rank"), ())


@needs_cases
def test_an_identity_that_was_never_entered_is_exported_as_null():
    found = read_event((CASES / "faults" / "nrtm-missing-identity.json").read_bytes()).tournament
    players = json.loads(NRTM.export(found))["players"]
    assert [player["runnerIdentity"] for player in players] == [None, "Noise: Hacker Extraordinaire"]
