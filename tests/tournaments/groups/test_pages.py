"""The seating chart and its timers: on the console, phones, the projector and paper, and in the API."""

import pytest
from django.test import Client

from tests.events import uid, uids
from tests.tournaments.groups.charts import latest_change, seats
from tests.tournaments.room import signed_in, text_of
from tournaments.groups.commands.seating import move_in_groups, seat_groups
from tournaments.groups.commands.timers import set_timer
from tournaments.history.commands.undo import undo
from tournaments.live.news import catch_up
from tournaments.live.places import Place
from tournaments.live.readers import Reader, Ticket
from tournaments.models import Player
from tournaments.registration.commands import players


def test_the_console_asks_to_seat_the_pods_before_it_asks_to_pair(unseated, desk):
    assert "Seat the pods Those who are in now would be split: 7, 6." in text_of(
        desk.get(unseated.staff_url("console"))
    )
    desk.post(unseated.staff_url("seat-groups"), {"round_shown": ""})
    console = text_of(desk.get(unseated.staff_url("console")))
    for words in ("Pair round 1", "Drafting 45:00", "Pod 1 7 players", "Start deck building"):
        assert words in console


def test_a_phone_shows_its_seat_and_passes_over_whoever_has_left(draft):
    phone = draft.phone("A")
    page = text_of(phone.get(draft.public_url("me")))
    assert "Pod 1 Seat 1" in page
    assert "Pack 1: leftB Seat 2 Pack 2: rightF Seat 6 Pack 3: leftB" in page
    draft.do(players.set_status, uid("B"), Player.Status.DROPPED)
    assert "Pack 1: leftC Seat 3" in text_of(phone.get(draft.public_url("me")))
    draft.start_round()
    assert "Pack 1" not in text_of(phone.get(draft.public_url("me")))


def test_a_later_pod_takes_the_place_of_the_finished_table_on_a_phone(two_drafts):
    two_drafts.do(seat_groups)
    page = text_of(two_drafts.phone(two_drafts.order[-1]).get(two_drafts.public_url("me")))
    assert "Booster draft Pod 2 Seat" in page


def test_a_latecomer_and_staff_are_told_that_they_have_no_seat(draft, desk):
    draft.do(players.add_players, ["Z"])
    assert "Ask staff where to sit" in text_of(draft.phone("Z").get(draft.public_url("me")))
    assert "No seat yet: Z." in text_of(desk.get(draft.staff_url("console")))


def test_staff_are_warned_of_needless_byes(draft, desk):
    draft.do(players.set_status, uid("A"), Player.Status.DROPPED)
    assert "a bye in every round: Pod 1, Pod 2." in text_of(desk.get(draft.staff_url("groups")))


def test_the_public_and_judges_see_the_chart_but_cannot_change_it(draft):
    judge = signed_in(draft.hire("judge"))
    for page in (Client().get(draft.public_url("groups")), judge.get(draft.staff_url("groups"))):
        assert "Pod 2 1G 2H 3I 4J 5K" in text_of(page)
        assert "groups/move" not in page.content.decode()


def test_the_front_page_shows_the_pods_until_round_1_is_published(draft):
    assert "Pod 2 1G 2H" in text_of(Client().get(draft.public_url("pairings")))


def test_verifying_a_round_says_that_the_seed_did_not_decide_the_pods(draft):
    draft.start_round()
    page = text_of(Client().get(draft.public_url("verify", 1)))
    assert "comes out the same" in page
    assert "PodsThey were drawn before the pairing" in page


def test_a_plain_event_has_no_tab_for_groups(duels, desk):
    assert "groups/" not in desk.get(duels.staff_url("console")).content.decode()


def test_paper_lists_the_seats_by_pod_and_by_name(draft, desk):
    assert "Pod 2 SeatPlayer 1G2H" in text_of(desk.get(draft.staff_url("sheet", "groups")))
    assert "FPod 16GPod 21" in text_of(desk.get(draft.staff_url("sheet", "groups-by-name")))


def test_the_projector_goes_from_the_chart_to_the_timers_to_the_pairings(draft, desk):
    def slides():
        return desk.get(draft.staff_url("projector")).context["slides"]

    assert slides() == {"groups"}
    draft.do(set_timer, running=True)
    assert slides() == {"groups", "timer"}
    draft.do(set_timer, "build", running=True)
    assert slides() == {"timer"}
    assert desk.get(draft.staff_url("projector"), {"show": "clock"}).context["slides"] == {"timer"}
    draft.start_round()
    assert slides() == {"pairings"}


def test_the_build_timer_follows_the_draft_timer_and_an_old_tab_cannot_stop_it(draft, desk, api):
    url = draft.api_url("groups/timer/")
    assert api.post(url, {"add_minutes": 5}).json() == {
        "name": "draft",
        "started": True,
        "running": False,
        "seconds_left": 50 * 60,
    }
    building = api.post(url, {"name": "build", "running": True}).json()
    assert building["seconds_left"] == pytest.approx(25 * 60, abs=30)
    stale = desk.post(draft.staff_url("timer"), {"shown": "1/draft", "running": "false"}, follow=True)
    assert "Another timer is on the clock" in text_of(stale)
    assert api.post(url, {"name": "draft", "running": False}).status_code == 409
    assert api.post(url, {"name": "lunch", "running": True}).status_code == 400
    assert "Deck building" in text_of(Client().get(draft.public_url("pairings")))
    draft.do(undo, latest_change(draft))
    assert api.get(url).json()["seconds_left"] == 50 * 60


def test_a_program_draws_moves_and_clears_or_just_pairs(unseated, api):
    assert api.get(unseated.api_url("groups/")).status_code == 404
    drawn = api.post(unseated.api_url("groups/draw/")).json()
    assert (drawn["passes"], drawn["may_change"]) == (["left", "right", "left"], True)
    first = drawn["groups"][0]["seats"][0]["uid"]
    move = {"players": [first], "to": "2", "seen": drawn["fingerprint"]}
    assert api.post(unseated.api_url("groups/moves/"), move).json()["groups"][1]["seats"][-1]["uid"] == first
    assert api.post(unseated.api_url("groups/moves/"), move).status_code == 409
    assert api.post(unseated.api_url("groups/draw/"), {"again": True}).status_code == 200
    assert api.delete(unseated.api_url("groups/draw/")).status_code == 204
    assert api.post(unseated.api_url("rounds/")).json()["fixtures"] == [1, 2, 3, 4, 5, 6]
    public = Client().get(f"/api/v1/public/{unseated.tournament.slug}/groups/").json()
    assert ["".join(seat["name"] for seat in pod["seats"]) for pod in public["groups"]] == seats(unseated)


@pytest.mark.parametrize(
    ("command", "arguments", "told"),
    [
        (move_in_groups, (uids("AB"), "swap"), "AG"),
        (players.set_status, (uid("B"), Player.Status.DROPPED), "A"),
        (players.remove_player, (uid("B"),), "AG"),
    ],
)
def test_phones_hear_of_a_change_to_their_pod(draft, command, arguments, told):
    readers = {}
    for name in "AG":
        draft.phone(name)
        player = draft.player(name)
        ticket = Ticket(draft.tournament.slug, None, player.credentials.get().pk, player.pk, True)
        readers[Reader(ticket, draft.tournament.revision, Place().key)] = name
    draft.do(command, *arguments)
    assert "".join(map(readers.get, catch_up(draft.tournament.slug, list(readers)).news)) == told
