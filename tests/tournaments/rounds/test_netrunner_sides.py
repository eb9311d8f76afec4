"""Claims and results name the side, and what a player plays is fixed once the event has begun."""

from datetime import timedelta

import pytest
from django.utils import timezone

import interchange
import pairing
from rulebook.messages import RuleError
from tests.events import event, play, uid
from tests.tournaments.room import text_of
from tournaments.events.commands.events import describe_event
from tournaments.registration.commands import players
from tournaments.registration.commands.decklists import submit_deck
from tournaments.results.commands import results
from tournaments.webhooks import payloads


@pytest.fixture
def double(store):
    return store(play(event("netrunner", "ABCD", game_params={"timed_wins": True}), "AB", "CD"))


@pytest.fixture
def cut(store):
    room = store(play(event("netrunner", "ABCD", n_rounds=1, top_cut=4), byes="ABCD"))
    room.start_round()
    return room


@pytest.mark.parametrize(
    ("slip", "words"),
    [
        ("60", "A won 6-0"),
        ("33", "Draw 3-3"),
        ("33r", "Draw 3-3 (Runner won both)"),
        ("14c", "B won 4-1 (as Corp)"),
        ("50c", "A won 5-0 (at time as Runner)"),
    ],
)
def test_a_result_says_what_its_score_leaves_out(double, slip, words):
    assert double.enter(1, slip).full_summary == words


def test_both_claims_of_a_dispute_name_their_side(double, desk):
    double.report("A", "33c")
    double.report("B", "33r")
    pages = [desk.get(double.staff_url(*page)) for page in (["console"], ["table", 1, 1])]
    for page in map(text_of, (*pages, double.phone("A").get(double.public_url("me")))):
        assert "A says: Draw 3-3 (Corp won both)" in page
        assert "B says: Draw 3-3 (Runner won both)" in page


def test_a_result_names_its_side_wherever_it_is_shown(double, desk, client, api):
    table = double.enter(1, "33r")
    pages = [desk.get(double.staff_url(*page)) for page in (["console"], ["table", 1, 1], ["history"])]
    pages += [client.get(double.public_url(*page)) for page in (["pairings"], ["player", uid("A")])]
    pages += [double.phone("B").get(double.public_url("me"))]
    assert all("(Runner won both)" in text_of(page) for page in pages)
    assert api.get(double.api_url("rounds/1/tables/1/")).json()["sides_note"] == "(Runner won both)"
    (told,) = payloads.results(double.tournament, table.round, [table])["tables"]
    assert told["summary"] == "Draw 3-3 (Runner won both)"


def test_a_players_rounds_name_their_own_side(double, client):
    double.enter(1, "41c")
    assert "1-4 (as Runner)" in text_of(client.get(double.public_url("player", uid("B"))))


def test_a_slip_with_no_side_in_the_cut_gives_nobody_one_until_it_is_corrected(cut):
    table = cut.enter(1, "30")
    assert (table.full_summary, table.sides) == ("A won 3-0 (side not stated)", {})
    assert [entry.side for entry in pairing.bracket(cut.event)[0].slots[0].entries] == ["", ""]
    assert b'"corp"' not in interchange.FORMATS["nrtm"].write(cut.event)
    cut.enter(2, "30r")
    assert {entrant.uid: entrant.bias for entrant in pairing.gather_inputs(cut.event).entrants} == {
        uid("A"): 0,
        uid("B"): -1,
        uid("C"): 1,
        uid("D"): 0,
    }
    assert cut.enter(1, "30r").full_summary == "A won 3-0 (as Runner)"


def test_a_walkover_in_the_cut_has_no_side(cut):
    cut.do(results.give_game_loss, 2, uid("D"))
    assert (cut.table().full_summary, cut.table().sides) == ("A won 3-0", {})


@pytest.mark.parametrize("deadline", [None, timedelta(days=1)])
def test_an_identity_is_fixed_by_round_1_and_a_blank_can_be_filled_in(store, deadline):
    room = store(event("netrunner", "AB"))
    room.do(describe_event, decklist_deadline=deadline and timezone.now() + deadline)
    phone, page = room.phone("A"), room.public_url("deck")
    for name in ("Ob", "Azmari"):
        phone.post(page, {"details.corp_identity": name})
    room.start_round()
    assert "Only staff can change this now" in text_of(phone.get(page))
    refusal = phone.post(page, {"details.corp_identity": "Ob", "decklist": "3 Hedge Fund"})
    assert "only staff can change what you play" in text_of(refusal)
    assert "3 Hedge Fund" in text_of(refusal)
    phone.post(page, {"details.runner_identity": "Zahya"})
    assert room.player("A").details == {"corp_identity": "Azmari", "runner_identity": "Zahya"}
    room.do(players.edit_player, uid("A"), details={"corp_identity": "Ob"})
    assert room.player("A").details["corp_identity"] == "Ob"


def test_a_commander_is_fixed_in_the_same_way(pods):
    submit_deck(pods.player("A"), pods.tournament, None, "Kinnan")
    with pytest.raises(RuleError, match="only staff"):
        submit_deck(pods.player("A"), pods.tournament, None, "Atraxa")
    submit_deck(pods.player("A"), pods.tournament, "1 Sol Ring")
    assert (pods.player("A").commander, pods.player("A").decklist) == ("Kinnan", "1 Sol Ring")
