import json
from dataclasses import replace

import pytest
from django.db import IntegrityError, transaction

import pairing
from rulebook.messages import RuleError
from tests.events import event, letters, play, uid, uids
from tests.tournaments.room import text_of
from tournaments.core import storing
from tournaments.core.errors import ConflictError
from tournaments.core.loading import load_round
from tournaments.core.lookups import current_round, draft_round
from tournaments.events.commands import events
from tournaments.models import Player, Reservation, Seat
from tournaments.registration.commands import players
from tournaments.results.commands import results
from tournaments.rounds.commands import reservations, rounds, seating, unpublishing
from tournaments.rounds.queries.drafts import differences_from_seed


def tables_of(round_):
    return sorted("".join(sorted(letters(pod.players))) for pod in load_round(round_).pods)


def test_pairing_is_refused_naming_the_tables_that_are_missing_or_disputed(duels):
    with pytest.raises(ConflictError, match="no result: 1, 2"):
        duels.pair()
    duels.enter(1, "2-0")
    duels.report("C", "2-0", table=2)
    duels.report("D", "0-2", table=2)
    with pytest.raises(ConflictError, match="disputed tables first: 2"):
        duels.pair()


def test_asking_twice_gives_one_round(store):
    room = store(event("commander", "ABCDEFGH"))
    assert room.pair() == room.pair()
    room.do(rounds.publish_round, 1)
    room.do(rounds.publish_round, 1)
    assert room.tournament.rounds.count() == 1


@pytest.mark.parametrize(("module", "name"), [(pairing, "pair"), (storing, "game_rows")])
def test_a_failure_while_pairing_leaves_no_round_and_a_retry_works(store, monkeypatch, module, name):
    room = store(event("mtg", "ABCD"))
    with monkeypatch.context() as patch:
        patch.setattr(module, name, lambda *args: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            room.pair()
    assert not room.tournament.rounds.exists()
    assert room.pair().seats.count() == 4


def test_a_result_that_arrives_while_pairing_is_included(duels, monkeypatch):
    duels.finish_round()
    pair = pairing.pair

    def pair_as_a_correction_arrives(inputs, seed):
        monkeypatch.setattr(pairing, "pair", pair)
        duels.enter(1, "0-2")
        return pair(inputs, seed)

    monkeypatch.setattr(pairing, "pair", pair_as_a_correction_arrives)
    assert tables_of(duels.pair()) == ["AD", "BC"]


def test_a_draft_is_not_published_on_stale_points_unless_staff_insist(duels):
    duels.finish_round()
    duels.pair()
    duels.enter(1, "0-2")
    with pytest.raises(ConflictError, match="Pair it again"):
        duels.do(rounds.publish_round, 2)
    duels.do(rounds.publish_round, 2, as_it_stands=True)
    assert current_round(duels.tournament).edited


def test_a_draft_that_leaves_out_a_late_entry_cannot_be_published(store):
    room = store(event("commander", "ABC"))
    room.pair()
    (late,) = room.do(players.add_players, ["Late"])
    with pytest.raises(RuleError, match="No place in this round: Late"):
        room.do(rounds.publish_round, 1, as_it_stands=True)
    room.do(seating.move_players, 1, [late.uid], "1")
    room.do(rounds.publish_round, 1, as_it_stands=True)
    assert len(room.table().seats) == 4


def test_only_the_draft_that_was_looked_at_is_published(store):
    room = store(event("mtg", "ABCD"))
    seen = room.pair()
    room.pair(reroll=True)
    with pytest.raises(ConflictError, match="paired this round again"):
        room.do(rounds.publish_round, 1, uid=seen.uid)


def test_a_draft_appears_on_no_public_page_or_export(duels, client, api):
    duels.finish_round()
    phone = duels.phone("A")
    before = [text_of(phone.get(duels.public_url("me"))), text_of(client.get(duels.public_url("pairings")))]
    duels.pair()
    assert before == [
        text_of(phone.get(duels.public_url("me"))),
        text_of(client.get(duels.public_url("pairings"), {"round": 2})),
    ]
    assert "Round 2" not in text_of(client.get(duels.public_url("player", uid("A"))))
    assert client.get(duels.public_url("verify", 2)).status_code == 404
    assert len(json.loads(api.get(duels.api_url("export/log/")).getvalue())["rounds"]) == 1
    assert api.get(duels.api_url("export/pairings/2/")).status_code == 404


def test_the_public_page_counts_every_draft_that_was_thrown_away(store, client):
    room = store(event("mtg", "ABCD"))
    room.pair()
    room.pair(reroll=True)
    room.do(rounds.discard_draft, 1)
    room.start_round()
    assert "Re-rolled 2 times before it was published. Not edited" in text_of(
        client.get(room.public_url("pairings"))
    )


@pytest.mark.parametrize("preset", ["mtg", "commander", "modified-hareruya"])
def test_every_round_verifies_even_after_an_earlier_result_was_corrected(store, client, preset):
    room = store(event(preset, "ABCDEFGHIJKLM", n_rounds=3, top_cut=4))
    for _ in range(4):
        room.start_round()
        room.finish_round()
    room.enter(1, room.table(1, 1).choices[-1].shorthand, round_number=1)
    for number in range(1, 5):
        assert "comes out the same" in text_of(client.get(room.public_url("verify", number)))


def test_verifying_shows_who_was_moved_by_hand(store, client):
    room = store(event("mtg", "ABCD"))
    room.pair()
    moved = [next(iter(room.table(number, 1).players)) for number in (1, 2)]
    room.do(seating.move_players, 1, moved, "swap")
    room.do(rounds.publish_round, 1)
    assert {difference.uid for difference in differences_from_seed(current_round(room.tournament))} == set(
        moved
    )
    assert "Edited by hand." in text_of(client.get(room.public_url("pairings")))
    assert "2 players are in a different place" in text_of(client.get(room.public_url("verify", 1)))


def test_the_draft_shows_the_effect_of_a_swap(duels, desk):
    duels.finish_round()
    duels.pair()
    page = desk.post(duels.staff_url("move", 2), {"player": uids("BC"), "to": "swap"}, follow=True)
    assert "Repeats 2 was 0" in text_of(page)
    assert "Avoidable" in text_of(page)


def test_reservations_hold_for_one_round_and_the_rest_are_paired_around_them(store):
    room = store(event("commander", "ABCDEFGHIJK"))
    for names, kind in [("AB", "seat"), ("C", "bye"), ("D", "game_loss"), ("E", "sitting_out")]:
        room.do(reservations.reserve, uids(names), Reservation.Kind(kind))
    room.start_round()
    first = room.event.rounds[0]
    assert first.pod_of[uid("A")] is first.pod_of[uid("B")]
    assert (first.byes, first.game_losses, first.sitting_out) == (uids("C"), uids("D"), uids("E"))
    room.finish_round()
    assert room.pair().seats.count() == 11


def test_kept_players_stay_together_when_the_rest_are_paired_again(store):
    room = store(event("commander", "ABCDEFGHIJKLMNOP"))
    room.pair()
    kept = list(room.table(2, 1).players)
    assert "".join(sorted(letters(kept))) in tables_of(room.do(rounds.pair_around, 1, kept))
    assert room.tournament.changes.get(action="reserve").row_count == 4


def test_two_pinned_players_who_meet_keep_their_opponents_and_staff_see_a_marker(store, desk, client):
    room = store(event("commander", "ABCDEFGH"))
    room.do(players.edit_player, uid("A"), pinned_table=7, tags=["Secret family"])
    room.do(players.edit_player, uid("B"), pinned_table=9)
    room.do(reservations.reserve, uids("AB"), Reservation.Kind.SEAT)
    room.start_round()
    assert room.event.rounds[0].pod_of[uid("B")].table in (7, 9)
    assert "Pinned" in text_of(desk.get(room.staff_url("console")))
    for page in (client.get(room.public_url("pairings")), room.phone("A").get(room.public_url("me"))):
        assert "Pinned" not in text_of(page)
        assert "secret" not in text_of(page).lower()


def test_a_bye_in_the_round_being_played_frees_the_seat(pods):
    pods.do(seating.move_players, 1, uids("B"), "bye")
    assert letters(pods.table().players) == "ACD"
    assert pods.points("B") == 7


def test_a_table_with_a_result_never_moves(pods):
    pods.enter(1, "1")
    with pytest.raises(ConflictError, match="has a result"):
        pods.do(seating.move_players, 1, uids("AE"), "swap")


def test_a_drop_before_the_cut_moves_the_next_player_in_and_seeds_then_freeze(store):
    room = store(play(event("mtg", "ABCD", n_rounds=1, top_cut=2), "AB 2-0", "CD 2-1"))
    room.do(players.set_status, uid("A"), Player.Status.DROPPED)
    room.start_round()
    assert letters(room.event.seeds) == "CD"
    room.enter(2, "0-2", round_number=1)
    assert letters(room.event.seeds) == "CD"


def test_taking_back_the_cut_thaws_the_seeds(store):
    room = store(play(event("mtg", "ABCD", n_rounds=1, top_cut=2), "AB 2-0", "CD 2-1"))
    room.start_round()
    room.do(unpublishing.take_back_round, 2)
    assert (room.event.seeds, len(room.event.rounds)) == ((), 1)


@pytest.mark.parametrize("size", range(4, 9))
def test_single_elimination_leaves_one_unbeaten_winner(store, size):
    room = store(event("mtg", "ABCDEFGH"[:size], n_rounds=0, top_cut=8 if size > 4 else 4))
    for _ in range(3 if size > 4 else 2):
        room.start_round()
        room.finish_round()
    room.do(events.finish_event)
    assert sum(len(round_.pods) for round_ in room.event.rounds) == size - 1
    assert room.order[0] == letters(room.table().result)


def test_a_finished_event_is_not_paired_until_it_is_reopened(duels):
    duels.finish_round()
    duels.pair()
    duels.do(events.finish_event)
    assert draft_round(duels.tournament) is None
    with pytest.raises(ConflictError, match="finished"):
        duels.pair()
    duels.do(events.reopen_event)
    assert duels.pair().number == 2


def test_the_database_itself_refuses_a_second_seat(duels):
    other = duels.table(2).pod
    with pytest.raises(IntegrityError), transaction.atomic():
        Seat.objects.create(pod=other, round=other.round, player=duels.player("A"), number=3)


def test_a_round_taken_back_is_paired_again_with_what_staff_had_fixed(store):
    room = store(event("mtg", "ABCDE"))
    room.do(reservations.reserve, uids("A"), Reservation.Kind.GAME_LOSS)
    room.start_round()
    room.do(unpublishing.take_back_round, 1)
    assert room.tournament.joining_open
    room.start_round()
    assert room.event.rounds[0].game_losses == uids("A")


def test_seeds_of_a_playoff_begun_elsewhere_freeze_with_its_next_round(store):
    swiss = play(event("commander", "ABCDEFGH", n_rounds=1, top_cut=7), "ABCD 1", "EFGH 1")
    room = store(play(swiss, "DHCG 1", byes="AEB", stage=7))
    room.start_round()
    room.enter(1, "d")
    champion = room.order[0]
    room.enter(1, "4", round_number=1)
    assert (len(room.event.seeds), room.order[0]) == (7, champion)


def test_a_round_left_open_is_still_completed_after_its_last_free_player_drops(store):
    begun = play(event("commander", "ABCDEFGH"), "ABCD", "EFG")
    short = replace(begun.rounds[0].pods[1], cap=4)
    room = store(replace(begun, rounds=(replace(begun.rounds[0], pods=(begun.rounds[0].pods[0], short)),)))
    room.do(players.set_status, uid("H"), Player.Status.DROPPED)
    room.start_round()
    room.finish_round()
    assert tables_of(current_round(room.tournament)) == ["ABCD", "EFG"]


def test_a_playoff_round_that_would_send_too_many_on_is_not_published(store):
    room = store(event("mtg", "ABCD", n_rounds=0, top_cut=4))
    room.pair()
    room.do(seating.move_players, 1, list(room.table(1, 1).players), "bye")
    with pytest.raises(RuleError, match="send 3 players on, and there is room for 2"):
        room.do(rounds.publish_round, 1)


def test_a_game_loss_follows_its_player_to_another_table_and_to_a_new_pairing(pods):
    pods.do(results.give_game_loss, 1, uid("A"))
    pods.do(seating.move_players, 1, uids("A"), "2")
    assert pods.event.rounds[0].game_losses == uids("A")
    pods.do(unpublishing.take_back_round, 1)
    pods.start_round()
    assert pods.event.rounds[0].game_losses == uids("A")
    with pytest.raises(RuleError, match="cannot be swapped"):
        pods.do(seating.move_players, 1, uids("AB"), "swap")


def test_a_judge_does_not_bring_back_a_disqualified_player(duels):
    duels.do(players.set_status, uid("A"), Player.Status.DISQUALIFIED)
    with pytest.raises(RuleError, match="role"):
        players.set_status(duels.hire("judge"), duels.tournament, uid("A"), Player.Status.ACTIVE)
