import json
from dataclasses import replace

import pytest
from click.testing import CliRunner

from interchange import FORMATS, read_log, standings_table, write_log
from interchange.formats import read_event
from podium.cli import main
from rulebook.divisions import only
from rulebook.messages import RuleError
from scoring import compute_standings
from tests.cases import needs_cases
from tests.divisions import divided, played, through_a_log
from tests.interchange.logs import check_schema, read


def cup(preset="pokemon"):
    return played(divided(6, 3, 9, "apart", preset, (2, 0, 4), (2, 2, None), n_rounds=3, top_cut=0))


@needs_cases
def test_other_programs_see_a_valid_log_with_the_largest_cut():
    document = json.loads(write_log(cup()))
    check_schema(document)
    assert (document["podium"]["version"], document["config"]["top_cut"]) == (3, 4)
    assert through_a_log(cup()) == cup()
    document["config"]["top_cut"] = 8
    assert read(document).tournament.config.top_cut == 8


@pytest.mark.parametrize(
    "divisions",
    [[{"name": "A"}, {"name": "a"}], [{"name": ""}], [{"name": "A", "top_cut": 1}], [{"name": 3}], {}, [{}]],
)
def test_bad_divisions_are_refused_by_their_place(divisions):
    document = json.loads(write_log(divided("A", "", "B")))
    document["podium"]["divisions"] = divisions
    with pytest.raises(RuleError, match=r"podium\.divisions"):
        read(document)


def test_a_players_division_is_read_whatever_its_case():
    event = divided("A", "", "B")
    typed = replace(event, players=tuple(replace(p, division=p.division.lower()) for p in event.players))
    imported = read_log(write_log(typed))
    assert (imported.tournament.players, imported.warnings) == (event.players, ())


def test_an_unknown_division_is_kept_with_a_warning():
    event = divided("A", "", "B")
    event = replace(event, players=(replace(event.players[0], division="Cadet"),))
    imported = read_log(write_log(event))
    assert imported.tournament.players == event.players
    assert "no division Cadet, so they count in Masters" in str(*imported.warnings)


@pytest.mark.parametrize("name", FORMATS)
def test_every_format_names_the_loss_and_reads_its_file_back(name):
    event = cup("netrunner" if name in ("cjson", "nrtm") else "mtg")
    assert any("divisions" in str(loss).lower() for loss in FORMATS[name].losses(event))
    back = read_event(FORMATS[name].export(event)).tournament
    assert len(compute_standings(back).rows) == len(event.players)
    if name == "nrtm":
        assert len(back.seeds) == len(only(event, "Masters").seeds) == 4


def test_exports_give_the_division_and_the_rank_within_it():
    event = cup()
    rows = json.loads(standings_table(event, compute_standings(event), "json"))
    assert [row["division"] for row in rows if row["#"] == "1"] == ["Junior", "Senior", "Masters"]


@pytest.mark.parametrize(
    ("simulating", "ranking", "firsts"),
    [
        ("--preset pokemon", "", [None]),
        (
            "--preset pokemon --divisions --set divisions.junior.top_cut=2",
            "",
            ["Junior", "Senior", "Masters"],
        ),
        ("--preset pokemon --divisions --set top_cut=0", "--set divisions=", [None]),
        (
            "--preset cedh --divisions --set division_pairing=apart --set divisions=U16,Open",
            "",
            ["U16", "Open"],
        ),
    ],
)
def test_the_command_line_deals_and_ranks_divisions(tmp_path, simulating, ranking, firsts):
    path, podium = tmp_path / "cup.json", CliRunner().invoke
    assert podium(main, f"simulate {simulating} --players 24 --seed 1 -o {path}").exit_code == 0
    rows = map(json.loads, podium(main, f"standings {path} {ranking} --format jsonl").stdout.splitlines())
    assert [row.get("division") for row in rows if row["rank"] == 1] == firsts
