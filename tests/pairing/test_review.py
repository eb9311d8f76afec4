from dataclasses import replace

from pairing import gather_inputs, review
from tests.events import event, letters, play, uids
from tests.pairing.support import ALPHABET, by_hand, compromises, paired, reseated


def verdicts(*arguments, **more):
    return [found.forced for found in compromises(*arguments, **more)]


def test_the_compromises_of_an_optimal_1v1_round_are_forced():
    played = play(event("mtg", "ABCDEFG"), "AB 20", "CD 20", "EF id", byes="G")

    found = review(gather_inputs(played), paired(played)).compromises

    assert {(compromise.kind, compromise.forced) for compromise in found} == {
        ("bye", True),
        ("pair_down", True),
    }


def test_an_edit_shows_in_the_totals_and_what_it_adds_is_not_forced():
    played = play(event("mtg", "ABCD"), "AB 20", "CD 20")
    inputs, draft = gather_inputs(played), paired(played)

    after = review(inputs, reseated(draft, "AB", "CD"), baseline=draft)

    assert [number for _, number in review(inputs, draft).totals] == [0, 0, 0]
    assert {str(label): number for label, number in after.totals} == {
        "Repeats": 2,
        "Points spread": 6,
        "Byes": 0,
    }
    assert [(c.kind, c.table, c.forced) for c in after.compromises] == [
        ("repeat", 1, False),
        ("repeat", 2, False),
        ("pair_down", 1, False),
        ("pair_down", 2, False),
    ]


def test_a_repeat_in_a_large_field_has_no_verdict_without_a_baseline():
    tables = [ALPHABET[start : start + 4] for start in range(0, 24, 4)]
    played = play(event("commander", ALPHABET[:24], n_rounds=2), *(f"{table} 1" for table in tables))
    draft = paired(played)

    assert set(verdicts(played, reseated(draft, *tables), "repeat")) == {None}
    assert set(verdicts(played, reseated(draft, *tables), "repeat", baseline=draft)) == {False}


def test_a_repeat_that_staff_asked_for_is_not_forced():
    played = play(event("mtg", "ABCD"), "AB 20", "CD 20")

    assert verdicts(played, paired(played, 1, by_hand("AB")), "repeat", by_hand("AB")) == [False, True]


def test_a_bye_past_the_limit_is_reported():
    played = play(event("commander", "ABCDE", max_byes=0), "ABCD 1", byes="E")

    assert verdicts(played, paired(played), "max_byes") == [True]


def test_a_player_with_no_place_an_odd_table_and_a_stranger_are_all_reviewed():
    start = event("commander", "ABCDEFG")
    edited = replace(reseated(paired(start), "ABCZ", "DE"), byes=uids("Y"))

    assert [letters(found.players) for found in compromises(start, edited, "unplaced")] == ["FG"]
    assert [letters(found.players) for found in compromises(start, edited, "off_size")] == ["DE"]
