import csv
import io
import json

import openpyxl
import pytest

from interchange import pairings_csv, pairings_text, standings_table
from rulebook.messages import RuleError
from rulebook.snapshot import Status
from scoring import compute_standings
from tests.events import event, play, uid, with_players

PLAYED = play(event("commander", "ABCDEF"), "ABCD 1", byes="E", losses="F")


def table(tournament, format_, fields=None):
    return standings_table(tournament, compute_standings(tournament), format_, fields)


def named(name):
    return with_players(PLAYED, "A", name=name)


def sheet(data):
    return openpyxl.load_workbook(io.BytesIO(data)).active


def test_all_thirteen_fields():
    assert json.loads(table(PLAYED, "json", range(13)))[0] == {
        "#": "1",
        "ID": uid("A").replace("-", ""),
        "name": "A",
        "record": "W",
        "pts": "7",
        "# wins": "1",
        "# opp. beat": "3",
        "opp. win %": "0.00%",
        "uniq. opp.": "3",
        "win %": "100.00%",
        "# games": "1",
        "seat record": "1/4",
        "avg. seat": "100.00%",
    }


def test_before_round_1_numbers_are_zero_and_histories_blank():
    assert table(event("mtg", "A"), "csv", [0, 3, 4, 11, 12]).endswith(
        b"\n1,,0,,0.00%,0.0000,0.0000,0.0000\n"
    )


def test_a_large_stack_has_no_exponent():
    tournament = play(event("hareruya", "ABCD", scoring_params={"wagering_starting_points": 10**6}), "ABCD 1")
    assert table(tournament, "csv", [4]).split()[1] == b"1210000"


def test_namesakes_are_told_apart():
    names = table(named("B"), "csv", [2]).decode().splitlines()[1:]
    assert len(set(names)) == 6


def test_a_decomposed_accent_does_not_shift_the_plain_table():
    assert table(named("Zoe\u0308y"), "plain") == table(named("Zo\u00eby"), "plain")


def test_a_newline_in_a_name_cannot_break_the_plain_table():
    lines = table(named("A\r\n2 | Z\u2028"), "plain").decode().splitlines()
    assert len(lines) == 8
    assert len(set(map(len, lines))) == 1


@pytest.mark.parametrize("name", ["=1+1", "+A1", "-A1", "@SUM(A1)", "\t=1+1", "\r=1+1", "A\r=1+1"])
def test_no_csv_cell_starts_a_formula(name):
    rows = list(csv.reader(io.StringIO(table(named(name), "csv", [2]).decode(), newline="")))
    assert len(rows) == 7
    assert rows[1][0][0] in "'A"


@pytest.mark.parametrize(
    ("name", "cell"), [("=a|b", "'=a|b"), ("a|b", "a|b"), ("-3", "-3"), ("-3+A1", "'-3+A1")]
)
def test_a_csv_cell_gains_an_apostrophe_at_most(name, cell):
    assert table(named(name), "csv", [2]).decode().splitlines()[:2] == ["name", cell]
    assert pairings_csv(named(name), 1).decode().splitlines()[1] == f"1,{cell},B,C,D"


@pytest.mark.parametrize("name", ["=1+1", "{=1+1}", "https://example.com", "007", "<r>a & b</r>"])
def test_a_name_stays_text_in_xlsx(name):
    cell = sheet(table(named(name), "xlsx", [2]))["A2"]
    assert (cell.value, cell.data_type, cell.hyperlink) == (name, "s", None)


def test_numbers_are_numbers_in_xlsx():
    header, first, *_ = sheet(table(PLAYED, "xlsx", [0, 4, 9]))
    assert [cell.value for cell in (*header, *first)] == ["#", "pts", "win %", 1, 7, 1]
    assert first[2].number_format == "0.00%"


@pytest.mark.parametrize(("format_", "fields", "code"), [("pdf", None, "format"), ("csv", [13], "field")])
def test_an_unknown_format_or_field_is_refused(format_, fields, code):
    with pytest.raises(RuleError, match=f"no standings {code}"):
        table(PLAYED, format_, fields)


def test_the_pairings_list_tables_then_byes_then_game_losses():
    tournament = play(event("mtg", "ABCDEF"), "AB 0-2", "CD", byes="E", losses="F")
    tournament = with_players(with_players(tournament, "B", status=Status.DISQUALIFIED), "E", name="E\ne")
    assert pairings_text(tournament, compute_standings(tournament), 1).split("\n") == [
        "Pod 1 with 2/2 players:",
        "\t[L] A   | rating: 0 | seat: 100%\t",
        "\t[W] B   | rating: 3 | seat: 00%\t",
        "",
        "Pod 2 with 2/2 players:",
        "\t[ ] C   | rating: 0 | seat: 50%\t",
        "\t[ ] D   | rating: 0 | seat: 50%\t",
        "",
        "Byes:",
        "\t[B] E e | rating: 3 | seat: 50%\t",
        "",
        "Game losses:",
        "\t[L] F   | rating: 0 | seat: 50%\t",
    ]


@pytest.mark.parametrize("number", [0, 2])
def test_the_pairings_of_a_missing_round_are_refused(number):
    with pytest.raises(RuleError, match="has not been paired"):
        pairings_text(PLAYED, compute_standings(PLAYED), number)
