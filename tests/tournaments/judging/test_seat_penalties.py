"""In trios, a member's game loss or match loss counts at their own seat."""

import pytest

from rulebook.messages import RuleError
from tests.tournaments.results.trios import TriosRoom, team_match
from tournaments.history.commands.undo import undo
from tournaments.judging.commands.penalties import give_penalty, take_back


@pytest.fixture
def trios(owner):
    return TriosRoom.of(owner, team_match())


def penalize(room, name, kind):
    return room.do(give_penalty, room.member(name).uid, kind, "Tardiness")


def test_a_game_loss_has_to_be_counted_at_that_seat_only(trios):
    penalize(trios, "Bo", "game_loss")
    trios.say("Ann", "20")
    with pytest.raises(RuleError, match="Bo has a game loss"):
        trios.say("Ed", "20")
    with pytest.raises(RuleError, match="Bo has a game loss"):
        trios.enter(1, "20 20 20")
    assert [choice.shorthand for choice in trios.table().at_seat(2).choices_in_seat_order] == [
        "B2-1",
        "B1-1",
        "B1-2",
        "B0-2",
    ]


def test_a_game_loss_sets_aside_only_the_report_that_leaves_it_out(trios):
    trios.set({"options.reporting": "two"})
    trios.say("Ann", "20")
    trios.say("Bo", "20")
    penalize(trios, "Bo", "game_loss")
    assert [report.team_seat for report in trios.table().reports] == [1]


def test_a_game_loss_after_the_seat_has_finished_counts_in_the_next_round(trios):
    trios.say("Ann", "20")
    assert penalize(trios, "Ann", "game_loss").round_number == 2
    trios.finish_round()
    trios.start_round()
    assert [(str(who), count) for who, count in trios.table().games_given_away] == [("Ann", 1)]


def test_a_match_loss_costs_one_seat_and_the_team_can_still_win(trios):
    penalize(trios, "Bo", "loss")
    assert trios.seats == ["", "0-2", ""]
    with pytest.raises(RuleError, match="Bo has a match loss"):
        trios.enter(1, "b20")
    trios.enter(1, "21 - 21")
    assert (trios.result, trios.points("O")) == ("Owls won 2-1", 3)


@pytest.mark.parametrize("by_undo", [False, True])
def test_taking_a_match_loss_back_reopens_the_seat_and_the_match(trios, by_undo):
    trios.say("Di", "02")
    penalty = penalize(trios, "Bo", "loss")
    assert trios.event.rounds[0].pods[0].result == (trios.player("Foxes").uid,)
    if by_undo:
        trios.do(undo, trios.tournament.changes.latest("pk").pk)
    else:
        trios.do(take_back, [penalty.pk])
    assert (trios.seats, trios.event.rounds[0].pods[0].result) == (["0-2", "", ""], ())


def test_a_seat_that_both_players_lose_counts_for_neither_team(trios):
    first = penalize(trios, "Bo", "loss")
    penalize(trios, "Ed", "loss")
    assert trios.seats == ["", "0-0-1", ""]
    trios.do(take_back, [first.pk])
    assert trios.seats == ["", "2-0", ""]


def test_a_seat_that_was_played_is_not_overruled_by_a_match_loss(trios):
    trios.say("Bo", "21")
    with pytest.raises(RuleError, match="Seat B has a result"):
        penalize(trios, "Bo", "loss")


def test_either_giants_game_loss_loses_the_teams_match(owner):
    room = TriosRoom.of(owner, team_match("two-headed-giant", size=2))
    penalize(room, "Bo", "game_loss")
    assert room.result == "Foxes won 1-0"
