from dataclasses import replace
from random import Random

import pytest

from interchange import read_log, write_log
from interchange.mtgr import mtgr_losses, read_mtgr, write_mtgr
from interchange.mtgr.writer import written_names
from pairing import simulate_event
from rulebook.messages import RuleError
from rulebook.presets import PRESETS
from rulebook.snapshot import Record, Status
from scoring import compute_standings
from tests.events import event, play, uids, with_players
from tests.interchange.game_records import file, match, valid_games

NAMES = (
    "Alex",
    "Alex",
    " Alex\t",
    "",
    "?",
    "Zoe\u0308",
    "Zoë",
    'a "b" \\n',
    "x\ny",
    "x\n\u0303",
    "山田 🎲",
    "z" * 200,
)


def with_pod(tournament, **changes):
    """Changes table 1 of round 1."""
    first, *later = tournament.rounds
    pods = (replace(first.pods[0], **changes), *first.pods[1:])
    return replace(tournament, rounds=(replace(first, pods=pods), *later))


def with_records(tournament, *texts, names="AB"):
    players = dict(zip(names, uids("AB"), strict=True))
    return with_pod(tournament, records=tuple(Record(text, players) for text in texts))


def exported(tournament, *tags):
    return [
        " ".join(game.get(tag, "") for tag in tags).strip() for game in valid_games(write_mtgr(tournament))
    ]


def lost(tournament):
    return " ".join(map(str, mtgr_losses(tournament)))


def outline(tournament):
    name = written_names(tournament).get
    return [
        (round_.stage, pod.table, [*map(name, pod.players)], [[*map(name, g.winners)] for g in pod.games])
        for round_ in tournament.rounds
        for pod in round_.pods
    ]


def test_each_game_is_a_record_and_a_table_with_no_result_is_unfinished():
    duels = play(event("mtg", "ABCDEFG"), "AB 2-1", "CD 0-0-1", "EF", byes="G")
    assert exported(duels, "Player1", "Game", "Result") == [
        "A 1 0-1",
        "A 2 1-0",
        "A 3 1-0",
        "C 1 1/2-1/2",
        "E 1 *",
    ]
    assert "Byes, and the points for them: 1. Players who have no match: 1." in lost(duels)
    assert "Drops" in lost(with_players(duels, "A", status=Status.DROPPED))
    assert len(mtgr_losses(play(event("mtg", "AB"), "AB 2-0"))) == 1


@pytest.mark.parametrize(
    ("table", "losses", "changes"),
    [
        ("AB id", "", {"intentional_draw": True}),
        ("AB 0-2", "A", {"walkover": True}),
        ("AB 0-2", "", {"games": ()}),
    ],
)
def test_what_a_match_is_beyond_its_games_comes_back(table, losses, changes):
    duel = with_pod(play(event("mtg", "AB"), table, losses=losses), **changes)
    assert exported(duel, "Podium_Kind")[0]
    back = read_mtgr(write_mtgr(duel)).tournament
    assert {name: getattr(back.rounds[0].pods[0], name) for name in changes} == changes
    assert len(back.rounds[0].game_losses) == len(losses)
    assert [row.points for row in compute_standings(back).rows] == [
        r.points for r in compute_standings(duel).rows
    ]


@pytest.mark.parametrize("tournament", [play(event("commander", "ABCD"), "ABCD 1"), event("mtg", "AB")])
def test_pods_and_an_event_with_no_match_are_refused(tournament):
    assert mtgr_losses(tournament)
    with pytest.raises(RuleError, match=r"An \.mtgr file holds"):
        write_mtgr(tournament)


def test_kept_records_are_written_in_the_tables_seats_and_under_the_players_names():
    theirs = match("bo99", "xAnnx", "212", Player1Archetype="Burn").replace("\n", "\r\n")
    duel = play(event("mtg", "AB"), "AB 2-1")
    duel = with_records(duel, theirs, match("xAnnx", "bo99", "121"), theirs, names=("xAnnx", "bo99"))
    assert exported(duel, "Player1", "Game", "Result", "Perspective", "Player2Archetype") == [
        *("A 1 1-0 A", "A 1 1-0 B Burn", "A 2 0-1 A", "A 2 0-1 B Burn", "A 3 1-0 A", "A 3 1-0 B Burn")
    ]
    assert b'0:00 deck "B"\n0:00   main 4 "Lightning Bolt"\n' in write_mtgr(duel)
    assert outline(read_mtgr(write_mtgr(duel)).tournament)[0][3] == [["A"], ["B"], ["A"]]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        (match("A", "B", "22"), "AB"),
        (match("A", "B", "121"), "AB"),
        (match("A", "C", "11"), "AB"),
        (match("A", "B", "11", Mtgr="0.2.0"), "AB"),
        (match("A", "B", "11").replace("0:00 pregame", "pregame"), "AB"),
        (match("Mountain", "B", "11"), ("Mountain", "B")),
        ("not a record", "AB"),
    ],
    ids=range(7),
)
def test_a_kept_record_that_does_not_fit_gives_way_to_the_result(text, names):
    duel = with_records(play(event("mtg", "AB"), "AB 2-0"), text, names=names)
    assert exported(duel, "Result", "Recorder") == ["1-0 Podium"] * 2
    assert "Kept records" in lost(duel)


def test_an_imported_file_keeps_its_moves_through_the_log_and_out_again():
    data = file(match("A", "B", "121"), match("C", "D", "1*"))
    out = write_mtgr(read_log(write_log(read_mtgr(data).tournament)).tournament)
    assert [line for line in out.splitlines() if b"Podium_" not in line] == data.splitlines()


@pytest.mark.parametrize("seed", range(12))
def test_any_event_is_valid_and_comes_back_with_every_match(seed):
    random = Random(seed)
    config = replace(
        PRESETS["mtg"].config,
        n_rounds=random.randint(1, 3),
        top_cut=random.choice([0, 2, 4, 8]),
        match_defaults={"games_to_win": random.randint(1, 4)},
    )
    played = simulate_event(config, random.randint(8, 13), seed=seed)
    players = tuple(replace(player, name=random.choice(NAMES)) for player in played.players)
    played = replace(played, players=players, name=random.choice(NAMES))
    data = write_mtgr(played)
    assert len(valid_games(data)) == sum(len(pod.games) for round_ in played.rounds for pod in round_.pods)
    back = read_mtgr(data).tournament
    assert {p.name for p in back.players} <= set(written_names(played).values())
    assert [entry[:2] for entry in outline(back)] == [entry[:2] for entry in outline(played)]
    seats = [
        [
            [pod.players.index(uid) for uid in game.winners]
            for r in each.rounds
            for pod in r.pods
            for game in pod.games
        ]
        for each in (back, played)
    ]
    assert seats[0] == seats[1]
    assert len(back.players) == len({uid for round_ in played.rounds for uid in round_.pod_of})


@pytest.mark.parametrize("seed", range(10))
def test_a_damaged_file_is_refused_or_gives_a_sound_event(seed):
    random = Random(seed)
    whole = file(match("A", "B", "121"), match("B", "A", "21*"), match("A", "Zoë", "d1", Round="2.1"))
    junk = (
        b"",
        b"\n",
        b'"',
        b"\\",
        b"[",
        b"*",
        b"?",
        b"0",
        b"9",
        b"\t",
        b"\xff",
        b"\0",
        b"\n1-0\n",
        "²".encode(),
    )
    refusals = []
    for _ in range(60):
        at = random.choice([random.randrange(len(whole)), whole.find(b'"', random.randrange(len(whole))) + 1])
        data = whole[:at] + random.choice(junk) + whole[at + random.choice([0, 1, 1, 40, len(whole)]) :]
        try:
            read = read_mtgr(data).tournament
        except RuleError as error:
            refusals.append(str(error))
            continue
        assert compute_standings(read).rows
        assert read_log(write_log(read)).tournament.rounds == read.rounds
        assert outline(read_mtgr(write_mtgr(read)).tournament) == outline(read)
    assert 0 < len(refusals) < 60
    assert not any("\n" in refusal for refusal in refusals)


def test_an_unclosed_quote_in_a_comment_is_written_as_it_was():
    comment = '{said "x9} ; ' + r"\"" * 100_000
    text = match("x9", "B", "11").replace("0:00 pregame", f"0:00 pregame {comment}")
    duel = with_records(play(event("mtg", "AB"), "AB 2-0"), text, names=("x9", "B"))
    assert write_mtgr(duel).count(comment.encode()) == 2
