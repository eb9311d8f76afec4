from dataclasses import replace

import pytest

from rulebook.config import Config, Division
from rulebook.divisions import (
    check_divisions,
    division_named,
    plan_for,
    plan_of,
    with_divisions,
    with_fields_fixed,
    with_suggested_lengths,
)
from rulebook.messages import RuleError
from rulebook.presets import PRESETS
from rulebook.snapshot import Player, Status
from tests.divisions import NAMES, divided, played

POKEMON = PRESETS["pokemon"].config


def counts(*sizes):
    return dict(zip(NAMES, sizes, strict=True))


def fields(plan):
    return " ".join("".join(name[0] for name in field.divisions) for field in plan.fields)


@pytest.mark.parametrize(
    ("sizes", "expected"),
    [
        ((6, 6, 6), "J S M"),
        ((5, 6, 6), "JS M"),
        ((3, 3, 6), "JS M"),
        ((2, 3, 20), "JSM"),
        ((6, 5, 20), "J SM"),
        ((6, 6, 5), "J SM"),
        ((3, 3, 5), "JSM"),
        ((5, 0, 20), "JM"),
        ((8, 2, 2), "J SM"),
        ((8, 0, 1), "JM"),
        ((0, 0, 20), ""),
    ],
)
def test_a_division_under_six_joins_its_neighbour(sizes, expected):
    assert fields(plan_for(POKEMON, counts(*sizes))) == expected


def test_round_1_fixes_the_fields_and_taking_it_back_frees_them():
    event = played(divided(6, 5, 8, "small_ones_join"), 1)
    first, *others = event.players
    late = Player("late", "Late", division="Senior")
    event = replace(event, players=(replace(first, status=Status.DROPPED), *others, late))
    assert fields(plan_of(event)) == "J SM"
    assert fields(plan_of(replace(event, rounds=()))) == "JS M"
    assert [each.field for each in with_fields_fixed(event, afresh=True).divisions] == [1, 1, 2]


def test_with_players_in_one_division_its_own_settings_count_for_nothing():
    plan = plan_of(divided(9, 0, 0, "apart", cuts=(8, 0, 0), rounds=(2, 2, 2), n_rounds=4, top_cut=4))
    assert not plan
    assert (plan.rounds_of("Junior"), plan.cut_of("Junior"), plan.overall.top_cut) == (4, 4, 4)


def test_rounds_are_suggested_by_field_and_cuts_by_division():
    sizes = counts(2, 9, 21)
    plan = plan_for(with_suggested_lengths(POKEMON, sizes), sizes)
    assert [(plan.rounds_of(name), plan.cut_of(name)) for name in NAMES] == [(4, 0), (4, 4), (5, 8)]


def test_a_small_field_gets_swiss_rounds_where_the_game_suggests_only_a_bracket():
    sizes, config = counts(1, 7, 20), divided(0, 0, 0, "apart", "mtg").config
    plan = plan_for(with_suggested_lengths(config, sizes), sizes)
    assert [(plan.rounds_of(name), plan.cut_of(name)) for name in NAMES] == [(1, 0), (3, 0), (5, 8)]


@pytest.mark.parametrize(
    ("divisions", "code"),
    [
        ([Division("Open"), Division(" OPEN")], "repeated_division"),
        ([Division(" ")], "unnamed_division"),
        ([Division("x" * 41)], "invalid_parameter"),
        ([Division(str(number)) for number in range(9)], "too_many_divisions"),
        ([Division("Open", top_cut=1)], "invalid_parameter"),
        ([Division("Open", n_rounds=5)], "division_too_long"),
    ],
)
def test_bad_divisions_are_refused(divisions, code):
    with pytest.raises(RuleError) as refusal:
        with_divisions(POKEMON, divisions)
    assert refusal.value.code == code


@pytest.mark.parametrize("preset", ["draft", "round-robin", "commander-open"])
def test_other_formats_are_refused_once_two_divisions_have_players(preset):
    config = divided(0, 0, 0, preset=preset).config
    check_divisions(config, {"Masters": 3, "": 5})
    with pytest.raises(RuleError, match="Divisions work with Swiss rounds"):
        check_divisions(config, {"Junior": 1, "": 5})


def test_a_name_is_found_whatever_its_case():
    assert [division_named(POKEMON, text) for text in (" junior", "")] == ["Junior", ""]
    with pytest.raises(RuleError, match="It has: Junior, Senior, Masters"):
        division_named(POKEMON, "Veteran")


def test_divisions_are_stored_only_where_there_are_any():
    assert Config.from_json(POKEMON.to_json()) == POKEMON
    assert not {"divisions", "division_pairing"} & with_divisions(POKEMON, []).to_json().keys()
