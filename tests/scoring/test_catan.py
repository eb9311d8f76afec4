"""Catan's reports, its standings and the order of its playoff."""

from dataclasses import replace
from fractions import Fraction
from math import floor

import pytest

from pairing import simulate_event
from rulebook.config import SWISS, RoundSettings
from rulebook.messages import RuleError
from rulebook.presets import PRESETS, with_suggested_length
from rulebook.rulesets import RULESETS
from rulebook.snapshot import Game
from scoring import compute_standings, cut_odds, explain, scoring_for
from scoring.odds.future import Future
from tests.events import event, letters, play, uid, uids

CATAN = RULESETS["CatanRuleset"]


def figures(tournament):
    """By name, in rank order: wins, VP, VP%, second places and third places."""
    rows = compute_standings(tournament).rows
    return {letters([row.uid]): (row.points, *row.tiebreakers.values()) for row in rows}


def with_table(tournament, **changes):
    """With the first table of the last round changed."""
    *earlier, last = tournament.rounds
    last = replace(last, pods=(replace(last.pods[0], **changes), *last.pods[1:]))
    return replace(tournament, rounds=(*earlier, last))


def why_above(tournament, name):
    return str(explain(tournament, compute_standings(tournament), uid(name)).below.message)


@pytest.mark.parametrize(
    ("typed", "refusal"),
    [
        ("9 8 6 4", "The winner needs at least 10 victory points. The best score here is 9."),
        ("11 8 10 4", "Only the winner can have 10 victory points or more. These seats do: 1, 3."),
        ("10 10 6 4", "These seats do: 1, 2."),
        ("10 8 x 4", "Seat 3 has no score."),
        ("10 8 6", "needs 4 numbers"),
        ("100 8 6 4", "from 0 to 30"),
        ("d", "is not a result"),
    ],
)
def test_a_report_is_refused_with_its_fault(typed, refusal):
    match = CATAN.match(PRESETS["catan"].config, 1, SWISS, uids("ABCD"))

    with pytest.raises(RuleError, match=refusal):
        CATAN.check_report(match, CATAN.parse_report(match, typed))


def test_a_table_of_three_gains_a_dummy_score():
    tournament = play(event("catan", "ABC"), "ABC 10 9 9")
    standings = compute_standings(tournament)
    share = standings.columns[1]

    assert [column.label for column in standings.columns] == ["VP", "VP%", "2nd", "3rd"]
    assert [share.format(row.value(share)) for row in standings.rows] == ["0.2703", "0.2432", "0.2432"]
    assert figures(tournament)["C"] == (0, 9, Fraction(9, 37), 1, 0)
    section = explain(tournament, standings, uid("A")).sections[2]
    assert list(map(str, section.lines[0])) == ["1", "10 / 37", "0.2703", "9 added for a short table"]


def test_the_total_is_capped_by_each_games_own_target_and_the_share_is_not():
    longer = (RoundSettings(), RoundSettings(ruleset_params={"victory_points": 13}))
    tournament = play(event("catan", "ABCD", pairing_rounds=longer), "ABCD 12 8 6 4")

    assert figures(play(tournament, "ABCD 14 12 2 2"))["A"][1:3] == (10 + 13, Fraction(12 + 14, 30))


@pytest.mark.parametrize("games", [(), (Game(uids("B")),)])
def test_a_win_with_no_scores_counts_and_places_nobody(games):
    tournament = with_table(play(event("catan", "ABCD"), "ABCD"), games=games, result=uids("B"))

    assert list(figures(tournament).items()) == [("B", (1, 0, 0, 0, 0)), *((n, (0,) * 5) for n in "ACD")]
    assert str(explain(tournament, compute_standings(tournament), uid("B")).sections[1].lines[0][1]) == (
        "Win, with no score"
    )


def test_a_match_loss_scores_nothing_and_an_empty_seat_counts_as_at_a_table_of_three():
    absent = figures(play(event("catan", "ABCD"), "ABCD 10 9 9 x", losses="D"))
    penalised = figures(play(event("catan", "ABCD"), "ABCD 10 9 9 2", losses="D"))

    assert absent["D"] == penalised["D"] == (0, 0, 0, 0, 0)
    assert (absent["A"][2], penalised["A"][2]) == (Fraction(10, 37), Fraction(10, 30))


def naive_totals(rounds, player):
    wins = points = share = seconds = thirds = 0
    for scores in (pod.games[0].scores for round_ in rounds for pod in round_.pods if player in pod.players):
        own, total = scores[player], sum(scores.values())
        if len(scores) == 3:
            total += floor(Fraction(total, 3) + Fraction(1, 2))
        ahead = sum(other > own for other in scores.values())
        wins, seconds, thirds = wins + (ahead == 0), seconds + (ahead == 1), thirds + (ahead == 2)
        points, share = points + min(own, 10), share + Fraction(own, total)
    return wins, points, share, seconds, thirds


@pytest.mark.parametrize(("players", "seed"), [(15, 1), (19, 2), (30, 3), (45, 4), (81, 5)])
def test_whole_events_rank_as_a_naive_count_does(players, seed):
    played = simulate_event(with_suggested_length(PRESETS["catan"].config, players), players, seed)
    swiss = played.swiss_rounds
    order = sorted(sorted(played.players_by_uid), key=lambda uid: naive_totals(swiss, uid), reverse=True)
    for round_ in played.playoff_rounds:

        def key(player, round_=round_):
            scores = round_.pod_of[player].games[0].scores
            ahead = sum(other > scores[player] for other in scores.values())
            return -ahead, naive_totals(played.rounds[: round_.number], player)

        seated = sorted((player for player in order if player in round_.pod_of), key=key, reverse=True)
        order = [*seated, *(player for player in order if player not in seated)]

    rows = compute_standings(played).rows

    assert [row.uid for row in rows] == order
    assert all((row.points, *row.tiebreakers.values()) == naive_totals(swiss, row.uid) for row in rows)


def test_a_final_ranks_by_place_then_by_all_games_and_says_so():
    swiss = play(event("catan", "ABCDEFGH", n_rounds=1), "ABCD 10 9 3 2", "EFGH 10 8 7 6")
    final = play(swiss, "AEBF 5 8 8 10", stage=4)

    assert "".join(figures(final))[:5] == "FEBAG"
    assert why_above(final, "E") == (
        "Final: both took place 2, so all their games count. Points: E has 1 and B has 0."
    )
    assert why_above(final, "B") == "Final: B took place 2 at the table; A took place 4 at the table."
    assert "".join(figures(play(swiss, "AEBF x 8 7 10", stage=4, losses="A")))[:4] == "FEBA"


@pytest.mark.parametrize(("logic", "together"), [(None, 3 / 7), ("PairingDefault", 1)])
def test_the_odds_seat_the_winners_together_only_in_a_game_paired_by_points(logic, together):
    start = event("catan", "ABCDEFGH", n_rounds=2, pairing_rounds=(RoundSettings(), RoundSettings(logic)))
    tournament = play(start, "ABCD 10 9 9 9", "EFGH 10 9 9 9")
    scoring = scoring_for(tournament.config)

    tables = Future(scoring, scoring.swiss(tournament), uids("ABCDEFGH"), 1, 0).play(2000)[1].seating.table

    assert (tables[0] == tables[4]).mean() == pytest.approx(together, abs=0.05)


def test_the_odds_go_by_victory_points_where_wins_are_level():
    tournament = play(event("catan", "ABCDEFGH", n_rounds=2), "ABCD 10 9 9 2", "EFGH 10 9 2 2")
    tournament = play(tournament, "ABEG", "CDFH")

    odds = cut_odds(tournament, 2000).players
    chances = {name: odds[uid(name)].overall.probability for name in "ABCDEFGH"}

    assert sum(chances.values()) == pytest.approx(4)
    assert chances["C"] > chances["D"] + 0.02  # They share a table, and differ only in victory points.
    assert odds[uid("C")].draw is None
