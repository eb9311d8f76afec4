import json
import re

import pytest

from interchange import FORMATS, read_event, read_log, write_log
from pairing import add_round
from rulebook.messages import RuleError
from rulebook.snapshot import Status
from scoring import compute_standings
from tests.cases import CASES, needs_cases
from tests.events import event, play, with_players
from tests.interchange.netrunner_files import by_name, cobra, cobra_game, names, read

NRTM = FORMATS["nrtm"]
FOUR = {"A": 6, "B": 6, "C": 0, "D": 0}


def games(tournament, pod):
    """The Corp and the winners of each game."""
    return [
        (g.first_side and names(tournament, [g.first_side]), names(tournament, g.winners)) for g in pod.games
    ]


def with_cut(*rounds, size=4, placed=""):
    places = [{"id": ord(name), "seed": "ABCD".index(name) + 1} for name in placed]
    places += [{"id": None, "name": None, "rank": None, "seed": None}] * (size - len(placed))
    top = {"cutToTop": size, "preliminaryRounds": 1, "eliminationPlayers": places}
    return cobra(FOUR, ["AC 6 0", "BD 6 0"], *rounds, **top)


@pytest.mark.parametrize(
    ("sides", "expected"),
    [
        ((3, 0, 3, 0), [("A", "A"), ("B", "B")]),
        ((0, 3, 0, 3), [("A", "B"), ("B", "A")]),
        ((0, 0, 0, 0), [(None, "A"), (None, "B")]),
        ((3, 0, 0, 3), [(None, "A"), (None, "B")]),
    ],
)
def test_the_sides_are_kept_only_where_they_agree_with_the_total(sides, expected):
    document = cobra({"A": 3, "B": 3}, ["AB 3 3"])
    game = document["rounds"][0][0]
    game["player1"] |= {"corpScore": sides[0], "runnerScore": sides[1]}
    game["player2"] |= {"corpScore": sides[2], "runnerScore": sides[3]}
    found = read(document).tournament
    assert games(found, found.rounds[0].pods[0]) == expected


@pytest.mark.parametrize(("first", "second"), [(9, 3), (6, -2), (0, 0), (6, 6)])
def test_a_score_that_no_games_give_is_kept_as_it_is(first, second):
    imported = read(cobra({"A": first, "B": second}, [f"AB {first} {second}"]))
    assert (by_name(imported.tournament, "points"), imported.warnings) == ({"A": first, "B": second}, ())


@pytest.mark.parametrize(
    ("row", "worth", "adjustment"), [("C- 6 0", 6, 0), ("-C 0 7", 7, 1), ("C- 0 0", 0, 0)]
)
def test_a_bye_counts_as_a_round_whatever_its_seat_and_worth(row, worth, adjustment):
    found = read(cobra({"A": 9, "C": worth + 3, "B": 0}, ["AB 6 0", row], ["AC 3 3"])).tournament
    assert found.players[1].adjustment == adjustment
    assert by_name(found, "sos")["A"] == (worth + 3) / 2 / 2


def test_someone_absent_from_the_last_round_has_dropped():
    found = read(cobra({"A": 9, "C": 3, "B": 0}, ["AB 6 0"], ["AC 3 3"])).tournament
    assert [player.status for player in found.players] == [Status.ACTIVE, Status.ACTIVE, Status.DROPPED]


def test_results_that_the_files_standings_leave_out_are_no_adjustment():
    points = {"A": 6, "B": 6, "E": 6, "C": 0, "D": 0}
    imported = read(cobra(points, ["AC 6 0", "BD 6 0", "E- 6 0"], ["AB 6 0", "EC", "D- 6 0"]))
    found = imported.tournament
    assert by_name(found, "points", as_of=1) == points
    assert by_name(found, "points") == points | {"A": 12, "D": 6}
    assert len(found.rounds[1].pending_pods) == 1
    assert ["not closed" in str(warning) for warning in imported.warnings] == [True]


def test_exact_ties_fall_as_the_file_ranks_them():
    for order in ("ABCD", "DBAC"):
        found = read(cobra(dict.fromkeys(order, 3), ["AB 3 3", "CD 3 3"])).tournament
        assert "".join(by_name(found, "rank")) == order


def test_nrtms_dialect_has_no_totals_and_player_0_for_a_bye():
    def game(table, *seats):
        keyed = (dict(zip(("id", "corpScore", "runnerScore"), seat, strict=True)) for seat in seats)
        return {"table": table, "player1": next(keyed), "player2": next(keyed), "eliminationGame": 0}

    players = [
        {"id": 1, "name": "A", "prestige": 4, "corpFaction": "Weyland", "runnerFaction": "Mini"},
        {"id": 2, "name": "B", "prestige": 1, "forfeit": True, "corpFaction": "haas_bioroid"},
        {"id": 3, "name": "C", "prestige": 6, "isBye": False},
        {"id": 9, "name": "Bye", "isBye": True},
    ]
    rounds = [
        [game(1, (1, 3, 1), (2, 1, 0)), game(2, (0, 0, 0), (3, 3, 3))],
        [game(1, (1, None, None), (3, None, None))],
    ]
    top = {"preliminaryRounds": 4, "city": "Tartu", "country": "Estonia", "links": {"rel": "x"}, "date": ""}
    imported = read({"players": players, "rounds": rounds, **top})
    found = imported.tournament
    assert (by_name(found, "points"), imported.warnings) == ({"A": 4, "B": 1, "C": 6}, ())
    assert games(found, found.rounds[0].pods[0]) == [("A", "A"), ("B", "AB")]
    assert found.rounds[1].pending_pods
    assert (found.location, found.date, found.config.n_rounds) == ("Tartu, Estonia", None, 4)
    assert [player.details for player in found.players[:2]] == [
        {"corp_faction": "Weyland", "runner_faction": "Mini"},
        {"corp_faction": "Haas-Bioroid"},
    ]
    assert found.players[1].status is Status.DROPPED


def test_aesops_dialect_is_flat_and_single_sided():
    def game(table, corp, runner, **rest):
        return {"tableNumber": table, "corpPlayer": corp, "runnerPlayer": runner, **rest}

    a, b, c = map(ord, "ABC")
    rounds = [
        [game(1, b, a, corpScore="0", runnerScore="3"), game(2, c, "(BYE)", corpScore="3", runnerScore="0")],
        [game(1, a, c, eliminationGame=True, winner_id=c, loser_id=a)],
    ]
    imported = read(cobra({"A": 3, "C": 3, "B": 0}, cutToTop=2, preliminaryRounds=1) | {"rounds": rounds})
    found = imported.tournament
    assert (found.config.game_params["single_sided"], imported.warnings) == (True, ())
    assert [games(found, round_.pods[0]) for round_ in found.rounds] == [[("B", "A")], [("A", "C")]]
    assert ("".join(by_name(found, "rank")), found.finished) == ("CAB", True)


def test_in_cobras_single_sided_games_the_corp_gets_seat_1():
    document = cobra({"A": 3, "B": 0}, ["AB 3 0"])
    document["rounds"][0][0]["player1"]["role"] = "runner"
    document["rounds"][0][0]["player2"]["role"] = "corp"
    found = read(document).tournament
    (pod,) = found.rounds[0].pods
    assert (names(found, pod.players), games(found, pod)) == ("BA", [("B", "A")])


@pytest.mark.parametrize(
    ("document", "kind", "stages", "finished", "order"),
    [
        (with_cut(["A<D", "B>C"], ["D>B"], placed="DBAC"), "single", [4, 2], True, "DBAC"),
        (with_cut(["A<D", "B>C"], placed="AC"), "single", [4], False, "BDAC"),
        (with_cut(["A?D", "B?C"]), "double", [4], False, "ABCD"),
        (with_cut(["A>D", "B>C"], ["A>B", "C<D"], ["B<D"], ["A<D"]), "double", [4, 4, 3, 2], False, "ADBC"),
        (
            with_cut(["A>D", "B>C", "A>B", "C<D", "B<D", "A<D", "D>A"]),
            "double",
            [4, 4, 3, 2, 2],
            True,
            "DABC",
        ),
        (with_cut(["B<C"], size=3, placed="B"), "single", [3], False, "ACBD"),
    ],
)
def test_the_kind_and_state_of_a_cut_are_inferred(document, kind, stages, finished, order):
    found = read(document).tournament
    assert (found.config.game_params["cut_format"], found.finished) == (kind, finished)
    assert [round_.stage for round_ in found.playoff_rounds] == stages
    assert names(found, found.seeds) == "ABCD"[: stages[0]]
    assert "".join(by_name(found, "rank")) == order
    again = read_event(NRTM.export(found)).tournament
    assert (again.config, again.finished, by_name(again, "rank")) == (
        found.config,
        finished,
        by_name(found, "rank"),
    )


def test_a_final_place_that_the_games_do_not_give_gets_a_warning():
    document = with_cut(["A<D", "B>C"], ["D>B"], placed="DBCA")
    for rank, place in enumerate(document["eliminationPlayers"], 1):
        place["rank"] = rank
    assert list(map(str, read(document).warnings)) == [
        "The file has “A” in place 4, but the games give place 3.",
        "The file has “C” in place 3, but the games give place 4.",
    ]


@pytest.mark.parametrize(
    ("rounds", "order"),
    [
        ([["A>D", "B>C"], ["A<B", "C<D"]], "BADC"),
        ([["A<D", "B<C"], ["C<D", "A>B"]], "DCAB"),
        ([["A>D", "B>C"], ["A>B", "C<D"], ["B<D"], ["A<D"]], "DABC"),
        ([["A>D", "B>C"], ["A>B", "C<D"], ["B<D"], ["A>D"], ["A?D"]], "ADBC"),
    ],
    ids=["third place", "third place after upsets", "one final", "needless second final"],
)
def test_a_cut_that_stops_short_is_over_if_everyone_has_a_place(rounds, order):
    document = with_cut(*rounds, placed=order)
    for rank, place in enumerate(document["eliminationPlayers"], 1):
        place["rank"] = rank
    imported = read(document)
    assert imported.warnings == ()
    for found in (imported.tournament, read_event(NRTM.export(imported.tournament)).tournament):
        assert ("".join(by_name(found, "rank")), found.finished) == (order, True)


def test_a_cut_that_replays_its_first_round_is_placed_by_the_numbers_of_its_games():
    rounds = ["A>H D>E B>G C>F", "A>H D<E B>G C<F", "A>E D<B F>H", "B>F", "E<B", "A>B"]
    numbers = iter(range(1, 15))
    document = cobra(dict.fromkeys("ABCDEFGH"), cutToTop=8)
    document["rounds"] = [[cobra_game(next(numbers), game) for game in each.split()] for each in rounds]
    found = read(document).tournament
    assert "".join(by_name(found, "rank")) == "ABEFDHCG"


def test_a_double_elimination_written_as_game_records_can_be_read_again():
    found = read(with_cut(["A>D", "B>C"], ["A>B", "C<D"], ["B<D"], ["A>D"])).tournament
    again = read_event(FORMATS["mtgr"].export(found))
    assert len(again.tournament.swiss_rounds) == 5
    assert "no single elimination" in str(again.warnings[0])


def test_a_second_result_in_a_round_counts_as_a_round_of_its_own():
    imported = read(cobra({"A": 9, "C": 3, "B": 0}, ["AB 6 0", "AC 3 3"]))
    found = imported.tournament
    assert by_name(found, "sos") == {"A": 1.5, "C": 4.5, "B": 4.5}
    assert [player.adjustment for player in found.players] == [0, 0, 0]
    assert ["rounds[0][1]: “A” is paired twice" in str(warning) for warning in imported.warnings] == [True]


@pytest.mark.parametrize("stray", ["AB", "A-"])
def test_a_second_pairing_with_no_result_is_left_out(stray):
    imported = read(cobra({"A": 6, "B": 0}, [stray, "AB 6 0"]))
    assert (len(imported.tournament.rounds), by_name(imported.tournament, "points")) == (1, {"A": 6, "B": 0})
    assert ["left out" in str(warning) for warning in imported.warnings] == [True]


@pytest.mark.parametrize(
    "rows",
    [
        ["AB 3 0", "BA 1 1", "C- 6 0"],
        ["AB 3 0", "C- 3 0", "BA 1 1", "C- 3 0"],
        ["AB 4 1", "C- 6 0"],
    ],
)
def test_flat_games_can_be_double_sided(rows):
    flat = [
        {"tableNumber": 1, "corpPlayer": ord(corp), "runnerPlayer": "(BYE)" if runner == "-" else ord(runner)}
        | {"corpScore": first, "runnerScore": second}
        for (corp, runner), first, second in map(str.split, rows)
    ]
    imported = read(cobra({"C": 6, "A": 4, "B": 1}) | {"rounds": [flat]})
    found = imported.tournament
    assert (found.config.game_params["single_sided"], imported.warnings) == (False, ())
    assert [winners for _, winners in games(found, found.rounds[0].pods[0])] == ["A", "AB"]


def test_nulls_for_rounds_and_games_and_an_organiser_in_words_are_passed_over():
    document = cobra(FOUR, ["AC 6 0", "BD 6 0"], tournamentOrganiser="Sam")
    document["rounds"] = [[*document["rounds"][0], None], None]
    assert by_name(read(document).tournament, "points") == FOUR


def test_an_imported_cut_can_be_carried_on():
    found = add_round(read(with_cut(["A>D", "B>C"], ["A>B", "C<D"], placed="C")).tournament, seed=1)
    assert [sorted(names(found, pod.players)) for pod in found.rounds[-1].pods] == [["B", "D"]]


def test_a_file_of_standings_alone_keeps_the_points():
    document = cobra({"A": 12, "B": 0})
    del document["rounds"]
    assert by_name(read(document).tournament, "points") == {"A": 12, "B": 0}


@pytest.mark.parametrize(
    ("document", "cause"),
    [
        (cobra(FOUR, ["AA"]), "rounds[0][0]: “A” is paired twice"),
        (cobra(FOUR, ["AB 6 0"] * 51), "rounds: these games need more than the limit of 50 rounds"),
        (with_cut(["A>A"]), "rounds[1][0]: “A” is paired twice"),
        (cobra({"A": "many"}), "players[0].matchPoints: expected a whole number from -100000 to 100000, but"),
        (cobra(FOUR, ["AB 5000 0"]), "rounds[0][0].player1.combinedScore: expected a whole number"),
        (
            cobra(FOUR) | {"rounds": [[{"table": 1}]]},
            "rounds[0][0]: expected a game with player1 and player2",
        ),
        (cobra(FOUR, *[[]] * 51, preliminaryRounds=1), "rounds: this list has 51 entries"),
        (with_cut(["A>B"] * 50), "rounds: these games need more than the limit of 50 rounds"),
        (cobra(FOUR, cutToTop=128), "cutToTop: expected a whole number from 0 to 64"),
    ],
)
def test_a_refusal_names_the_place_and_the_cause(document, cause):
    with pytest.raises(RuleError, match=re.escape(cause)):
        read(document)


def test_an_export_has_what_alwaysberunning_reads():
    played = play(event("netrunner", "ABC", n_rounds=1, top_cut=2), "AB 6-0", byes="C")
    decks = {"corp_identity": "Haas Bioroid: Stronger Together", "runner_identity": "Apex: Invasive Predator"}
    played = with_players(play(played, "AC 0-3r", stage=2), "AB", details=decks)
    document = json.loads(NRTM.export(played))
    assert (document["cutToTop"], document["preliminaryRounds"]) == (2, 1)
    assert [(p["id"], p["name"], p["rank"], p["corpIdentity"]) for p in document["players"]] == [
        (1, "A", 1, "Haas-Bioroid: Stronger Together"),
        (3, "C", 2, None),
        (2, "B", 3, "Haas-Bioroid: Stronger Together"),
    ]
    assert [(p["id"], p["rank"], p["seed"]) for p in document["eliminationPlayers"]] == [(3, 1, 2), (1, 2, 1)]
    assert "Players who lack one: 1." in str(NRTM.losses(played)[0])


@needs_cases
@pytest.mark.parametrize("path", sorted(CASES.glob("netrunner/*.json")), ids=lambda path: path.stem)
def test_real_exports_give_their_published_standings_through_the_log_and_back(path):
    document = json.loads(path.read_bytes())
    published = sorted(document["players"], key=lambda player: player["rank"])
    from_log = read_log(write_log(read_event(path.read_bytes()).tournament))
    assert from_log.warnings == ()
    for found in (from_log.tournament, read_event(NRTM.export(from_log.tournament)).tournament):
        standings = compute_standings(found)
        rows = {
            p["id"]: standings.row_of[uid] for p, uid in zip(published, standings.swiss_order, strict=True)
        }
        for player in published:
            row = rows[player["id"]]
            assert (found.players_by_uid[row.uid].name, row.points) == (player["name"], player["matchPoints"])
            if document["uploadedFrom"] == "Cobra":
                stated = float(player["strengthOfSchedule"]), float(player["extendedStrengthOfSchedule"])
                assert tuple(map(float, row.tiebreakers.values())) == pytest.approx(stated, abs=1e-9)
        places = document.get("eliminationPlayers", [])
        assert [rows[place["id"]].rank for place in places] == [place["rank"] for place in places]
