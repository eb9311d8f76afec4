"""Claims at the table, and when they count."""

from datetime import UTC, datetime

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from rest_framework.test import APIClient

from rulebook.messages import RuleError
from tests.tournaments.phones import OpenPage
from tests.tournaments.room import text_of
from tests.tournaments.web.test_resending import Forms
from tournaments.achievements.commands import ruling
from tournaments.events.commands.events import finish_event
from tournaments.models import Tournament
from tournaments.registration.commands import joining
from tournaments.rounds.commands import seating, unpublishing
from tournaments.seasons.commands.achievement_list import add_achievement, change_achievement

LONG_AGO = datetime(2020, 1, 1, tzinfo=UTC)


def refusal(call, *args, **kwargs):
    with pytest.raises(RuleError) as caught:
        call(*args, **kwargs)
    return caught.value.code


@pytest.mark.parametrize(
    ("reporting", "achievement", "about", "alone", "seconded"),
    [
        ("one", "blood", "A", "confirmed", "confirmed"),
        ("one", "blood", "B", "confirmed", "confirmed"),
        ("one", "combo", "A", "confirmed", "confirmed"),
        ("one", "combo", "B", "pending", "confirmed"),
        ("two", "blood", "A", "pending", "confirmed"),
        ("two", "combo", "B", "pending", "confirmed"),
        ("staff", "blood", "A", "pending", "pending"),
    ],
)
def test_a_claim_counts_as_a_report_would(night, reporting, achievement, about, alone, seconded):
    night.set({"options.reporting": reporting})
    before = night.tournament.play_revision
    claim = night.claim("A", achievement, about)
    assert night.claims == [f"{about} {achievement} {alone}"]
    night.answer("C", claim)
    assert night.claims == [f"{about} {achievement} {seconded}"]
    assert night.tournament.play_revision == before


def test_a_retry_counts_once_and_a_tablemates_same_claim_confirms_it(night):
    night.set({"options.reporting": "two"})
    night.claim("A")
    revision = night.tournament.revision
    night.claim("A")
    assert (night.claims, night.tournament.revision) == (["A blood pending"], revision)
    night.claim("B", about="A")
    assert night.claims == ["A blood confirmed"]


def test_it_is_earned_twice_only_on_purpose(night):
    for occurrence in (1, 2, 2):
        night.claim("A", occurrence=occurrence)
    assert night.claims == ["A blood confirmed"] * 2
    assert refusal(night.claim, "A", occurrence=21) == "invalid"


def test_only_another_player_at_that_table_answers(night):
    night.set({"options.reporting": "two"})
    claim = night.claim("A")
    assert refusal(night.answer, "A", claim) == "own_claim"
    assert refusal(night.answer, "E", claim) == "other_table"
    assert refusal(night.withdraw, "B", claim) == "no_such_claim"
    assert refusal(night.claim, "A", about="E") == "table_changed"
    assert night.claims == ["A blood pending"]


def test_a_dispute_stops_a_claim_until_its_objector_or_staff_end_it(night):
    claim = night.claim("A")
    night.answer("B", claim, agrees=False)
    night.answer("D", claim, agrees=False)
    night.claim("A")
    assert refusal(night.answer, "C", claim) == "claim_disputed"
    assert night.claims == ["A blood disputed"]
    night.answer("B", claim)
    assert night.claims == ["A blood confirmed"]


def test_players_cannot_overturn_staff(night):
    kept, rejected = night.claim("A"), night.claim("B")
    night.do(ruling.confirm_claims, [kept.pk])
    night.do(ruling.reject_claims, [rejected.pk])
    assert refusal(night.answer, "C", kept, agrees=False) == "claim_ruled"
    assert refusal(night.withdraw, "B", rejected) == "claim_ruled"
    assert {refusal(night.claim, "B", occurrence=n) for n in (1, 2)} == {"claim_ruled"}
    assert night.claims == ["A blood confirmed", "B blood rejected"]


@pytest.mark.parametrize("ending", ["next round", "finish"])
def test_a_round_takes_claims_after_its_result_and_until_it_is_over(night, ending):
    pod = night.table().pod
    night.finish_round()
    night.pair()
    claim = night.claim("A", pod=pod)
    night.start_round() if ending == "next round" else night.do(finish_event)
    assert night.claim("A", pod=pod) == claim
    assert refusal(night.claim, "B", pod=pod) == "round_over"
    assert refusal(night.answer, "B", claim, agrees=False) == "round_over"
    assert refusal(night.withdraw, "A", claim) == "round_over"
    assert night.claims == ["A blood confirmed"]


def test_a_reseated_player_keeps_their_claim_and_their_new_table_cannot_answer_it(night):
    night.set({"options.reporting": "two"})
    pod, claim = night.table().pod, night.claim("A")
    night.do(seating.move_players, 1, [night.player(name).uid for name in "AE"], seating.SWAP)
    assert {refusal(night.answer, name, claim) for name in "BF"} == {"other_table"}
    assert refusal(night.claim, "A", "combo", pod=pod) == "table_changed"
    page = text_of(night.phone("F").get(night.public_url("me")))
    assert "A: First blood (+1) Not confirmed yet" in page
    assert "Dispute it" not in page


def test_a_retired_achievement_takes_no_new_claim_but_an_earlier_one_can_be_confirmed(night):
    night.set({"options.reporting": "two"})
    claim = night.claim("A")
    night.season.achievements.update(retired=True)
    assert refusal(night.claim, "B") == "achievement_retired"
    assert "Claim an achievement" not in text_of(night.phone("B").get(night.public_url("me")))
    night.answer("B", claim)
    assert night.claims == ["A blood confirmed"]


def test_a_phone_with_no_table_shows_only_its_own_achievements(night):
    night.do(unpublishing.take_back_round, 1)
    night.give("A", round_number=None)
    page = text_of(night.phone("A").get(night.public_url("me")))
    assert "My achievements: +1" in page
    assert "Claim an achievement" not in page


def test_only_the_table_is_told(night):
    pages = [OpenPage(night.phone(name), night.public_url("me")) for name in "ABE"]
    claim = night.claim("A")
    assert [bool(page.poll()) for page in pages] == [True, True, False]
    night.do(ruling.reject_claims, [claim.pk])
    assert [bool(page.poll()) for page in pages] == [True, True, False]


def test_a_claim_that_awaits_a_players_answer_comes_first_on_their_phone(night):
    def comes_first(name):
        page = text_of(night.phone(name).get(night.public_url("me")))
        assert page.count("A: First blood") == 1
        return page.index("A: First blood") < page.index("Seat ")

    night.set({"options.reporting": "two"})
    claim = night.claim("A")
    assert (comes_first("A"), comes_first("B")) == (False, True)
    night.answer("B", claim, agrees=False)
    assert (comes_first("B"), comes_first("C")) == (False, False)


def test_open_phones_hear_of_a_change_to_the_list(night):
    page = OpenPage(night.phone("A"), night.public_url("me"))
    add_achievement(night.owner, night.season, "Last one standing", 3)
    assert page.poll()
    change_achievement(night.owner, night.season, "blood", name="First blood")
    assert not page.poll()
    change_achievement(night.owner, night.season, "blood", retired=True)
    assert page.poll()


@pytest.mark.parametrize("state", [{"finished": True}, {"frozen": True}, {"active_at": LONG_AGO}])
def test_a_change_to_the_list_leaves_an_event_alone_that_is_not_being_played(night, state):
    Tournament.objects.update(**state)
    before = night.last_change
    add_achievement(night.owner, night.season, "Last one standing", 3)
    assert night.last_change == before


def test_an_event_in_no_season_shows_and_reads_nothing(pods, desk):
    phone = pods.phone("A")
    with CaptureQueriesContext(connection) as queries:
        pages = [
            phone.get(pods.public_url("me")),
            *(desk.get(pods.staff_url(n)) for n in ("console", "desk")),
        ]
    assert not any("chievement" in text_of(page) for page in pages)
    assert not [q for q in queries if "tournaments_claim" in q["sql"] or "_achievement" in q["sql"]]


def press(night, phone, route, **fields):
    """Send the form of the page's first button that posts these fields to this route."""
    address = night.public_url("me")
    for to, data in Forms(address, phone.get(address)):
        if to.endswith(route) and fields.items() <= data.items():
            return text_of(phone.post(to, data, follow=True))
    pytest.fail(f"The page has no such button: {route} {fields}")


def test_a_phone_claims_answers_and_withdraws_with_the_buttons_that_it_shows(night):
    night.set({"options.reporting": "two"})
    first, second = night.phone("A"), night.phone("B")
    assert "A second player has to confirm it" in press(night, first, "claims/", achievement_uid="blood")
    assert "had been claimed already" in press(night, first, "claims/", achievement_uid="blood")
    assert "B disputes it" in press(night, second, "answer/", dispute="")
    assert "A: First blood (+1) Confirmed" in press(night, second, "answer/")
    assert "My achievements: +1" in press(night, first, "claims/", occurrence="2")
    assert night.claims == ["A blood confirmed", "A blood pending"]
    press(night, first, "withdraw/")
    assert night.claims == ["A blood pending"]


def test_a_program_does_the_same_with_a_players_key(night):
    def program(name):
        key = night.do(joining.issue_link, night.player(name).uid)
        return APIClient(headers={"Authorization": f"Player {key}"})

    first, second, me = program("A"), program("B"), f"/api/v1/public/{night.tournament.slug}/me/"
    body = {"seen": first.get(me).json()["seen"], "achievement": "combo", "player": night.player("B").uid}
    (made,) = first.post(f"{me}claims/", body).json()["at_table"]
    assert (made["state"], made["may_withdraw"], made["may_confirm"]) == ("pending", True, False)
    shown = second.put(f"{me}claims/{made['id']}/answer/", {"agrees": True}).json()
    assert (shown["points"], shown["own"][0]["author"]) == ("-2.00", night.player("A").uid)
    assert first.delete(f"{me}claims/{made['id']}/").json()["at_table"] == []
    assert second.post(f"{me}claims/", body | {"seen": "made up"}).json()["code"] == "not_seen"
