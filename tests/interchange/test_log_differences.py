"""What an export says that EDH_matchmaker will rank differently."""

import json
from dataclasses import replace

import pytest

from interchange import FORMATS, read_event
from pairing import simulate_event
from rulebook.presets import PRESETS
from rulebook.snapshot import SettledTie, Status
from tests.cases import CASES, needs_cases
from tests.events import event, play, uids, with_players
from tests.interchange.logs import read

DUELS = play(event("mtg", "ABCD", n_rounds=1, top_cut=4), "AC 2-0", "BD 2-1")
SEEDED = replace(DUELS, seeds=uids("ABDC"))
SEMIFINALS = play(SEEDED, "AC 2-0", "BD 2-0", stage=4)
LEVEL = play(event("mtg", "AB", n_rounds=1), "AB 1-1")


def said(tournament):
    return [str(message) for message in FORMATS["log"].losses(tournament)]


def scored(tournament, **params):
    params = {**tournament.config.scoring_params, **params}
    return replace(tournament, config=replace(tournament.config, scoring_params=params))


@needs_cases
def test_a_disqualified_winner_is_named():
    found = read_event((CASES / "faults" / "log-disqualified-winner.json").read_bytes()).tournament
    assert said(found) == [
        "EDH_matchmaker has no disqualification. It ranks these players as dropped: Player D.",
        "EDH_matchmaker puts “Player D” first, where Podium has “Player B”.",
    ]


@pytest.mark.parametrize(
    ("tournament", "cause"),
    [
        (event("cedh", "ABCD"), "does not have the TopDeck-style tiebreaker"),
        (event("mtg-melee", "AB"), "floor is always 0.33, and this event's is 1/3"),
        (scored(DUELS, loss_points=1), "no points for a loss"),
        (with_players(DUELS, "A", adjustment=1), "leaves out adjustments"),
        (event("mtg", "ABCD", n_rounds=0, top_cut=4), "no Swiss rounds"),
        (play(event("mtg", "AB", n_rounds=0, top_cut=2), "AB 2-0", stage=2), "no Swiss rounds"),
        (play(event("mtg", "ABC"), "AB 2-0", byes="C", losses="C"), "counts a bye even"),
        (replace(LEVEL, settled_ties=(SettledTie(1, (uids("B"), uids("A"))),)), "ties that staff settled"),
        (replace(SEMIFINALS, seeds=uids("BADC")), "not by this event's seeds"),
        (play(SEEDED, "AC", "BD 2-0", losses="A", stage=4), "missed or forfeited a playoff match"),
        (with_players(SEMIFINALS, "A", status=Status.DROPPED), "leaves the playoff"),
        (event("mtg", "AB", allow_bye=False), "does not accept a 1v1 event with no byes"),
        (event("commander", "AB", pod_sizes=(2,)), "does not accept these table sizes"),
        (event("commander", "AB", top_cut=8), "does not accept a cut of this size"),
        (event("mtg", "AB", scoring_logic="ScoringNetrunner"), "does not accept this scoring"),
    ],
)
def test_each_cause_is_named(tournament, cause):
    assert cause in said(tournament)[0]


def test_modified_hareruya_differs_from_round_8():
    played = event("modified-hareruya", "ABCD", n_rounds=8)
    for _ in range(7):
        played = play(played, "ABCD 1")
    assert (len(said(played)), len(said(play(played, "ABCD 2")))) == (0, 1)


def test_those_who_change_places_are_named():
    assert said(with_players(DUELS, "B", adjustment=1))[1:] == [
        "EDH_matchmaker puts “A” first, where Podium has “B”.",
        "EDH_matchmaker has 2 players in another order: A, B. Podium has: B, A.",
    ]


def test_a_winner_who_drops_after_the_final_is_not_first_there():
    played = with_players(play(SEMIFINALS, "AB 0-2", stage=2), "B", status=Status.DROPPED)
    assert "EDH_matchmaker puts “A” first, where Podium has “B”." in said(played)


@pytest.mark.parametrize("named", ["", "B"])
def test_a_final_that_nobody_played(named):
    played = replace(play(SEMIFINALS, "AB", losses="AB", stage=2), named_winner="".join(uids(named)))
    assert any(message.startswith("Nobody won the playoff") for message in said(played))
    assert ("EDH_matchmaker puts “A” first, where Podium has “B”." in said(played)) == bool(named)


def test_a_floor_of_33_hundredths_is_the_same_however_it_is_written():
    assert said(scored(DUELS, tiebreak_floor="33/100")) == []


@pytest.mark.parametrize(
    ("preset", "cut"), [("commander", 10), ("hareruya", 7), ("mtg", 8), ("old-school", 4)]
)
def test_nothing_is_said_of_an_event_that_it_ranks_alike(preset, cut):
    config = replace(PRESETS[preset].config, n_rounds=2, top_cut=cut)
    assert [said(simulate_event(config, 13, seed)) for seed in range(3)] == [[], [], []]


@needs_cases
@pytest.mark.parametrize("path", sorted(CASES.glob("log/golden/*.json")), ids=lambda path: path.stem)
def test_nothing_is_said_of_its_own_files(path):
    assert said(read(json.loads(path.read_bytes())["saved"]).tournament) == []
