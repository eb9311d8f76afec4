"""Divisions in player lists."""

import pytest

from interchange.player_lists import Choices, Role, event_from_list, read_division, read_player_list
from rulebook.messages import RuleError
from rulebook.presets import PRESETS

POKEMON = ("Junior", "Senior", "Masters")


def read(text, divisions=POKEMON, choices=None):
    entries = read_player_list(text, choices, divisions=divisions).settled()
    return [(entry.name, entry.division) for entry in entries]


@pytest.mark.parametrize(
    ("division", "spellings"),
    [
        ("Junior", "Junior|JR|jr.|juniors|Júnior|J|Junior Division|Junior (born 2014 or later)"),
        ("Senior", "SR|Seniors|sen|TCG Senior"),
        ("Masters", "MA|Master|MASTERS|M|Máster"),
        ("", " |-|n/a"),
    ],
)
def test_a_division_is_read_as_people_write_it(division, spellings):
    assert {read_division(text, POKEMON) for text in spellings.split("|")} == {division}


@pytest.mark.parametrize("text", ["U", "Under", "Under 13", "2014"])
def test_what_could_be_either_or_is_neither_is_refused(text):
    assert read_division("under-12", ("Under 12", "Under 16")) == "Under 12"
    with pytest.raises(RuleError, match="which are Under 12, Under 16"):
        read_division(text, ("Under 12", "Under 16"))


@pytest.mark.parametrize(
    "text",
    [
        "Name,Division\nAnn Lee,JR\nBo Diaz,MA\nCy Ito,",
        "First name;Last name;Birth date;Cat.\nAnn;Lee;03/05/2016;JR\nBo;Diaz;01/01/1990;MA\nCy;Ito;;",
        "Which age group are you in?\tPlayer\nJuniors\tAnn Lee\nMasters\tBo Diaz\n\tCy Ito",
        "Ann Lee\tJR\nBo Diaz\tMA\nCy Ito",
        "Ann Lee, JR\nBo Diaz, Master\nCy Ito",
        "1. Ann Lee - Junior\n2. Bo Diaz - MA\n3. Cy Ito",
        "Ann Lee (jr)\nBo Diaz (Masters)\nCy Ito",
    ],
)
def test_the_division_is_found_wherever_it_is(text):
    assert read(text) == [("Ann Lee", "Junior"), ("Bo Diaz", "Masters"), ("Cy Ito", "")]


def test_an_unknown_division_is_named_with_its_row_and_the_column_can_be_ignored():
    text = "Name,Division\nAnn,JR\nBo,Cadet"

    with pytest.raises(RuleError, match="Row 3: “Cadet” is not one of this event's divisions"):
        read(text)
    assert read(text, choices=Choices(columns={"A": Role.NAME})) == [("Ann", ""), ("Bo", "")]


def test_a_name_keeps_its_suffix_and_an_event_with_no_divisions_reads_none():
    assert read("Al King, Jr.\nBo Diaz\nCy Ito")[0] == ("Al King, Jr.", "")
    assert read("Name,Suffix,State\nAl King,Jr.,MA\nBo Diaz,Sr.,MA") == [("Al King", ""), ("Bo Diaz", "")]
    assert read("Al King, Jr.\nBo, Junior\nCy\nDi")[:3] == [
        ("Al King, Jr.", ""),
        ("Bo", "Junior"),
        ("Cy", ""),
    ]
    assert read("Name,Division\nAnn,JR", divisions=()) == [("Ann", "")]


def test_an_event_made_from_a_list_has_its_divisions():
    event = event_from_list(b"Name,Division\nAnn,JR\nBo,SR", PRESETS["pokemon"].config).tournament

    assert [player.division for player in event.players] == ["Junior", "Senior"]
