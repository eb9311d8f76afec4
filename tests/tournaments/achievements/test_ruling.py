"""What staff do with achievements, and what becomes of them when the event changes around them."""

import json

import pytest

import interchange
from tests.tournaments.achievements.test_claiming import refusal
from tests.tournaments.room import Room, signed_in, text_of
from tests.tournaments.traces import places_holding
from tournaments.achievements.commands import ruling
from tournaments.achievements.queries import claims_in
from tournaments.events.commands.events import finish_event
from tournaments.files.commands import hand_over, importing
from tournaments.history.commands import snapshots
from tournaments.history.commands.undo import undo
from tournaments.models import Tournament
from tournaments.privacy.commands import anonymising
from tournaments.registration.commands import players
from tournaments.repair.commands.merging import merge_players
from tournaments.rounds.commands import unpublishing
from tournaments.seasons import computing
from tournaments.seasons.commands.events import set_season


def test_giving_confirms_a_players_own_claim_and_a_repeat_adds_nothing(night):
    night.set({"options.reporting": "staff"})
    night.claim("A")
    assert len(night.give("AE")) == 2
    assert night.give("AE") == []
    night.give("E", times=2)
    night.give("E", round_number=None)
    assert night.claims == ["A blood confirmed", *["E blood confirmed"] * 3]


def test_giving_refuses_what_the_event_does_not_have(night):
    assert refusal(night.give, "A", "unknown") == "no_such_achievement"
    assert refusal(night.give, "A", round_number=2) == "no_such_round"
    assert refusal(night.give, "") == "nobody_chosen"
    assert refusal(night.give, "A", times=0) == "invalid"


def test_one_claim_that_is_gone_stops_a_whole_ruling(night):
    kept, gone = night.claim("A"), night.claim("B")
    night.withdraw("B", gone)
    assert refusal(night.do, ruling.reject_claims, [kept.pk, gone.pk]) == "no_such_claim"
    assert night.claims == ["A blood confirmed"]


def test_the_season_follows_corrections_after_the_finish_which_judges_cannot_make(night):
    def counted():
        computing.refresh(night.tournament.store_id)
        return float(night.season.rows.get(person__name="B").data["total"])

    judge = night.hire("judge")
    (given,) = night.give("B", by=judge)
    pending = night.claim("A", "combo", "B")
    night.finish_round()
    night.do(finish_event)
    total = counted()
    assert refusal(night.give, "C", by=judge) == "forbidden"
    assert "Confirm" not in text_of(signed_in(judge).get(night.staff_url("achievements"))).split()
    night.do(ruling.confirm_claims, [pending.pk])
    assert night.tournament.store.recounts.exists()
    assert counted() == total - 2
    night.do(ruling.reject_claims, [given.pk])
    assert counted() == total - 3


def test_the_console_names_unconfirmed_claims_before_and_after_the_finish(night, desk):
    night.answer("B", night.claim("A"), agrees=False)
    night.claim("E", "combo", "F")
    notice = "2 claimed achievements do not count in the season until they are confirmed. 1 is disputed."
    assert notice in text_of(desk.get(night.staff_url("console")))
    assert "Claimed by A. Disputed by B." in text_of(desk.get(night.staff_url("desk")))
    night.finish_round()
    night.do(finish_event)
    assert notice in text_of(desk.get(night.staff_url("console")))


def test_the_page_gives_and_takes_back(night, desk):
    gift = {"achievement_uid": "combo", "player": night.player("A").uid, "round_number": "", "times": 1}
    desk.post(night.staff_url("give-achievement"), gift)
    page = text_of(desk.get(night.staff_url("achievements")))
    assert "A: Endless combo (\N{MINUS SIGN}2) Confirmed Whole event · Given by staff." in page
    assert "had it already" in text_of(desk.post(night.staff_url("give-achievement"), gift, follow=True))
    desk.post(night.staff_url("reject-claims"), {"claim": claims_in(night.tournament).get().pk})
    assert night.claims == []


def test_the_page_lists_each_claim_once_and_finds_a_players(night, desk):
    night.claim("A", "combo", "B")
    night.claim("C")
    page = text_of(desk.get(night.staff_url("achievements")))
    assert (page.count("B: Endless combo"), page.count("C: First blood")) == (1, 1)
    found = text_of(desk.get(night.staff_url("achievements"), {"q": "b"}))
    assert (found.count("B: Endless combo"), found.count("C: First blood")) == (1, 0)


def test_the_api_gives_lists_and_rules(night, api):
    claim = night.claim("A", "combo", "B")
    gift = {"achievement": "blood", "players": [night.player("C").uid], "round_number": 1}
    (given,) = api.post(night.api_url("claims/"), gift).json()
    assert (given["state"], given["author"], given["points"]) == ("confirmed", None, "1.00")
    assert [c["id"] for c in api.get(night.api_url("claims/?state=pending")).json()["results"]] == [claim.pk]
    api.post(night.api_url("claims/confirm/"), {"claims": [claim.pk]})
    api.post(night.api_url("claims/reject/"), {"claims": [given["id"]]})
    assert night.claims == ["B combo confirmed"]


def test_every_step_can_be_undone(night):
    steps = [
        lambda: night.claim("A", "combo", "B"),
        lambda: night.answer("C", first()),
        lambda: night.answer("B", first(), agrees=False),
        lambda: night.do(ruling.reject_claims, [first().pk]),
        lambda: night.give("BE", "combo"),
        lambda: night.withdraw("F", second),
    ]

    def first():
        return night.player("B").claims.get()

    second, earlier = night.claim("F"), []
    for step in steps:
        before = night.claims
        step()
        assert night.claims != before
        earlier.append((night.last_change, before))
    for change, before in reversed(earlier):
        night.do(undo, change.pk)
        assert night.claims == before


def test_undoing_a_take_back_cannot_double_what_was_given_again(night):
    (given,) = night.give("A", round_number=None)
    night.do(ruling.reject_claims, [given.pk])
    taken_back = night.last_change
    night.give("A", round_number=None)
    assert refusal(night.do, undo, taken_back.pk) == "undo_blocked"


@pytest.mark.parametrize("command", [unpublishing.unpublish_round, unpublishing.take_back_round])
def test_a_round_that_is_withdrawn_takes_its_claims_along_and_an_undo_returns_them(night, command):
    night.claim("A")
    night.give("B", round_number=None)
    night.finish_round()
    night.start_round()
    published = night.last_change
    night.claim("C")
    assert refusal(night.do, undo, published.pk) == "undo_blocked"
    night.do(command, 2)
    assert night.claims == ["A blood confirmed", "B blood confirmed"]
    night.do(undo, night.last_change.pk)
    assert len(night.claims) == 3


def test_a_log_that_replaces_the_event_keeps_the_claims_of_its_rounds(night):
    night.claim("A")
    night.finish_round()
    log = interchange.write_log(night.event)
    night.start_round()
    night.claim("B")
    night.do(importing.replace_from_log, log)
    assert night.claims == ["A blood confirmed"]


def test_merged_entries_keep_each_achievement_once(night):
    night.set({"options.reporting": "staff"})
    night.claim("A")
    (spare,) = night.do(players.add_players, ["Z"])
    night.give("Z")
    night.give("Z", "combo")
    night.do(merge_players, night.player("A").uid, spare.uid)
    assert night.claims == ["A blood confirmed", "A combo confirmed"]
    night.do(undo, night.last_change.pk)
    assert night.claims == ["A blood pending", "Z blood confirmed", "Z combo confirmed"]


def test_a_removed_player_takes_their_achievements_along(night):
    (late,) = night.do(players.add_players, ["Z"])
    night.give("Z", round_number=None)
    night.do(players.remove_player, late.uid)
    assert night.claims == []
    night.do(undo, night.last_change.pk)
    assert night.claims == ["Z blood confirmed"]


def test_an_anonymised_player_keeps_their_achievements_and_loses_their_name(night):
    uid = night.player("A").uid
    night.do(players.edit_player, uid, name="Quillon Marsh")
    night.answer("Quillon Marsh", night.claim("B"), agrees=False)
    night.claim("Quillon Marsh")
    night.give(["C", "Quillon Marsh"], "combo")
    night.finish_round()
    night.do(finish_event)
    night.do(anonymising.anonymise_player, uid)
    assert places_holding("Quillon", files=False) == {}
    assert claims_in(night.tournament).filter(player__uid=uid, confirmed=True).count() == 2


def test_a_snapshot_restores_claims(night):
    claim = night.claim("A")
    snapshot = night.do(snapshots.take_snapshot_now)
    night.answer("B", claim, agrees=False)
    night.give("E")
    night.do(snapshots.restore_snapshot, snapshot.pk)
    assert night.claims == ["A blood confirmed"]


def test_claims_travel_to_a_store_without_their_season_and_are_still_named(night, stranger):
    night.answer("C", night.claim("A", about="B"), agrees=False)
    moved = Room(
        stranger, hand_over.open_hand_over(stranger, json.loads(night.do(hand_over.hand_over_file)))[0]
    )
    page = text_of(signed_in(stranger).get(moved.staff_url("achievements")))
    assert "B: First blood Not on the season's list Round 1 · Table 1 · Claimed by A. Disputed by C." in page


@pytest.mark.parametrize("cause", ["moved out", "deleted"])
def test_without_their_season_claims_are_hidden_and_kept(night, desk, cause):
    night.claim("A", "combo", "B")
    if cause == "deleted":
        night.tournament.store.seasons.update(deleted=True)
    else:
        night.do(set_season, None)
    pages = [night.phone("B").get(night.public_url("me")), desk.get(night.staff_url("console"))]
    assert not any("chievement" in text_of(page) for page in pages)
    assert refusal(night.claim, "C") == "no_such_achievement"
    assert night.claims == ["B combo pending"]


@pytest.mark.parametrize("state", ["frozen", "archived"])
def test_a_read_only_event_takes_no_achievement(night, state):
    Tournament.objects.update(**{state: True})
    assert refusal(night.give, "A") == state
