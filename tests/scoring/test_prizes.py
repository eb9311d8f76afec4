from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from itertools import count, pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pairing import simulate_event
from rulebook.messages import RuleError
from rulebook.presets import PRESETS
from rulebook.snapshot import Status
from scoring import compute_standings
from scoring.prizes.awards import apportion, award_prizes
from scoring.prizes.finishers import Finisher, finishers
from scoring.prizes.starters import STARTERS, starter
from scoring.prizes.table import CENT, Basis, Line, PrizeTable, Unit, checked
from tests.divisions import divided, played
from tests.events import DISTINCT_PRESETS, event, letters, play, with_players

quickly = settings(max_examples=80, derandomize=True, deadline=None, database=None)
TOP_4 = {"1": 40, "2": 30, "3-4": 15}


def table(basis, lines, **options):
    options.setdefault("added", Decimal(100 if basis == "share" else 0))
    lines = tuple(Line(who, Decimal(amount)) for who, amount in lines.items())
    return checked(PrizeTable(Basis(basis), lines, **options))


def order(*sizes):
    numbers = count(1)
    return [[Finisher(str(next(numbers))) for _ in range(size)] for size in sizes]


def amounts(prizes, pool, *sizes):
    return [str(award.amount) for award in award_prizes(prizes, Decimal(pool), {"": order(*sizes)})]


def awards(tournament, prizes):
    return award_prizes(prizes, prizes.added, finishers(tournament, compute_standings(tournament)))


def won(tournament, prizes):
    return {letters([award.finisher.uid]): award.amount for award in awards(tournament, prizes)}


@quickly
@given(st.integers(0, 10**14), st.lists(st.integers(0, 10_000), min_size=1, max_size=20).filter(any))
def test_parts_add_up_and_each_is_within_a_cent_of_its_share(cents, weights):
    parts = apportion(cents * CENT, weights, CENT)
    assert sum(parts) == cents * CENT
    for part, weight in zip(parts, weights, strict=True):
        assert abs(Fraction(part) * 100 - Fraction(cents * weight, sum(weights))) < 1


@quickly
@given(
    st.sets(st.integers(1, 9999), max_size=12),
    st.integers(0, 5000),
    st.lists(st.lists(st.integers(1, 4), max_size=8), min_size=1, max_size=3).filter(any),
    st.booleans(),
    st.booleans(),
)
def test_any_shares_pay_the_whole_pool_and_never_more_for_a_worse_place(cuts, steps, sizes, whole, share):
    shares = sorted((b - a for a, b in pairwise([0, *sorted(cuts), 10_000])), reverse=True)
    lines = {str(place): each * CENT for place, each in enumerate(shares, 1)}
    prizes = table("share", lines, no_cents=whole, ties_share=share)
    orders = {str(number): order(*groups) for number, groups in enumerate(sizes)}
    found = award_prizes(prizes, steps * prizes.step, orders)
    assert sum(award.amount for award in found) == steps * prizes.step
    assert not any(award.amount % prizes.step for award in found)
    for upper, lower in pairwise(found):
        if upper.division == lower.division:
            assert upper.amount >= lower.amount
            assert int(lower.finisher.uid) == int(upper.finisher.uid) + 1
            assert upper.places != lower.places or upper.amount - lower.amount <= prizes.step


def test_odd_cents_go_to_whoever_rounding_cost_most_and_then_to_the_better_place():
    assert amounts(table("share", TOP_4), "35.10", 1, 1, 1, 1) == ["14.04", "10.53", "5.27", "5.26"]
    packs = table("share", TOP_4, unit=Unit.ITEMS, item="packs")
    assert amounts(packs, 10, 1, 1, 1, 1, 1) == ["4.00", "3.00", "2.00", "1.00"]


def test_with_fewer_players_than_places_shares_grow_and_fixed_prizes_do_not():
    assert amounts(table("share", TOP_4), 70, 1, 1) == ["40.00", "30.00"]
    assert amounts(table("share", TOP_4), 140, 1, 1) == ["80.00", "60.00"]
    assert amounts(table("place", TOP_4), 140, 1, 1) == ["40.00", "30.00"]


def test_level_players_share_their_places_even_past_the_last_prize():
    assert amounts(table("place", TOP_4), 0, 1, 1, 1, 2) == ["40.00", "30.00", "15.00", "7.50", "7.50"]
    assert amounts(table("place", TOP_4), 0, 3) == ["28.34", "28.33", "28.33"]
    assert amounts(table("place", TOP_4, ties_share=False), 0, 3) == ["40.00", "30.00", "15.00"]


def test_a_note_goes_by_the_order_since_it_cannot_be_shared():
    prizes = checked(PrizeTable(Basis.PLACE, (Line("1", Decimal(10), "playmat"),)))
    found = award_prizes(prizes, Decimal(0), {"": order(2)})
    assert [(award.amount, award.note) for award in found] == [(5, "playmat"), (5, "")]


def test_the_pool_follows_the_entries_and_is_rounded_down():
    prizes = table("share", TOP_4, added=Decimal(20), per_entry=Decimal(1), fee_percent=Decimal(33))
    assert prizes.pool(7, Decimal("5.50")) == Decimal("39.70")
    assert replace(prizes, no_cents=True).pool(7, Decimal("5.50")) == 39
    assert prizes.pool(7, None) == 27


@pytest.mark.parametrize(
    ("record", "amount"),
    [((3, 0, 0), 9), ((2, 0, 1), 6), ((2, 1, 0), 3), ((2, 0, 0), 3), ((3, 1, 0), 3), ((1, 0, 2), None)],
)
def test_a_record_gets_the_best_line_that_it_reaches(record, amount):
    prizes = table("record", {"2-1": 3, "3-0": 9, "2-0-1": 6})
    found = award_prizes(prizes, Decimal(0), {"": [[Finisher("a", *record)]]})
    assert [award.amount for award in found] == ([amount] if amount else [])


NIGHT = play(play(event("mtg", "ABCDZ", n_rounds=2), "AB 2-0", "CD 2-1"), "AC 2-0", "BD 2-0")


def test_wins_and_points_are_the_least_that_a_line_asks():
    assert won(NIGHT, table("wins", {"1": 1, "2+": 5})) == {"A": 5, "B": 1, "C": 1}
    assert won(NIGHT, table("points", {"3,5": 2, "0": 1})) == {"A": 2, "B": 1, "C": 1, "D": 1}


def test_a_bye_is_a_win():
    assert won(play(event("mtg", "ABC"), "AB 2-0", byes="C"), table("record", {"1-0": 1})) == {"A": 1, "C": 1}


def test_a_drop_keeps_their_prize_and_a_disqualification_moves_the_rest_up():
    prizes = table("place", {"1": 3, "2": 2, "3-9": 1})
    assert won(with_players(NIGHT, "A", status=Status.DROPPED), prizes) == {"A": 3, "B": 2, "C": 1, "D": 1}
    assert won(with_players(NIGHT, "A", status=Status.DISQUALIFIED), prizes) == {"B": 3, "C": 2, "D": 1}


def test_an_exact_tie_in_the_standings_is_shared():
    night = play(event("mtg", "ABCD"), "AB 2-0", "CD 2-0")
    assert won(night, table("share", TOP_4)) == {"A": 35, "C": 35, "B": 15, "D": 15}


def test_nobody_has_a_prize_before_the_first_result():
    assert won(play(event("mtg", "ABCD"), "AB", "CD"), table("share", TOP_4)) == {}


def test_a_cut_decides_the_places():
    night = play(event("mtg", "ABCD", n_rounds=1, top_cut=2), "AB 2-0", "CD 2-1")
    assert won(play(night, "AC 0-2", stage=2), table("place", {"1": 9, "2": 4})) == {"C": 9, "A": 4}


def test_those_who_draw_the_final_pod_share_the_top_places():
    night = play(event("commander", "ABCDEFGH", n_rounds=1, top_cut=4), "ABCD 1", "EFGH 1")
    night = play(night, "AEBC 1", stage=4)
    *swiss, final = night.rounds

    def ending(*seats):
        pod = replace(final.pods[0], result=tuple(final.pods[0].players[seat] for seat in seats))
        return replace(night, rounds=(*swiss, replace(final, pods=(pod,))))

    prizes = table("share", TOP_4)
    assert won(ending(0, 1, 2, 3), prizes) == dict.fromkeys("AEBC", 25)
    assert won(ending(2, 3), prizes) == {"B": 35, "C": 35, "A": 15, "E": 15}
    assert list(won(ending(0, 1, 2, 3), replace(prizes, ties_share=False)).values()) == [40, 30, 15, 15]


def test_divisions_split_the_pool_by_size_and_each_has_the_table():
    found = awards(played(divided(4, 0, 6), rounds=2), table("share", {"1": 100}, ties_share=False))
    assert [award.amount for award in found] == [40, 60]
    assert len({award.division for award in found}) == 2


@pytest.mark.parametrize("preset", DISTINCT_PRESETS)
def test_in_every_game_the_pool_goes_to_whole_entries_from_the_winner_down(preset):
    ended = simulate_event(PRESETS[preset].config, 8, 1)
    found = awards(ended, table("share", TOP_4, ties_share=False))
    assert [award.amount for award in found] == [40, 30, 15, 15]
    assert [award.finisher.uid for award in found] == [row.uid for row in compute_standings(ended).rows[:4]]


def test_lines_are_read_as_people_type_them():
    assert [line.who for line in table("place", {"5 \N{EN DASH} 8": 1, "1st": 4, "2 to 4": 2}).lines] == [
        "1",
        "2-4",
        "5-8",
    ]
    assert table("record", {" 3-0-0": 1}).lines[0].who == "3-0"


@pytest.mark.parametrize(
    ("basis", "lines", "options", "said"),
    [
        ("share", {"1": 40, "2": 30, "3-4": 30}, {}, "add up to 130"),
        ("share", {"1": 60, "2": "39.99"}, {}, "add up to 99.99"),
        ("share", {"1": 40, "2": 60}, {}, "Place 2 would get more"),
        ("share", {"1": 60, "3": 40}, {}, "Place 3 would get more"),
        ("share", {"1": 100}, {"added": Decimal(0)}, "need a pool"),
        ("place", {"1-4": 1, "4": 1}, {}, "overlap"),
        ("record", {"3-0": 1, "3-0-0": 2}, {}, "overlap"),
        ("place", {"3-0": 1}, {}, "not a place"),
        ("place", {"8-5": 1}, {}, "not a place"),
        ("place", {"1-999999999": 1}, {}, "not a place"),
        ("record", {"3": 1}, {}, "not a record"),
        ("place", {"1": 0}, {}, "has no prize"),
        ("place", {"1": -1}, {}, "not from 0"),
        ("place", {"1": "NaN"}, {}, "not from 0"),
        ("place", {"1": "0.001"}, {}, "two decimals"),
        ("place", {}, {}, "from 1 to 40 lines"),
        ("place", {"1": "1.5"}, {"unit": Unit.ITEMS, "item": "packs"}, "whole number"),
        ("place", {"1": 1}, {"unit": Unit.ITEMS}, "Say what the prizes are"),
        ("place", {"1": 1}, {"unit": Unit.ITEMS, "item": "packs", "fee_percent": Decimal(5)}, "is money"),
    ],
)
def test_a_faulty_table_is_refused_with_its_cause(basis, lines, options, said):
    with pytest.raises(RuleError, match=said):
        table(basis, lines, **options)


@pytest.mark.parametrize("name", STARTERS)
@pytest.mark.parametrize("has_fee", [True, False])
def test_every_starter_passes_the_checks_and_survives_storing(name, has_fee):
    prizes = checked(starter(name, has_fee=has_fee, rounds=3))
    assert checked(PrizeTable.from_json(prizes.to_json())) == prizes
