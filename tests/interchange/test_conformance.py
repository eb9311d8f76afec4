"""Against files that other programs wrote."""

import csv
import io
import json
import re

import pytest

from interchange import pairings_text, read_log, standings_table, write_log
from rulebook.messages import RuleError
from scoring import compute_standings
from tests.cases import CASES, needs_cases
from tests.interchange.logs import check_schema, read

pytestmark = needs_cases

LOGS = CASES / "log"
GOLDEN = sorted(LOGS.glob("golden/*.json"))
OLD_SAMPLE = LOGS / "pre-1.0-sample.json"
EXAMPLES = sorted(LOGS.glob("examples/valid-*.json"))
REAL = sorted(CASES.glob("real/*.json"))
FLOAT_NOISE = re.compile(r"\d+\.\d{10,}")
SCHEMA_CHECKED_BYTES = 250_000  # The validator needs seconds for more.


def each(paths):
    return pytest.mark.parametrize("path", paths, ids=lambda path: path.stem)


@each([*EXAMPLES, OLD_SAMPLE, *GOLDEN, *REAL])
def test_import_then_export_keeps_every_player_and_round(path):
    document = json.loads(path.read_bytes())
    original = document.get("saved", document)
    imported = read(original)
    data = write_log(imported.tournament)
    exported = json.loads(data)

    assert imported.warnings == ()
    assert exported["players"] == original["players"]
    assert exported["rounds"] == [
        round_ | {"pods": [pod if pod["result"] else pod | {"games": []} for pod in round_["pods"]]}
        for round_ in original["rounds"]
    ]
    assert write_log(read_log(data).tournament) == data
    if len(data) < SCHEMA_CHECKED_BYTES:
        check_schema(exported)


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("invalid-bad-enum", r"rounds\[0\].stage: expected one of 0, 2, 4, .* but found 3"),
        ("invalid-missing-required", "uid: this required key is missing"),
    ],
)
def test_an_invalid_example_is_refused_for_the_reason_in_its_name(name, reason):
    with pytest.raises(RuleError, match=reason):
        read_log((LOGS / "examples" / f"{name}.json").read_bytes())


def golden_rounds(path):
    golden = json.loads(path.read_bytes())
    tournament = read(golden["saved"]).tournament
    for number, expected in enumerate(golden["rounds"], 1):
        yield tournament, compute_standings(tournament, number), expected


@each(GOLDEN)
@pytest.mark.parametrize("format_", ["plain", "csv", "json"])
def test_golden_standings_match_byte_for_byte(path, format_):
    for tournament, standings, expected in golden_rounds(path):
        assert (
            standings_table(tournament, standings, format_).decode() == expected["standings"][format_.upper()]
        )


@each(GOLDEN)
def test_golden_pairings_match_and_then_list_the_byes(path):
    for tournament, standings, expected in golden_rounds(path):
        pods, _, byes = pairings_text(tournament, standings, standings.as_of).partition("\n\nByes:\n")
        assert pods == FLOAT_NOISE.sub(
            lambda rating: str(round(float(rating[0]), 9)), expected["pods_export"]
        )
        assert re.findall(r"\[B\] (\w+)", byes) == expected["byes"]


def test_the_pre_1_0_sample_gives_the_table_that_its_program_printed():
    notes = (CASES.parent / "spec" / "edh-matchmaker.md").read_text(encoding="utf-8")
    expected = [line.strip("| ").split(" | ") for line in notes.strip().splitlines()[-9:]]
    tournament = read_log(OLD_SAMPLE.read_bytes()).tournament
    table = standings_table(
        tournament, compute_standings(tournament), "csv", [0, 2, 3, 4, 5, 6, 7, 9, 10, 11, 12]
    )
    assert list(csv.reader(io.StringIO(table.decode())))[1:] == expected
