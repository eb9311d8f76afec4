import json

import pytest
from click.testing import CliRunner

from podium.cli import main

MODERN = "4 Lim-Dûl's Vault\n56 Island\n\n2 Négate\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "good.txt").write_text(MODERN, "utf-8")
    return tmp_path


def deck(*arguments):
    return CliRunner().invoke(main, ["deck", *arguments])


def rows(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_each_list_gets_a_line_and_its_problems_do_not_fail_the_command(folder):
    (folder / "bad.txt").write_text("5 Opt\n52 Island\n\n17 Plains")
    (folder / "empty.txt").write_text("")
    result = deck("good.txt", "bad.txt", "empty.txt", "--rules", "Modern")
    good, bad, empty = rows(result)
    assert result.exit_code == 0
    assert good == {"file": "good.txt", "main": 60, "sideboard": 2, "commanders": [], "problems": []}
    assert (bad["main"], bad["sideboard"], len(bad["problems"])) == (57, 17, 3)
    assert (empty["main"], len(empty["problems"])) == (0, 1)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_reads_the_same_in_each_usual_encoding(folder, encoding):
    (folder / "a.txt").write_bytes("99 Island\r\n\r\n1 Lim-Dûl the Necromancer\r\n".encode(encoding))
    (row,) = rows(deck("a.txt", "--rules", "commander"))
    assert (row["main"], row["commanders"], row["problems"]) == (99, ["Lim-Dûl the Necromancer"], [])


@pytest.mark.parametrize(
    "data", [None, b"\x89PNG\r\n\x1a\n\0\0\0\x01\x02", b"1 Opt\n" * 200_000], ids=range(3)
)
def test_a_file_that_cannot_be_read_is_named_and_the_others_are_printed(folder, data):
    if data:
        (folder / "other").write_bytes(data)
    result = deck("other", "good.txt", "--rules", "modern")
    assert (result.exit_code, [row["file"] for row in rows(result)]) == (1, ["good.txt"])
    assert result.stderr.startswith("Error: other: ")


def test_an_unknown_format_is_answered_with_the_choices():
    result = deck("good.txt", "--rules", "modren")
    assert result.exit_code == 2
    assert "'modern'" in result.stderr
    assert "'limited'" in result.stderr


def test_names_are_checked_against_the_file_of_cards(folder):
    cards = (
        {"name": name, "type_line": kind, "legalities": {"modern": "legal"}}
        for name, kind in [("Island", "Basic Land"), ("Negate", "Instant")]
    )
    (folder / "cards.jsonl").write_text("\n".join(map(json.dumps, cards)))
    (row,) = rows(deck("good.txt", "--rules", "modern", "--cards", "cards.jsonl"))
    (problem,) = row["problems"]
    assert "Lim-Dûl's Vault" in problem


def test_a_wrong_file_of_cards_is_named_and_nothing_is_checked():
    result = deck("good.txt", "--rules", "modern", "--cards", "good.txt")
    assert (result.exit_code, result.stdout) == (1, "")
    assert result.stderr.startswith("Error: good.txt: ")
