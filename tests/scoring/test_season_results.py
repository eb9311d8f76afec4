from dataclasses import replace
from decimal import Decimal

from rulebook.snapshot import SettledTie, Status
from scoring import compute_standings
from scoring.seasons import results_of
from tests.events import event, letters, play, uid, uids, with_players


def placements(tournament):
    return {letters([each.person]): each for each in results_of(tournament).placements}


def matches(tournament):
    return [f"{letters(match.players)} {letters(match.winners)}" for match in results_of(tournament).matches]


def with_first_pod(tournament, **changes):
    (round_,) = tournament.rounds
    pods = (replace(round_.pods[0], **changes), *round_.pods[1:])
    return replace(tournament, rounds=(replace(round_, pods=pods),))


def test_places_follow_the_playoff_and_points_the_swiss():
    swiss = play(event("mtg", "ABCDE", n_rounds=1, top_cut=2), "AB 2-0", "CD 1-1", byes="E")
    final = play(swiss, "AE 0-2", stage=2)
    got = [(name, each.place, each.points, each.outcomes) for name, each in placements(final).items()]
    assert got == [("E", 1, 3, "BW"), ("A", 2, 3, "WL"), ("C", 3, 1, "D"), ("D", 4, 1, "D"), ("B", 5, 0, "L")]
    assert matches(final) == ["AB A", "CD CD", "AE E"]
    assert results_of(final).has_winner
    assert results_of(final, compute_standings(final)) == results_of(final)


def test_who_never_sat_down_has_no_placement():
    tournament = play(event("commander", "ABCDEF"), "ABCD 1", losses="DE")
    assert sorted(placements(tournament)) == ["A", "B", "C"]
    assert matches(tournament) == ["ABC A"]
    assert placements(event("mtg", "AB")) == {}


def test_a_match_loss_is_on_the_record_but_was_not_played():
    tournament = play(play(event("mtg", "AB"), "AB 2-0", losses="B"), "AB 0-2")
    b = placements(tournament)["B"]
    assert (b.outcomes, b.played) == ("LW", "W")
    assert matches(tournament) == ["AB B"]


def test_only_tables_that_were_played_out_are_matches():
    tournament = play(event("mtg", "ABCDEF"), "AB 1-1", "CD 2-0", "EF")
    assert matches(with_first_pod(tournament, intentional_draw=True)) == ["CD C"]
    assert matches(with_first_pod(tournament, walkover=True)) == ["CD C"]
    assert placements(tournament)["E"].outcomes == ""


def test_the_disqualified_have_place_0_and_their_matches_stand():
    tournament = with_players(play(event("mtg", "AB"), "AB 2-0"), "A", status=Status.DISQUALIFIED)
    assert {name: each.place for name, each in placements(tournament).items()} == {"B": 1, "A": 0}
    assert matches(tournament) == ["AB A"]


def test_a_final_that_both_forfeit_has_no_winner():
    swiss = play(event("mtg", "AB", n_rounds=1, top_cut=2), "AB 2-0")
    assert not results_of(play(swiss, "AB", losses="AB", stage=2)).has_winner


def test_players_whom_nothing_separates_are_level_until_staff_decide():
    tournament = play(event("mtg", "ABCD"), "AB 2-0", "CD 2-0")
    assert [each.level_places for each in placements(tournament).values()] == [(1, 2), (1, 2), (3, 4), (3, 4)]
    settled = replace(tournament, settled_ties=(SettledTie(1, (uids("C"), uids("A"))),))
    got = {name: (each.place, each.level_places) for name, each in placements(settled).items()}
    assert got == {"C": (1, ()), "A": (2, ()), "B": (3, (3, 4)), "D": (4, (3, 4))}


def test_a_wagers_points_lose_their_float_noise():
    tournament = play(play(event("hareruya", "ABCD"), "ABCD 1"), "ABCD 1")
    assert placements(tournament)["B"].points == Decimal("864.9")


def test_the_date_is_the_events_own_or_else_the_day_it_was_created():
    tournament = replace(event("mtg", "AB"), created_at="2026-03-01T18:00:00+00:00")
    assert results_of(tournament).date == "2026-03-01"
    assert results_of(replace(tournament, date="2026-03-06")).date == "2026-03-06"


def test_renaming_reaches_placements_and_matches():
    results = results_of(play(event("mtg", "AB"), "AB 2-0")).renamed({uid("A"): "ada"})
    assert [each.person for each in results.placements] == ["ada", uid("B")]
    assert (results.matches[0].players, results.matches[0].winners) == (("ada", uid("B")), ("ada",))
