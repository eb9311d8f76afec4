"""What a round's pages say of staff's part in it, and what outdates a draft."""

import pytest

from tests.events import event, play, uid, uids
from tests.pairing.support import made_up
from tests.tournaments.room import text_of
from tournaments.core.lookups import current_round, draft_round
from tournaments.models import Player, Reservation
from tournaments.registration.commands import players
from tournaments.rounds.commands import reservations, rounds, seating
from tournaments.rounds.queries.drafts import is_outdated


def published(room, client):
    room.start_round()
    return [text_of(client.get(url)) for url in (room.public_url("pairings"), room.public_url("verify", 1))]


def outdated(room):
    return is_outdated(draft_round(room.tournament), room.tournament)


@pytest.fixture
def drafted(store):
    room = store(play(event("mtg", "ABCDEF", n_rounds=3, top_cut=2), "AB 2-0", "CD 2-0", "EF 2-1"))
    room.pair()
    return room


@pytest.mark.parametrize(
    ("names", "kind", "listed"),
    [
        ("AB", "seat", "Seated together by staff: A, B"),
        ("C", "bye", "Byes given by staff: C"),
        ("C", "sitting_out", "Sitting out: C"),
    ],
)
def test_what_staff_picked_before_the_pairing_is_published_as_edited(store, client, names, kind, listed):
    room = store(event("mtg", "ABCDE"))
    room.do(reservations.reserve, uids(names), Reservation.Kind(kind))

    pairings, verify = published(room, client)

    assert "Edited by hand." in pairings
    assert "Edited by hand." in verify
    assert listed in verify
    assert room.event.rounds[0].edited


def test_tables_kept_while_the_rest_are_paired_again_are_published_as_edited(store, client):
    room = store(event("commander", "ABCDEFGHIJKL"))
    room.pair()
    room.do(rounds.pair_around, 1, list(room.table(1, 1).players))

    assert "Edited by hand." in published(room, client)[0]


def test_an_awarded_bye_and_a_match_loss_are_no_edit(store, client):
    room = store(event("mtg", "ABCD"))
    room.do(players.edit_player, uid("A"), awarded_byes=1)
    room.do(reservations.reserve, uids("B"), Reservation.Kind.GAME_LOSS)

    pairings, verify = published(room, client)

    assert "Not edited by hand." in pairings
    assert "Awarded byes" in verify


def test_both_pages_see_what_staff_picked_in_a_round_that_was_not_marked_for_it(store, client):
    room = store(event("mtg", "ABCD"))
    room.do(reservations.reserve, uids("AB"), Reservation.Kind.SEAT)
    room.start_round()
    room.tournament.rounds.update(edited=False, inputs=current_round(room.tournament).inputs | {"method": 1})

    page = text_of(client.get(room.public_url("verify", 1)))

    assert "Edited by hand." in page
    assert "comes out the same" in page
    assert "Another version" not in page
    assert "Edited by hand." in text_of(client.get(room.public_url("pairings")))


@pytest.mark.parametrize(
    "change",
    [
        lambda room: room.set({"options.round_minutes": 40}),
        lambda room: room.set({"options.reporting": "two", "options.hide_overtime": True}),
        lambda room: room.set({"top_cut": 4, "n_rounds": 5}),
        lambda room: room.set({"options.keep_apart": "swiss"}),
        lambda room: room.do(players.edit_player, uid("A"), tags=["only for round 1"]),
        lambda room: [room.enter(1, result, round_number=1) for result in ("0-2", "2-0")],
    ],
)
def test_what_pairing_does_not_read_leaves_a_draft_as_good_as_it_was(drafted, change):
    draft = draft_round(drafted.tournament)

    change(drafted)

    assert drafted.pair() == draft
    drafted.do(rounds.publish_round, 2)
    assert not current_round(drafted.tournament).edited


@pytest.mark.parametrize(
    "change",
    [
        lambda room: room.enter(1, "0-2", round_number=1),
        lambda room: room.set({"options.first_table": 5}),
        lambda room: room.do(players.edit_player, uid("A"), pinned_table=3),
        lambda room: room.do(players.edit_player, uid("A"), awarded_byes=2),
        lambda room: room.do(players.add_players, ["Late"]),
        lambda room: room.do(reservations.reserve, uids("AB"), Reservation.Kind.SEAT),
        lambda room: [room.do(players.set_status, uid("A"), Player.Status(s)) for s in ("dropped", "active")],
    ],
)
def test_what_pairing_reads_outdates_a_draft(drafted, change):
    change(drafted)

    assert outdated(drafted)


def test_a_draft_with_byes_given_on_its_board_outlasts_a_change_of_minutes(drafted):
    drafted.do(seating.move_players, 2, list(drafted.table(1, 2).players), "bye")
    drafted.set({"options.round_minutes": 40})

    assert not outdated(drafted)


def test_freeing_a_player_whom_the_draft_was_paired_around_outdates_it(drafted):
    drafted.do(reservations.reserve, uids("A"), Reservation.Kind.BYE)
    drafted.pair()
    drafted.do(reservations.reserve, uids("A"), None)

    assert outdated(drafted)


def test_a_playoff_draft_outlasts_a_change_of_minutes(store):
    room = store(play(event("mtg", "ABCD", n_rounds=1, top_cut=2), "AB 2-0", "CD 2-1"))
    room.pair()
    room.set({"options.round_minutes": 0})

    room.do(rounds.publish_round, 2)

    assert not current_round(room.tournament).edited


def test_the_page_of_an_optimal_draft_calls_nothing_avoidable(store, desk, monkeypatch):
    monkeypatch.setattr(rounds, "new_seed", lambda: 1)
    room = store(made_up("commander", 12, 2))
    room.pair()

    page = text_of(desk.get(room.staff_url("console")))

    assert "Forced Someone has to have it" in page
    assert "Avoidable" not in page
