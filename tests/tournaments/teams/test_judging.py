"""Penalties, calls and deck checks are each member's own."""

import pytest

from rulebook.messages import RuleError
from tests.tournaments.room import text_of
from tournaments.judging.commands.penalties import give_penalty
from tournaments.judging.commands.tables import add_time
from tournaments.models import DeckCheck, Player


def test_a_member_has_their_own_history_of_penalties(trios, desk, api):
    owls, bo = trios.player("Owls"), trios.member("Bo Park")
    warning = {"kind": "warning", "infraction": "Slow play"}
    desk.post(trios.staff_url("penalty", owls.uid), warning | {"member": bo.uid})
    api.post(trios.api_url(f"players/{owls.uid}/penalties/"), warning)

    def members_in_penalties_of(uid):
        return [
            each["member"] for each in api.get(trios.api_url(f"players/{uid}/penalties/")).json()["results"]
        ]

    assert members_in_penalties_of(owls.uid) == [bo.uid, ""]
    assert members_in_penalties_of(bo.uid) == [bo.uid]
    assert members_in_penalties_of(trios.member("Ann Lee").uid) == []
    page = text_of(desk.get(trios.staff_url("table", 1, 1)))
    assert "Bo Park: Slow play" in page
    assert "The whole team: Slow play" in page
    assert "Bo Park Seat B · 1 earlier penalty" in page
    assert "Warned Bo Park (Owls): Slow play." in text_of(desk.get(trios.staff_url("history")))


def test_a_penalty_for_a_member_of_another_team_is_refused(trios):
    with pytest.raises(RuleError, match="Di Roth is not in Owls"):
        trios.do(give_penalty, trios.player("Owls").uid, "warning", "X", member=trios.member("Di Roth").uid)


def test_disqualifying_a_member_removes_the_team_as_the_form_says(trios, desk):
    assert "The whole team loses a match" in text_of(desk.get(trios.staff_url("table", 1, 1)))
    trios.do(give_penalty, trios.member("Cy Diaz").uid, "disqualification", "Cheating")
    assert trios.player("Owls").status == Player.Status.DISQUALIFIED
    assert trios.table().is_over


def test_a_member_s_match_loss_is_their_team_s_in_a_game_that_they_share(pairs):
    pairs.start_round()
    pairs.do(give_penalty, pairs.member("Bo Park").uid, "loss", "Tardiness")
    assert pairs.event.rounds[0].game_losses == (pairs.player("Owls").uid,)


def test_a_call_says_who_called(trios, desk):
    trios.phone("Ed Voss").post(trios.public_url("call-judge"))
    assert "Ed Voss (Bats), just now." in text_of(desk.get(trios.staff_url("desk")))
    assert trios.tournament.changes.latest("pk").actor == "Ed Voss (Bats)"


def test_a_deck_check_can_be_of_one_seat(trios, desk):
    trios.do(add_time, 1, 1, 5, deck_check=True, team_seat=2)
    checked = {trios.member(name).uid for name in ("Bo Park", "Ed Voss")}
    assert set(DeckCheck.objects.values_list("member_uid", flat=True)) == checked
    page = text_of(desk.get(trios.staff_url("table", 1, 1)))
    assert "Bo Park Deck checked" in page
    assert page.count("Deck checked") == 2
