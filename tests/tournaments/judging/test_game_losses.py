"""A game loss gives one game to the opponent, and the match goes on."""

import pytest

from rulebook.messages import RuleError
from tests.events import event, play, uid, uids
from tests.tournaments.room import text_of
from tournaments.history.commands.undo import BlockedError, undo
from tournaments.judging.commands import penalties, tables
from tournaments.models import Reservation
from tournaments.results.commands import reports
from tournaments.rounds.commands import reservations


def game_loss(room, name):
    return room.do(penalties.give_penalty, uid(name), "game_loss", "Deck problem")


def offered(table):
    return [choice.shorthand for choice in table.choices]


def table_of(room, name):
    return room.table(room.player(name).seats.latest("round__number").pod.table)


def test_the_match_goes_on_and_can_get_extra_time(duels, api):
    ruling = {"kind": "game_loss", "infraction": "Deck problem"}
    answer = api.post(duels.api_url(f"players/{uid('A')}/penalties/"), ruling).json()
    assert (answer["kind"], answer["forfeit"], answer["table"]) == ("game_loss", False, 1)
    duels.do(tables.add_time, 1, 1, 5)
    table = api.get(duels.api_url("rounds/1/tables/1/")).json()
    assert (table["finished"], table["game_losses"], table["extra_minutes"]) == (False, {uid("A"): 1}, 5)
    assert duels.event.rounds[0].game_losses == ()


def test_both_phones_show_it_and_no_public_page_does(duels, client):
    game_loss(duels, "A")
    for name in "AB":
        text = text_of(duels.phone(name).get(duels.public_url("me")))
        assert "A has a game loss" in text
        assert "A won 2-0" not in text
        assert "Deck problem" not in text
    assert "game loss" not in text_of(duels.phone("C").get(duels.public_url("me")))
    for address in (duels.public_url("pairings"), duels.public_url("player", uid("A"))):
        assert "game loss" not in text_of(client.get(address)).lower()


def test_every_result_has_to_count_it(duels):
    game_loss(duels, "A")
    assert offered(duels.table()) == ["2-1", "0-2", "1-2", "1-1"]
    for shorthand in ("2-0", "1-0", "id"):
        with pytest.raises(RuleError, match="A has a game loss"):
            duels.report("A", shorthand)
        with pytest.raises(RuleError, match="A has a game loss"):
            duels.enter(1, shorthand)
    table = duels.table()
    with pytest.raises(RuleError, match="A has a game loss"):
        duels.do(
            lambda _, t: reports.submit_report(
                duels.player("B"), t, table.pod.uid, table.seating, (), "k", stance="agree"
            )
        )
    duels.report("A", "2-1")
    assert (duels.table().summary, duels.points("A")) == ("A won 2-1", 3)


@pytest.mark.parametrize(
    ("losers", "results"),
    [
        ("AB", ["2-1", "1-2", "1-1"]),
        ("AA", ["0-2", "1-2"]),
        ("AAA", ["0-2", "1-2"]),
        ("AABB", ["2-1", "1-2", "1-1"]),
    ],
)
def test_several_always_leave_a_result_to_report(duels, losers, results):
    for name in losers:
        game_loss(duels, name)
    assert offered(duels.table()) == results


def test_a_waiting_report_that_leaves_it_out_is_set_aside(duels):
    duels.set({"options.reporting": "two"})
    duels.report("A", "2-0")
    duels.report("C", "2-1", table=2)
    game_loss(duels, "A")
    game_loss(duels, "C")
    assert (len(duels.table(1).reports), len(duels.table(2).reports)) == (0, 1)


def test_after_the_match_it_waits_for_the_next_one_that_is_played(duels, desk):
    duels.finish_round()
    ruling = {"kind": "game_loss", "infraction": "Late list"}
    assert "applies to their next match" in text_of(
        desk.post(duels.staff_url("penalty", uid("A")), ruling, follow=True)
    )
    assert (duels.table().summary, duels.table().game_losses) == ("A won 2-0", [])
    duels.do(reservations.reserve, uids("A"), Reservation.Kind.BYE)
    duels.start_round()
    duels.finish_round()
    duels.start_round()
    assert table_of(duels, "A").game_losses == [uid("A")]


def test_it_counts_in_one_match_only(duels):
    game_loss(duels, "A")
    duels.finish_round()
    duels.start_round()
    assert (duels.table(1, 1).game_losses, table_of(duels, "A").game_losses) == ([uid("A")], [])


def test_before_round_1_it_waits_for_it_and_survives_a_log(store):
    room = store(event("mtg", "AB", n_rounds=2))
    game_loss(room, "A")
    copy = store(room.event)
    copy.start_round()
    assert copy.table().game_losses == [uid("A")]


def test_a_judge_takes_it_back_also_between_rounds(duels):
    judge = duels.hire("judge")
    duels.enter(2, "2-0")
    given = [game_loss(duels, name).pk for name in "AC"]
    penalties.take_back(judge, duels.tournament, given)
    duels.enter(1, "2-0")
    duels.start_round()
    assert table_of(duels, "C").game_losses == []


def test_where_one_game_is_the_match_it_loses_the_round(pods):
    assert game_loss(pods, "A").forfeit
    assert pods.event.rounds[0].game_losses == uids("A")
    pods.enter(2, "1")
    with pytest.raises(RuleError, match="no game to lose"):
        game_loss(pods, "E")


def test_after_the_last_round_there_is_no_game_to_lose(store):
    room = store(play(event("mtg", "AB", n_rounds=1, top_cut=0), "AB 2-0"))
    with pytest.raises(RuleError, match="no game to lose"):
        game_loss(room, "A")


def test_in_double_sided_netrunner_it_rules_out_the_sweep(store):
    room = store(play(event("netrunner", "AB", n_rounds=2), "AB"))
    game_loss(room, "A")
    assert offered(room.table()) == ["0-6", "3-3c", "3-3r", "id"]


def test_no_undo_brings_it_back_under_a_result_that_leaves_it_out(duels):
    penalty = duels.do(penalties.give_penalty, uid("A"), "game_loss", "Late")
    duels.do(penalties.take_back, [penalty.pk])
    taken_back = duels.tournament.changes.latest("pk")
    duels.enter(1, "2-0")
    with pytest.raises(BlockedError, match="table 1 in round 1 would leave out a game loss"):
        duels.do(undo, taken_back.pk)
    duels.enter(1, "2-1")
    duels.do(undo, taken_back.pk)
    assert duels.table().game_losses == [uid("A")]
