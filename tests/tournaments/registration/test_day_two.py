import pytest

from rulebook.messages import RuleError
from tests.events import event, letters, play, uid
from tests.tournaments.room import signed_in, text_of
from tournaments.models import Player
from tournaments.registration.commands import day_two, players
from tournaments.registration.commands.day_two import Line


@pytest.fixture
def room(store):
    """After two rounds of four, A and E have 6 points, D and H none, and the rest 3."""
    first = play(event("mtg", "ABCDEFGH", n_rounds=4, top_cut=2), "AB 2-0", "CD 2-0", "EF 2-0", "GH 2-0")
    return store(play(first, "AC 2-0", "BD 2-0", "EG 2-1", "FH 2-1"))


def playing(room):
    return letters(player.uid for player in room.event.active_players)


@pytest.mark.parametrize(
    ("line", "staying"),
    [
        (Line(points=6), "AE"),
        (Line(points=3), "ABCEFG"),
        (Line(top=2), "AE"),
        (Line(top=3, keep_ties=True), "ABCEFG"),
        (Line(points=9, top=2), "AE"),
        (Line(points=3, top=2), "ABCEFG"),
    ],
)
def test_only_those_above_the_line_are_paired_and_everyone_keeps_their_standing(room, line, staying):
    order = room.order
    room.do(day_two.make_cut, line)
    assert (playing(room), room.order) == (staying, order)
    assert room.pair().seats.count() == len(staying)


def test_a_player_who_has_left_takes_up_no_place(room):
    room.do(players.set_status, uid("A"), Player.Status.DROPPED)
    assert len(room.do(day_two.make_cut, Line(top=4)).staying) == len(playing(room)) == 4


def test_a_preview_changes_nothing_and_is_not_applied_after_a_correction(room, desk):
    page = desk.get(room.staff_url("day-two"), {"top": 3})
    assert "3 go on, 5 cut" in text_of(page)
    assert "tiebreakers decide" in text_of(page)
    room.enter(1, "0-2")
    seen = {"top": 3, "revision": page.context["cut"].revision}
    assert "Look at the cut again" in text_of(desk.post(room.staff_url("make-cut"), seen, follow=True))
    assert len(playing(room)) == 8
    desk.post(room.staff_url("make-cut"), seen | {"revision": room.tournament.play_revision})
    assert len(playing(room)) == 3


@pytest.mark.parametrize(
    ("line", "told"),
    [(Line(), "Give the points"), (Line(points=0), "Everyone is above"), (Line(top=1), "Too few")],
)
def test_a_line_that_makes_no_sense_is_refused(room, line, told):
    with pytest.raises(RuleError, match=told):
        room.do(day_two.make_cut, line)


def test_no_cut_is_made_over_a_draft_or_outstanding_results_or_by_a_judge(room, desk):
    assert signed_in(room.hire("judge")).post(room.staff_url("make-cut")).status_code == 403
    room.pair()
    assert "Discard the draft" in text_of(desk.get(room.staff_url("day-two")))
    room.start_round()
    with pytest.raises(RuleError, match="Tables with no result: 1, 2, 3, 4"):
        room.do(day_two.make_cut, Line(top=4))


def test_taking_the_cut_back_returns_only_those_it_benched(room, desk):
    room.do(players.set_status, uid("B"), Player.Status.BENCHED)
    room.do(day_two.make_cut, Line(points=6))
    assert "did not make the cut after round 2" in text_of(room.phone("C").get(room.public_url("me")))
    room.do(players.set_status, uid("H"), Player.Status.DROPPED)
    desk.post(room.staff_url("undo-cut"))
    assert playing(room) == "ACDEFG"


def test_the_api_previews_makes_and_takes_back_a_cut(room, api):
    address = room.api_url("day-two/")
    preview = api.get(address, {"points": 6}).json()
    assert api.post(address, {"points": 6, "revision": preview["revision"]}).json() == preview
    assert playing(room) == "AE"
    assert len(api.delete(address).json()["returned"]) == 6
