"""Finishing an event, and who is then its winner."""

from dataclasses import replace

import pytest

from tests.events import event, play, uid
from tests.pairing.test_elimination import cut, won_by
from tests.tournaments.events.test_settings import save
from tests.tournaments.room import text_of
from tournaments.events.commands import events
from tournaments.history.commands import undo
from tournaments.judging.commands import penalties


def console(room, desk):
    return text_of(desk.get(room.staff_url("console")))


def winner(room, api):
    return api.get(room.api_url("finished/")).json()["winner"]


@pytest.fixture
def unplayed(store):
    """A and B were to play the final, and neither came."""
    swiss = play(event("mtg", "ABCDE", n_rounds=1, top_cut=4), byes="ABCDE")
    room = store(play(play(swiss, "AD 20", "BC 20", stage=4), "AB", stage=2))
    room.do(penalties.record_no_show, 3, [uid("A"), uid("B")])
    return room


def test_an_unplayed_final_finishes_with_no_winner(unplayed, desk, api, client):
    assert "Nobody won the playoff. Name the winner, or finish with none." in console(unplayed, desk)
    assert api.put(unplayed.api_url("finished/")).status_code == 200
    assert "No winner" in console(unplayed, desk)
    assert winner(unplayed, api) is None
    assert api.get(unplayed.api_url("standings/")).json()["has_winner"] is False
    for page in ("pairings", "playoff"):
        assert "Winner" not in text_of(client.get(unplayed.public_url(page)))


def test_staff_name_a_winner_whom_an_older_tab_does_not_replace(unplayed, desk, store):
    desk.post(unplayed.staff_url("finish"), {"shown": "nobody", "winner": uid("C")})
    desk.post(unplayed.staff_url("finish"), {"shown": "nobody", "winner": "nobody"})
    assert "C wins" in console(unplayed, desk)
    assert unplayed.order == store(unplayed.event).order == "CABDE"


def test_naming_is_undone_by_a_scorekeeper_and_by_reopening(unplayed, api):
    keeper = unplayed.hire("scorekeeper")
    events.finish_event(keeper, unplayed.tournament, winner=uid("B"))
    undo.undo(keeper, unplayed.tournament, unplayed.tournament.changes.get(action="finish").pk)
    assert (winner(unplayed, api), unplayed.order) == (None, "ABCDE")
    for _ in range(2):
        api.put(unplayed.api_url("finished/"), {"winner": uid("B")}, format="json")
        api.put(unplayed.api_url("finished/"))
    assert (winner(unplayed, api), unplayed.order) == (uid("B"), "BACDE")
    unplayed.do(events.reopen_event)
    assert (winner(unplayed, api), unplayed.order) == (None, "ABCDE")


def test_only_one_who_was_in_a_playoff_that_nobody_won_can_be_named(unplayed, duels, api):
    answer = api.put(unplayed.api_url("finished/"), {"winner": uid("E")}, format="json")
    assert answer.json()["code"] == "not_in_playoff"
    duels.enter(1, "20")
    duels.enter(2, "21")
    answer = api.put(duels.api_url("finished/"), {"winner": uid("B")}, format="json")
    assert (answer.status_code, "A is the winner" in answer.json()["detail"]) == (409, True)
    assert (unplayed.tournament.finished, duels.tournament.finished) == (False, False)


def test_finishing_early_names_the_winner_and_makes_no_other(duels, desk):
    duels.enter(1, "20")
    duels.enter(2, "21")
    assert "Finish early Finishing announces A as the winner." in console(duels, desk)
    duels.enter(1, "12")
    duels.enter(2, "20")
    refused = desk.post(duels.staff_url("finish"), {"shown": uid("A")}, follow=True)
    assert "C is the winner" in text_of(refused)
    assert not duels.tournament.finished


def test_finishing_double_elimination_early_names_the_one_whom_it_puts_first(store, desk):
    room = store(won_by(cut(4), "D"))
    assert room.order[0] == "A"
    assert "Finishing announces B as the winner." in console(room, desk)
    desk.post(room.staff_url("finish"), {"shown": uid("B")})
    assert "B wins" in console(room, desk)
    assert room.order[0] == "B"


@pytest.fixture
def finished(store):
    """D has a win and a draw, and C two draws."""
    played = play(play(event("mtg", "ABCD", n_rounds=2, top_cut=0), "AB 20", "CD id"), "AD 12", "BC id")
    return store(replace(played, finished=True))


def test_a_scoring_that_changes_the_winner_names_them_before_it_is_saved(finished, desk):
    change = {"scoring_params.draw_points": "5", "host": "Ann"}
    assert finished.order[0] == "D"
    asked = save(finished, desk, change)
    assert "this makes C the winner instead of D" in text_of(asked)
    assert f'name="winner" value="{uid("C")}"' in asked.content.decode()
    assert (finished.order[0], finished.tournament.host) == ("D", "")
    save(finished, desk, change | {"winner": uid("C")})
    assert (finished.order[0], finished.tournament.host) == ("C", "Ann")


def test_a_change_that_keeps_the_winner_is_just_saved(finished, desk):
    assert "Saved." in text_of(save(finished, desk, {"scoring_params.draw_points": "2"}))


def test_a_program_can_ask_for_the_same_check(finished, api):
    change = {"scoring_params.draw_points": 5}
    refused = api.patch(finished.api_url(f"settings/?winner={uid('D')}"), change, format="json")
    assert (refused.status_code, refused.json()["code"], finished.order[0]) == (409, "winner_changes", "D")
    assert api.patch(finished.api_url("settings/"), change, format="json").status_code == 200


def test_an_undo_that_changes_the_winner_names_them_first(finished, desk):
    finished.enter(1, "20")
    address = finished.staff_url("undo", finished.tournament.changes.latest("pk").pk)
    assert b"this makes D the winner instead of A" in desk.post(address, {"reason": ""}).content
    assert finished.order[0] == "A"
    desk.post(address, {"winner": uid("D")})
    assert finished.order[0] == "D"
