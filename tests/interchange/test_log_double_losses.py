import json
from dataclasses import replace

import pytest

from interchange import read_log, write_log
from interchange.formats import MTGR
from scoring import compute_standings
from tests.cases import needs_cases
from tests.events import event, play, uids
from tests.interchange.logs import check_schema


def played(losses=""):
    first = play(event("mtg", "ABCD", ruleset="AnyDuelRuleset"), "AB dl", "CD 2-1", losses=losses)
    return play(first, "AC 2-1", "BD 0-2")


def read(document):
    return read_log(json.dumps(document).encode()).tournament


@needs_cases
def test_other_programs_see_a_valid_log_with_two_match_losses():
    document = json.loads(write_log(played()))
    check_schema(document)
    first = document["rounds"][0]
    assert (first["game_loss"], first["pods"][0]["result"], first["pods"][0]["games"]) == (
        [*uids("AB")],
        [],
        [],
    )


@pytest.mark.parametrize("losses", ["", "B", "BA", "C"])
def test_it_comes_back_apart_from_real_match_losses(losses):
    assert read_log(write_log(played(losses), public=True)).tournament.rounds == played(losses).rounds


def test_the_setting_is_under_our_own_key():
    document = json.loads(write_log(event("one-piece", "AB")))
    assert "no_winner" not in document["config"]
    assert document["podium"]["version"] == 3
    assert read(document).config.game_params["no_winner"] == "double_loss"


def test_the_standard_fields_alone_rank_the_same():
    document = json.loads(write_log(played()))
    del document["podium"]
    assert compute_standings(read(document)).rows == compute_standings(played()).rows


def test_another_programs_change_to_the_table_wins():
    document = json.loads(write_log(played()))
    document["rounds"][0]["game_loss"].pop()
    first = read(document).rounds[0]
    assert (first.pods[0].decided, first.game_losses) == (False, uids("A"))


def test_game_records_name_it_as_a_loss():
    changed_to_magic = replace(played(), config=event("mtg", "").config)
    assert "Double losses, each of which is written as an unfinished game: 1." in map(
        str, MTGR.losses(changed_to_magic)
    )
    assert b"both players lost the match" in MTGR.export(changed_to_magic)
