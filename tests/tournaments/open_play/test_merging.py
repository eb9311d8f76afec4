"""One person who played under two entries."""

import pytest

from interchange import read_log, write_log
from rulebook.messages import RuleError
from tests.events import uid, uids
from tests.tournaments.history.test_undoing import rows
from tournaments.events.commands.events import finish_event
from tournaments.history.commands.undo import undo
from tournaments.judging.commands import penalties
from tournaments.models import Claim, Penalty, Player
from tournaments.open_play.commands import evening, pods, queueing
from tournaments.registration.commands.players import set_status
from tournaments.repair.commands.merging import merge_players


@pytest.fixture
def played(night):
    """A wins and comes back as I, whose pod shares a round with A's. J then has another game."""
    night.do(queueing.unqueue_players, uids("ABCDEFGH"))
    night.do(pods.start_pod, uids("IJK"))
    night.do(queueing.unqueue_players, uids("IJK"))
    night.do(penalties.give_penalty, uid("K"), "loss", "Cheating")
    Claim.objects.create(player=night.player("J"), achievement_uid="x", round_number=1, table=3)
    for name in "AIE":
        night.win(name)
    night.do(pods.start_pod, uids("JBC"))
    return night


def end(night):
    night.do(evening.close_queue)
    night.win("J")


def records(night):
    rounds = night.event.rounds
    return {n: [r.outcomes[uid(n)] for r in rounds if uid(n) in r.outcomes] for n in "BCDEFGHJK"}


@pytest.mark.parametrize(("keep", "duplicate", "finished"), [("A", "I", False), ("I", "A", True)])
def test_games_in_one_stored_round_all_become_one_player_s(played, keep, duplicate, finished):
    end(played)
    if finished:
        played.do(finish_event)
    before, others, points = rows(played), records(played), played.points("A") + played.points("I")

    played.do(merge_players, uid(keep), uid(duplicate))

    assert (played.points(keep), records(played)) == (points, others)
    assert [len(round_.pods) for round_ in played.event.rounds] == [2, 1, 1]
    assert played.tournament.config.n_rounds == 3
    assert Penalty.objects.get().round_number == Claim.objects.get().round_number == 2
    assert read_log(write_log(played.event)).tournament.rounds[1].game_losses == uids("K")
    played.do(undo, played.last("merge").pk)
    assert rows(played) == before


def test_games_move_only_once_every_one_is_over(played):
    with pytest.raises(RuleError, match="once the queue is closed and every game is over"):
        played.do(merge_players, uid("A"), uid("I"))


def test_games_do_not_move_under_a_cut(played):
    played.set({"top_cut": 4})
    end(played)
    played.do(set_status, uid("I"), Player.Status.DROPPED)
    played.start_round()
    with pytest.raises(RuleError, match="Take back the rounds that follow"):
        played.do(merge_players, uid("A"), uid("I"))


def test_two_entries_of_one_pod_are_two_people(played):
    end(played)
    with pytest.raises(RuleError, match="these are two people"):
        played.do(merge_players, uid("A"), uid("D"))
