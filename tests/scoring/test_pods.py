from fractions import Fraction

from rulebook.snapshot import Status
from scoring import compute_standings, player_stats
from scoring.fixed.pod_tiebreakers import AVERAGE_SEAT, OPPONENT_POINT_RATE, OPPONENT_WIN_RATE
from tests.events import event, letters, play, uid, with_players
from tests.scoring.builders import order, row, with_params


def untidy_event():
    tournament = play(event("commander", "ABCDEFGHI"), "ABCD 2", "EFG 12", byes="H")
    tournament = play(tournament, "CAHB 4", "GIE 1", losses="GF")
    return with_players(play(tournament, "BEHF", "ACGI 4"), "D", status=Status.DROPPED)


def test_the_reference_event_with_every_edge_case_has_its_known_table():
    tournament = untidy_event()
    standings = compute_standings(tournament)
    stats = player_stats(tournament, standings)

    def line(row):
        own = stats[row.uid]
        rates = map(OPPONENT_POINT_RATE.format, (own.opponent_point_rate, own.point_rate, own.average_seat))
        return " ".join(
            map(str, [letters([row.uid]), row.points, own.pods_won, own.beaten, own.games, *rates])
        )

    assert list(map(line, standings.rows)) == [
        "B 14 2 4 2 8.33% 66.67% 30.94%",
        "I 7 1 3 2 1.19% 33.33% 23.22%",
        "H 7 0 0 1 22.22% 33.33% 28.83%",
        "E 1 0 0 2 12.70% 4.76% 50.00%",
        "F 1 0 0 1 2.38% 4.76% 46.44%",
        "C 0 0 0 3 22.22% 0.00% 63.57%",
        "A 0 0 0 3 22.22% 0.00% 87.29%",
        "G 0 1 2 3 8.57% 0.00% 42.94%",
        "D 0 0 0 1 22.22% 0.00% 0.00%",
    ]
    assert stats[uid("A")].opponents == 6


def test_a_full_draw_ranks_the_worst_seat_first():
    assert order(play(event("commander", "ABCD"), "ABCD d")) == "DCBA"


def test_a_bye_ranks_below_a_win_on_the_same_points():
    assert order(play(event("commander", "ABCDEFGHI"), "BCDE 1", "FGHI 1", byes="A"))[:3] == "BFA"


def test_average_seats_tie_exactly():
    tournament = event("commander", "ABCD", game_params={"global_wr_seats": [0.2] * 4})
    tournament = play(play(tournament, "BADC d"), "CDAB d")
    assert {row.value(AVERAGE_SEAT) for row in compute_standings(tournament).rows} == {Fraction(1, 2)}
    assert order(tournament) == "ABCD"


def test_opponent_win_rate_floors_distinct_opponents_and_adds_three_for_a_bye():
    tournament = play(play(play(event("cedh", "ABCD"), "ABC 2"), "ABD 2"), byes="A")
    assert row(tournament, "A").value(OPPONENT_WIN_RATE) == (1 + 5 * Fraction(1, 5)) / 6


def test_opponent_win_rate_is_compared_at_four_decimals():
    close, same, lower = OPPONENT_WIN_RATE.sort_keys(
        [Fraction("0.33335"), Fraction("0.33344"), Fraction(1, 3)]
    )
    assert close == same < lower


def test_wins_worth_nothing_divide_nothing_by_zero():
    assert row(with_params(untidy_event(), win_points=0), "A").value(OPPONENT_POINT_RATE) == 0


def test_export_figures_count_playoff_pods_while_the_tiebreakers_do_not():
    tournament = play(play(event("commander", "ABCD", n_rounds=1), "ABCD 1"), "ABCD 2", stage=4)
    standings = compute_standings(tournament)
    stats = player_stats(tournament, standings)
    assert (stats[uid("B")].pods_won, stats[uid("B")].games, stats[uid("A")].point_rate) == (
        1,
        2,
        Fraction(1, 2),
    )
    assert standings.row_of[uid("B")].tiebreakers["games"] == 1


def test_the_point_rate_of_a_stack_is_over_the_starting_stack_each_round():
    tournament = play(event("hareruya", "ABCDE"), "ABCD 1", byes="E")
    stats = player_stats(tournament, compute_standings(tournament))
    assert (stats[uid("A")].point_rate, stats[uid("E")].point_rate) == (Fraction("1.21"), 0)
