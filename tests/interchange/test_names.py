"""Who is who in each format, and what becomes of a player with no name."""

import pytest

from interchange import FORMATS, read_event
from interchange.mtgr.report import first_player, match_for_table
from rulebook.messages import RuleError
from tests.cases import CASES, needs_cases
from tests.events import event, play, with_players
from tests.interchange.game_records import file, match
from tests.interchange.logs import foreign_log
from tests.interchange.netrunner_files import cobra, golden, read

AT_THE_TABLE = {"u1": ["Hùng"], "u2": ["Hưng"]}


def names(imported):
    return [player.name for player in imported.tournament.players]


@pytest.mark.parametrize("blank", ["", None, "  ", "\t\u00a0", "\u200b\ufeff"])
@pytest.mark.parametrize(
    "make", [foreign_log, lambda: cobra({"A": 6, "B": 0}, ["AB 6 0"]), lambda: golden({"A": 0, "B": 0})]
)
def test_a_blank_name_gets_a_placeholder_and_a_warning(make, blank):
    document = make()
    document["players"][0]["name"], document["players"][1]["name"] = "A ", blank
    imported = read(document)
    assert names(imported)[:2] == ["A", "Unknown player"]
    assert list(map(str, imported.warnings)) == [
        "players[1].name: this name is blank, so the player is called “Unknown player”. Rename them."
    ]


@needs_cases
def test_the_log_with_a_blank_name():
    imported = read_event((CASES / "faults" / "log-blank-name.json").read_bytes())
    assert (names(imported), len(imported.warnings)) == (["Ann Lee", "Unknown player", "Bo Ek", "Cy Diaz"], 1)


def test_game_records_need_a_name_that_shows():
    with pytest.raises(RuleError, match="line 1: a player of this match is unknown"):
        read_event(file(match("\u200b", "B", "11")))


@pytest.mark.parametrize("name", FORMATS)
@pytest.mark.parametrize("pair", [("Hùng", "Hưng"), ("さとう", "さどう"), ("f", "F")])
def test_two_people_with_like_names_stay_two(name, pair):
    played = play(play(event("netrunner", "ABCD"), "AC 6-0", "BD 6-0"), "AB 6-0", "CD 6-0")
    played = with_players(with_players(played, "A", name=pair[0]), "B", name=pair[1])
    assert len(set(names(read_event(FORMATS[name].export(played))))) == 4


@pytest.mark.parametrize(("again", "players"), [("HÙNG  lê", 2), ("Hưng Lê", 3), ("Hung Le", 3)])
def test_in_game_records_case_and_spacing_make_no_new_player_but_a_mark_does(again, players):
    imported = read_event(file(match("Hùng Lê", "B", "11"), match(again, "B", "11", Round="2")))
    assert names(imported) == ["Hùng Lê", "B", again][:players]


@pytest.mark.parametrize(
    ("recorded", "expected"),
    [(("hưng", "hùng"), ("u2", True)), (("Hung", "Hùng"), ("u2", False)), (("Hung", "HUNG"), (None, False))],
)
def test_a_report_tells_names_apart_by_their_marks(recorded, expected):
    found, _ = match_for_table(match(*recorded, "11"), AT_THE_TABLE, 1)
    assert first_player(found, AT_THE_TABLE) == expected


def test_of_several_matches_a_table_takes_the_one_with_its_own_names():
    text = file(match("Húng", "Hưng", "11"), match("Hùng", "Hưng", "22", Round="2")).decode()
    assert match_for_table(text, AT_THE_TABLE, 1)[0].players == ("Hùng", "Hưng")
