import json
from dataclasses import replace
from functools import cache
from random import Random

import pytest

from interchange import FORMATS, read_event, read_log, write_log
from interchange.formats import format_for, recognise
from interchange.source import Source
from pairing import simulate_event
from rulebook.messages import RuleError
from rulebook.presets import PRESETS
from scoring import compute_standings, flat_rows
from tests.events import event, play
from tests.interchange.netrunner_files import PRIVATE_ID, read
from tests.interchange.test_log_properties import damage

DUEL = play(event("netrunner", "AB"), "AB 6-0")


@pytest.mark.parametrize("name", FORMATS)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_format_is_recognised_by_its_content(name, encoding):
    data = FORMATS[name].export(DUEL).decode().replace("\n", "\r\n").encode(encoding)
    assert recognise(Source(data)) is FORMATS[name]
    assert sorted(player.name for player in read_event(data).tournament.players) == ["A", "B"]


def test_a_log_stays_a_log_whatever_unknown_keys_it_has():
    data = write_log(replace(DUEL, extra={"meta": {}, "cutToTop": 4}))
    assert recognise(Source(data)).name == "log"


def test_json_is_parsed_once(monkeypatch):
    parsed, loads = [], json.loads
    monkeypatch.setattr(json, "loads", lambda data, **options: parsed.append(data) or loads(data, **options))
    read_event(write_log(DUEL))
    assert len(parsed) == 1


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (b"", "not_json"),
        (b'{"meta": ', "not_json"),
        (b'"id": "lost its beginning"}', "not_json"),
        (b'{"colour": "red"}', "unknown_format"),
        (b"[1, 2]", "unknown_format"),
        (b"\x89PNG\r\n", "unknown_format"),
        (b'{"podium_hand_over": 1}', "hand_over_file"),
    ],
)
def test_any_other_file_is_refused(data, code):
    with pytest.raises(RuleError) as refusal:
        read_event(data)
    assert refusal.value.code == code


def test_an_ending_names_a_format_and_the_log_is_the_default():
    endings = ["a.json", "a.CJSON", "a.nrtm.json", "a.nrtm", "a.mtgr", "a"]
    assert [format_for(name).name for name in endings] == ["log", "cjson", "nrtm", "nrtm", "mtgr", "log"]


@pytest.mark.parametrize("name", ["cjson", "nrtm", "mtgr"])
def test_an_event_that_a_format_does_not_suit_is_refused(name):
    with pytest.raises(RuleError, match="is only for"):
        FORMATS[name].export(play(event("commander", "ABCD"), "ABCD 1"))


@cache
def random_event(seed):
    random = Random(seed)
    config = PRESETS[random.choice(["netrunner", "netrunner-single"])].config
    config = replace(
        config,
        n_rounds=random.randint(1, 3),
        top_cut=random.choice([0, 4, 8]),
        game_params={**config.game_params, "cut_format": random.choice(["single", "double"])},
    )
    played = simulate_event(config, random.randint(8, 11), seed)
    players = tuple(
        replace(
            player,
            name=f"{random.choice(['Zoë', '=1+1', '<b>', '李', 'a, b'])} {number}",
            adjustment=random.choice([0, 0, 0, 1, 2]),
            details=random.choice([{}, {"corp_identity": "NBN: Making News", "corp_faction": "NBN"}]),
        )
        for number, player in enumerate(played.players)
    )
    return replace(played, players=players)


def figures(tournament, *keys):
    rows = flat_rows(tournament, compute_standings(tournament))
    details = {player.uid: player.details for player in tournament.players}
    return {row["name"]: [details[row["uid"]], *(row[key] for key in keys)] for row in rows}


@pytest.mark.parametrize(("name", "more"), [("cjson", ()), ("nrtm", ("rank", "wins", "draws", "byes"))])
def test_any_netrunner_event_keeps_its_standings_through_a_format_and_the_log(name, more):
    for played in map(random_event, range(25)):
        imported = read_event(FORMATS[name].export(played)).tournament
        from_log = read_log(write_log(imported)).tournament
        assert (from_log.players, from_log.rounds) == (imported.players, imported.rounds)
        keys = ("points", "sos", "esos", *more)
        assert figures(from_log, *keys) == figures(played, *keys)


def exported(name, seed):
    document = json.loads(FORMATS[name].export(random_event(seed)))
    if name == "cjson":
        document["meta"] |= {"id": PRIVATE_ID, "shortid": "short"}
    return document


@pytest.mark.parametrize("name", ["cjson", "nrtm"])
def test_a_damaged_file_is_refused_clearly_or_can_be_scored_and_written(name):
    random = Random(5)
    files = [json.dumps(exported(name, seed)) for seed in range(10)]
    refusals = []
    for _ in range(200):
        document = json.loads(random.choice(files))
        for _ in range(random.randint(1, 2)):
            damage(random, document)
        try:
            tournament = read(document).tournament
        except RuleError as error:
            refusals.append(str(error))
            continue
        from_log = read_log(write_log(tournament)).tournament
        assert (from_log.players, from_log.rounds) == (tournament.players, tournament.rounds)
        assert len(read_event(FORMATS[name].export(tournament)).tournament.players) == len(tournament.players)
    assert 30 < len(refusals) < 180
    assert all(": " in refusal and refusal.encode() for refusal in refusals)


@pytest.mark.parametrize("name", ["cjson", "nrtm"])
def test_damaged_bytes_never_crash_a_reader_or_show_the_private_id(name):
    random = Random(6)
    data = json.dumps(exported(name, 0)).encode()
    refusals = []
    for _ in range(300):
        start = random.randrange(random.choice([200, len(data)]))
        try:
            read_event(
                data[:start] + random.randbytes(random.randrange(3)) + data[start + random.choice([1, 9]) :]
            )
        except RuleError as error:
            refusals.append(str(error))
    assert len(refusals) > 100
    assert not any(PRIVATE_ID[:8] in refusal for refusal in refusals)
