"""The next step is never one that is always refused."""

import pytest

from tests.events import event, play, uid, uids
from tests.tournaments.events.test_settings import save, untouched
from tests.tournaments.room import text_of
from tournaments.core.lookups import draft_round
from tournaments.events.commands import events
from tournaments.history.commands import undo
from tournaments.judging.commands import penalties
from tournaments.models import Player, Reservation, Tournament
from tournaments.registration.commands import players
from tournaments.rounds.commands import reservations


def step(room, api):
    return api.get(room.api_url("next-step/")).json()["step"]


def console(room, desk):
    return text_of(desk.get(room.staff_url("console")))


def drop(room, names):
    for name in names:
        room.do(players.set_status, uid(name), Player.Status.DROPPED)


@pytest.mark.parametrize(("top_cut", "expected"), [("0", "finish"), ("2", "cut")])
def test_lowering_the_rounds_discards_a_draft_that_no_longer_fits(duels, desk, api, top_cut, expected):
    duels.finish_round()
    draft = duels.pair()
    assert "was discarded" in text_of(save(duels, desk, {"n_rounds": "1", "top_cut": top_cut}))
    assert (step(duels, api), draft_round(duels.tournament)) == (expected, None)
    duels.do(undo.undo, duels.tournament.changes.get(action="change_settings").pk)
    assert (step(duels, api), draft_round(duels.tournament)) == ("publish", draft)


def test_a_draft_that_still_fits_stays(duels):
    duels.finish_round()
    draft = duels.pair()
    duels.set({"n_rounds": 2})
    assert draft_round(duels.tournament) == draft


@pytest.mark.parametrize(("change", "expected"), [({"top_cut": 0}, "finish"), ({"n_rounds": 2}, "pair")])
def test_so_it_is_with_a_draft_of_the_cut(duels, api, change, expected):
    duels.finish_round()
    duels.set({"n_rounds": 1})
    duels.pair()
    duels.set(change)
    assert step(duels, api) == expected


def test_an_event_that_was_stored_with_such_a_draft_can_finish(duels, api):
    duels.finish_round()
    duels.pair()
    Tournament.objects.update(settings=duels.tournament.settings | {"n_rounds": 1, "top_cut": 0})
    assert step(duels, api) == "finish"


@pytest.mark.parametrize("n_rounds", [1, 3])
@pytest.mark.parametrize("drafted", [False, True])
def test_with_too_few_left_the_step_is_to_finish(duels, desk, api, n_rounds, drafted):
    duels.finish_round()
    duels.set({"n_rounds": n_rounds})
    if drafted:
        duels.pair()
    drop(duels, "BCD")
    assert step(duels, api) == "finish"
    page = console(duels, desk)
    assert ("Too few players are left" in page, "Add one more round" in page) == (True, False)
    duels.do(events.finish_event)


def test_so_it_is_when_nobody_came_to_the_semifinals(store, api, desk):
    room = store(play(play(event("mtg", "ABCD", n_rounds=1, top_cut=4), byes="ABCD"), "AD", "BC", stage=4))
    room.do(penalties.record_no_show, 2, [uid(name) for name in "ABCD"])
    assert step(room, api) == "finish"
    assert "Nobody won the playoff" in console(room, desk)
    assert desk.get(room.staff_url("playoff")).status_code == 200


def test_a_field_that_cannot_be_seated_leads_to_the_ways_out(pods, desk, api):
    pods.finish_round()
    pods.set({"allow_bye": False})
    drop(pods, "FGH")
    page = console(pods, desk)
    assert step(pods, api) == "choose_rules"
    assert ("5 players cannot be seated" in page, "Finish early" in page) == (True, True)
    pods.do(reservations.reserve, [uid("A")], Reservation.Kind.BYE)
    assert step(pods, api) == "pair"
    pods.pair()


def test_its_draft_is_not_offered_to_be_paired_again(pods, desk):
    pods.finish_round()
    pods.set({"allow_bye": False})
    pods.pair()
    drop(pods, "FGH")
    page = console(pods, desk)
    assert ("It cannot be paired again" in page, "Pair again" in page) == (True, False)


def test_a_field_too_large_for_a_cut_with_no_swiss_leads_to_the_settings(store, api):
    room = store(event("mtg", "ABCDE", n_rounds=0, top_cut=4))
    assert "5 players do not fit a top 4" in api.get(room.api_url("next-step/")).json()["obstacle"]


def test_a_bye_fixed_for_a_swiss_round_that_gave_way_to_the_cut_is_named(pods, api):
    pods.finish_round()
    pods.do(reservations.reserve, [uid("A")], Reservation.Kind.BYE)
    pods.set({"n_rounds": 1})
    assert pods.order[0] in "AE"
    assert "no room for the byes" in api.get(pods.api_url("next-step/")).json()["obstacle"]
    pods.do(reservations.reserve, [uid("A")], None)
    assert step(pods, api) == "cut"


@pytest.mark.parametrize("together", ["AB", "ABC", "ABCD"])
@pytest.mark.parametrize("gone", ["", "H", "GH", "FGH"])
def test_the_step_is_to_pair_exactly_when_pairing_works(pods, api, together, gone):
    pods.finish_round()
    pods.set({"allow_bye": False})
    pods.do(reservations.reserve, uids(together), Reservation.Kind.SEAT)
    drop(pods, gone)
    offered = step(pods, api) == "pair"
    assert offered == (api.post(pods.api_url("rounds/"), {}, format="json").status_code == 201)


def test_one_more_round_keeps_a_cut_that_was_set_meanwhile(duels, desk):
    desk.post(duels.staff_url("set-length"), {"n_rounds": 4})
    assert (duels.tournament.config.n_rounds, duels.tournament.config.top_cut) == (4, 2)


def test_an_old_tab_is_told_when_what_it_changed_no_longer_exists(pods, desk):
    old_tab, address = untouched(pods, desk, "round-settings"), pods.staff_url("round-settings")
    pods.set({"n_rounds": 2})
    refused = desk.post(address, old_tab | {"pairing_rounds.3.minutes": "35"})
    assert "no longer applies" in text_of(refused)
    assert "Saved." in text_of(desk.post(address, old_tab | {"pairing_rounds.2.minutes": "35"}, follow=True))
