from dataclasses import replace

import pytest

from interchange import read_log
from pairing import add_round, bracket, gather_inputs, logic_label, pair, seeds_of
from rulebook.messages import RuleError
from rulebook.snapshot import Status
from tests.cases import CASES, needs_cases
from tests.events import event, letters, play, uids, with_players
from tests.pairing.support import ALPHABET, by_hand, made_up, paired, seats_of


def after_swiss(preset, names, cut):
    """Everyone is level, so the standings follow the alphabet."""
    return play(event(preset, names, n_rounds=1, top_cut=cut), byes=names)


def top_eight(*tables, seeded=True):
    swiss = after_swiss("mtg", ALPHABET[:10], 8)
    return replace(play(swiss, *tables, stage=8), seeds=uids("ABCDEFGH") if seeded else ())


@pytest.mark.parametrize(
    ("preset", "players", "cut", "byes", "tables"),
    [
        ("commander", 20, 4, "", "ABCD"),
        ("commander", 20, 7, "ABC", "DEFG"),
        ("commander", 20, 10, "AB", "CFGJ DEHI"),
        ("commander", 20, 13, "A", "BGHM CFIL DEJK"),
        ("commander", 20, 16, "", "AHIP BGJO CFKN DELM"),
        ("commander", 9, 16, "AB", "CFG DEHI"),
        ("commander", 3, 16, "", "ABC"),
        ("mtg", 20, 8, "", "AH DE BG CF"),
        ("mtg", 20, 16, "", "AP HI DM EL BO GJ CN FK"),
        ("mtg", 5, 8, "ABC", "DE"),
        ("mtg", 3, 16, "A", "BC"),
    ],
)
def test_the_first_stage_follows_the_seeding(preset, players, cut, byes, tables):
    round_ = paired(after_swiss(preset, ALPHABET[:players], cut))

    assert seats_of(round_) == tables.split()
    assert letters(sorted(round_.byes)) == byes
    assert letters(round_.disabled) == ALPHABET[cut:players]


def test_a_top_forty_has_three_stages_with_names_that_other_programs_load():
    rounds = made_up("commander", 48, 4, n_rounds=1, top_cut=40).playoff_rounds

    assert [(round_.logic, len(round_.pods), len(round_.byes)) for round_ in rounds] == [
        ("PairingTop40", 8, 8),
        ("PairingTop16", 4, 0),
        ("PairingTop4", 1, 0),
    ]
    assert logic_label("PairingTop16") == logic_label("PairingTopCut") == "Top cut"


def test_a_drop_before_the_cut_moves_the_next_player_in_byes_included():
    cut = add_round(with_players(after_swiss("commander", ALPHABET[:9], 7), "A", status=Status.DROPPED), 1)

    assert letters(cut.seeds) == "BCDEFGH"
    assert (letters(cut.rounds[-1].byes), seats_of(cut.rounds[-1])) == ("BCD", ["EFGH"])


def test_the_final_pod_seats_byes_then_winners_then_a_drawer_and_replaces_nobody():
    semi = play(after_swiss("commander", ALPHABET[:12], 10), "CFGJ 23", "DEHI 4", byes="AB", stage=10)

    assert seats_of(paired(semi)) == ["ABIF"]
    assert seats_of(paired(with_players(semi, "B", status=Status.DROPPED))) == ["AIF"]


def test_the_bracket_is_fixed_and_a_drop_gives_the_opponent_a_bye():
    played = top_eight("AH 02", "DE 20", "BG 20", "CF 02")
    short = paired(with_players(played, "D", status=Status.DISQUALIFIED))

    assert seats_of(paired(played)) == ["DH", "BF"]
    assert (letters(short.byes), seats_of(short)) == ("H", ["BF"])


@pytest.mark.parametrize(
    ("tables", "semifinals"),
    [
        (("BG 20", "AH 20", "CF 20", "DE 20"), ["AD", "BC"]),
        (("AH 20", "CE 20", "BG 20", "DF 20"), ["AC", "BD"]),
        (("AH 20", "BG 20", "DF 20", "CE 20"), ["AC", "BD"]),
    ],
    ids=["listed in any order", "other seeds in bracket order", "other seeds in seed order"],
)
def test_a_bracket_begun_by_another_program_is_continued(tables, semifinals):
    assert seats_of(paired(top_eight(*tables, seeded=False))) == semifinals


@needs_cases
@pytest.mark.parametrize("name", ["melee-0023p-5r", "melee-0267p-9r", "melee-1029p-14r"])
def test_real_brackets_are_continued_as_they_were_played(name):
    real = read_log((CASES / "real" / f"{name}.json").read_bytes()).tournament
    players = tuple(replace(player, status=Status.ACTIVE) for player in real.players)

    for round_ in real.playoff_rounds[1:]:
        ours = paired(replace(real, players=players, rounds=real.rounds[: round_.number - 1], finished=False))
        assert {frozenset(pod.players) for pod in ours.pods} == {frozenset(p.players) for p in round_.pods}


def test_single_elimination_is_seeded_by_lot():
    inputs = gather_inputs(event("mtg", "ABCDEFGH", n_rounds=0, top_cut=8))
    seeds = seeds_of(inputs, 5)

    assert pair(inputs, 5).pods[0].players == (seeds[0], seeds[7])
    assert len({seeds_of(inputs, seed)[0] for seed in range(60)}) == 8


def test_single_elimination_refuses_more_players_than_the_cut():
    with pytest.raises(RuleError, match="Add Swiss rounds or choose a larger cut"):
        gather_inputs(event("mtg", "ABCDE", n_rounds=0, top_cut=4))


def test_staff_can_reseat_a_playoff_but_not_add_a_bye_to_it():
    swiss = after_swiss("mtg", "ABCD", 4)
    forfeited = paired(swiss, 1, by_hand(losses="D"))

    assert seats_of(paired(swiss, 1, by_hand("AB"))) == ["AB", "DC"]
    assert (letters(forfeited.byes), seats_of(forfeited)) == ("A", ["BC"])
    with pytest.raises(RuleError, match="no room"):
        paired(swiss, 1, by_hand(byes="D"))


def test_the_drawing_shows_who_is_known_in_stages_to_come():
    quarters, semis, final = bracket(top_eight("AH 02", "DE", "BG 20", "CF 20"))

    assert [(slot.table, slot.feeds) for slot in quarters.slots] == [(1, 0), (2, 0), (3, 1), (4, 1)]
    assert [entry.advanced for entry in quarters.slots[0].entries] == [False, True]
    assert [[entry.seed for entry in slot.entries] for slot in semis.slots] == [[8, None], [2, 3]]
    assert [(entry.uid, final.slots[0].feeds) for entry in final.slots[0].entries] == [(None, None)] * 2


def test_before_the_cut_the_drawing_shows_seeds_and_no_players():
    semis, final = bracket(event("commander", ALPHABET, top_cut=7))

    assert [[entry.seed for entry in slot.entries] for slot in semis.slots] == [[1], [2], [3], [4, 5, 6, 7]]
    assert [(slot.is_bye, slot.feeds) for slot in semis.slots] == [(True, None)] * 3 + [(False, None)]
    assert [entry.uid for entry in final.slots[0].entries] == [None] * 4
    assert bracket(event("commander", ALPHABET, top_cut=0)) == ()
