import unicodedata

import pytest

from interchange import read_log, write_log
from interchange.mtgr import looks_like_mtgr, read_mtgr
from rulebook.limits import MAX_FILE_BYTES, MAX_PLAYERS
from rulebook.messages import RuleError
from rulebook.rulesets import ruleset_for
from scoring import compute_standings
from tests.events import event
from tests.interchange.game_records import file, game, match

TWO_ROUNDS = file(
    match("Ann", "Bo", "121"),
    match("Cy", "Zoë", "22"),
    match("Ann", "Zoë", "12d", Round="2"),
    match("Bo", "Cy", "1", Round="2"),
)


def tables(data):
    """By round: the names and the score at each table."""
    read = read_mtgr(data).tournament
    score = ruleset_for(read.config).score
    return [
        [
            " ".join([*map(read.display_names.get, p.players), score(p.players, p.games)]).strip()
            for p in r.pods
        ]
        for r in read.rounds
    ]


def warnings(data):
    return " ".join(map(str, read_mtgr(data).warnings))


def test_matches_with_rounds_are_an_event_that_scores_and_survives_the_log():
    assert tables(TWO_ROUNDS) == [["Ann Bo 2-1", "Cy Zoë 0-2"], ["Ann Zoë 1-1-1", "Bo Cy 1-0"]]
    imported = read_mtgr(TWO_ROUNDS)
    read = imported.tournament
    assert (read.name, read.location, read.date, imported.warnings) == (
        "Winter Open",
        "MTGO",
        "2026-12-18",
        (),
    )
    points = {read.display_names[row.uid]: row.points for row in compute_standings(read).rows}
    assert points == {"Ann": 4, "Zoë": 4, "Bo": 3, "Cy": 0}
    assert read.rounds[0].pods[0].records[0].text == match("Ann", "Bo", "121")
    assert read_log(write_log(read)).tournament.rounds == read.rounds


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: text.replace("\n", " \t\n").encode(),
        lambda text: text.replace("\n\n", "\n").encode(),
        lambda text: text.replace("\n", "\n\n").encode(),
        lambda text: text.replace("\n\n[Mtgr", "\ufeff[Mtgr").encode(),
        lambda text: f"\n\n{text.strip()}".encode(),
        lambda text: unicodedata.normalize("NFD", text).encode(),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved_or_joined(saved):
    data = saved(TWO_ROUNDS.decode())
    assert looks_like_mtgr(data)
    assert tables(data) == tables(TWO_ROUNDS)


def test_other_files_do_not_look_like_records():
    others = (b"", b"[]", b"\xff\xfe\x00", b'[Event "Chess"]\n', write_log(event("mtg", "AB")))
    assert not any(map(looks_like_mtgr, others))


def test_games_are_grouped_by_match_in_any_order():
    games = [game("A", "B", "0-1", 3), game("C", "D", "1-0"), game("A", "B", "1-0"), game("A", "B", "0-1", 2)]
    assert tables(file(*games)) == [["A B 1-2", "C D 1-0"]]


@pytest.mark.parametrize(
    "other",
    [
        match("A", "B", "121", Perspective="B"),
        match("B", "A", "212"),
        match("B", "A", "21*"),
        match("B", "A", "_12", Match="a-b-1"),
        match("B", "A", "212", Match="their-own-id"),
        match("B", "A", "212", Match="A-B-1", Round="?"),
        match("A", "B", "121"),
    ],
)
def test_two_recordings_of_a_game_count_once(other):
    assert tables(file(match("A", "B", "121"), other)) == [["A B 2-1"]]
    assert tables(file(other, match("A", "B", "121"))) in ([["A B 2-1"]], [["B A 1-2"]])


@pytest.mark.parametrize(
    ("results", "table"), [("*", ""), ("1*", ""), ("12*", ""), ("_1", ""), ("1*1", " 2-0")]
)
def test_a_match_has_no_result_while_an_open_game_could_matter(results, table):
    data = file(match("A", "B", results))
    assert tables(data) == [[f"A B{table}"]]
    assert "is unfinished or missing" in warnings(data)


def test_a_longer_match_sets_the_games_to_win_of_its_round():
    config = read_mtgr(file(match("A", "B", "11"), match("A", "B", "1211", Round="2"))).tournament.config
    assert [config.match_params(number).get("games_to_win") for number in (1, 2)] == [None, 3]


def test_a_round_of_several_parts_is_tables_unless_someone_plays_in_two():
    data = file(
        match("A", "B", "11", Round="1.7"),
        match("C", "D", "11", Round="1.3"),
        match("A", "D", "11", Round="2.10"),
        match("A", "C", "11", Round="2.9"),
    )
    assert tables(data) == [["A B 2-0", "C D 2-0"], ["A C 2-0"], ["A D 2-0"]]
    assert [pod.table for pod in read_mtgr(data).tournament.rounds[0].pods] == [7, 3]
    assert "renumbered" in warnings(data)


def test_named_playoff_rounds_follow_the_numbered_ones():
    data = file(
        match("A", "C", "22", Round="Final"), match("A", "B", "11", Round="Semifinals"), match("C", "D", "11")
    )
    read = read_mtgr(data).tournament
    assert [round_.stage for round_ in read.rounds] == [0, 4, 2]
    assert (read.config.n_rounds, read.config.top_cut) == (1, 4)
    assert [read.display_names[uid] for uid in read.rounds[1].byes] == ["C"]


def test_what_may_be_a_misreading_is_warned_of():
    said = warnings(
        file(match("Zoë", "B", "11"), match("zoe", "B", "11", Round="2", Event="Other", Mtgr="0.4.0"))
    )
    for part in ("“zoe” and “Zoë”", "Round 2 has no match for Zoë", "names 2 events", 'version "0.4.0"'):
        assert part in said


ONE = game("A", "B", "1-0")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n", "The file is empty."),
        ("hello", 'line 1: expected an .mtgr tag such as [Mtgr "0.3.0"], but found "hello".'),
        (ONE + "\0", "line 22: this is not text"),
        (ONE[:-4], "line 1: this game does not end with its result"),
        (ONE[:-4] + ONE, "line 1: this game does not end with its result"),
        (ONE[:-4] + "0-1\n", "line 21: the game ends with 0-1, but its Result tag says 1-0"),
        (ONE.replace('[Game "1"]\n', ""), "this game has no Game tag"),
        (ONE.replace("Site", "Event"), 'line 3: this game has the tag "Event" twice'),
        (game("A", "B", "1-0", Site=r"C:\games"), "line 3: a backslash"),
        (game("A", "B", "2-0"), "Result tag should be one of 1-0, 0-1, 1/2-1/2, *"),
        (game("A", "B", "1-0", 21), "Game tag should be a whole number from 1 to 20"),
        (game("A", "A", "1-0"), "Player2 tag should be a different name"),
        (game("A" * 201, "B", "1-0"), "Player1 tag should be a name of up to 200"),
        (game("A", "?", "1-0"), "a player of this match is unknown"),
        (game("A", "B", "1-0", Perspective="C"), "Perspective tag should be one of its players"),
        (game("A", "B", "1-0", Round="-"), "upload it at its table instead"),
        (
            ONE + game("B", "A", "1-0"),
            "line 22: game 1 of A against B is also recorded at line 1, with a different",
        ),
        (
            ONE + game("A", "C", "1-0", 2, Match="A-B-1"),
            "same Match tag as the one at line 1, but other players",
        ),
        (ONE + game("A", "B", "1-0", 2, Match="A-B-1", Round="2"), "Correct the Round or Match tag"),
        (ONE + game("A", "C", "1-0"), "line 22: “A” already has a match in round 1, at line 1"),
        (match("A", "B", "11111"), "line 1: 5-0 is not possible"),
        ("".join(game("A", "B", "1-0", Round=n) for n in range(1, 52)), "limit of 50 rounds"),
        ("".join(game("A", "B", "1-0", Round=f"1.{n}") for n in range(1, 52)), "limit of 50 rounds"),
    ],
    ids=lambda value: value[:30],
)
def test_a_refusal_names_the_line_and_the_cause(text, cause):
    with pytest.raises(RuleError) as refused:
        read_mtgr(text.encode())
    assert cause in str(refused.value)


def test_a_file_in_a_legacy_encoding_is_refused_with_the_way_out():
    with pytest.raises(RuleError, match="in UTF-8"):
        read_mtgr(TWO_ROUNDS.decode().encode("cp1252"))


def test_the_limits_of_size_and_players_hold():
    with pytest.raises(RuleError, match="64 MiB"):
        read_mtgr(bytes(MAX_FILE_BYTES + 1))
    crowd = file(*(game(f"A{n}", f"B{n}", "1-0") for n in range(MAX_PLAYERS // 2 + 1)), "never read")
    with pytest.raises(RuleError, match="10000 players"):
        read_mtgr(crowd)
