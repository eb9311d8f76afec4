"""A Netrunner event's sides and cut, through the commands and the pages."""

import pytest

from rulebook.messages import RuleError
from tests.events import event, letters, play, uid, uids
from tests.tournaments.room import text_of
from tournaments.history.commands.undo import undo
from tournaments.models import Player
from tournaments.registration.commands import players
from tournaments.repair.commands.repairs import apply_repair
from tournaments.repair.queries.repairs import propose_no_show, propose_pairing_again
from tournaments.rounds.commands import rounds, seating, unpublishing
from tournaments.rounds.queries.drafts import differences_from_seed


@pytest.fixture
def top_four(store):
    """A to D are seeded in that order, and the cut is next."""
    return store(play(event("netrunner", "ABCDEF", n_rounds=1, top_cut=4), byes="ABCDEF"))


@pytest.fixture
def single_sided(store):
    """After round 1, A and C have been the Corp, and A and D have won."""
    return store(play(event("netrunner-single", "ABCD", n_rounds=3), "AB 30", "CD 03"))


def play_round(room, winners):
    room.start_round()
    for pod in room.event.rounds[-1].pods:
        room.enter(pod.table, "30" if letters(pod.players[:1]) in winners else "03")


def test_the_console_leads_through_a_cut_with_a_second_final(top_four, desk):
    for winners, step in (
        ("AB", "Top 4, round 2 is ready to pair"),
        ("AC", "Top 3 is ready to pair"),
        ("C", "Final is ready to pair"),
        ("C", "Second final is ready to pair"),
        ("C", "Finishing announces C as the winner"),
    ):
        play_round(top_four, winners)
        assert step in text_of(desk.get(top_four.staff_url("console")))
    assert top_four.order == "CABDEF"
    assert not any(map(differences_from_seed, top_four.tournament.rounds.exclude(inputs=None)))


def test_the_console_finishes_when_the_unbeaten_finalist_wins(top_four, desk):
    for winners in ("AB", "AC", "B", "A"):
        play_round(top_four, winners)
    assert "Every round is played" in text_of(desk.get(top_four.staff_url("console")))
    page = text_of(desk.get(top_four.public_url("playoff")))
    assert page.count("Winner ") == 1
    assert "Second final" not in page


def test_the_public_page_draws_the_losers_bracket(top_four, client):
    assert "Loser of game 1" in text_of(client.get(top_four.public_url("playoff")))
    play_round(top_four, "AB")
    page = text_of(client.get(top_four.public_url("playoff")))
    assert "Losers' bracket Top 4, round 2 Game 4 4 D 3 C" in page


def test_a_cut_round_cannot_be_published_with_more_places_than_the_bracket(top_four):
    draft = top_four.pair()
    top_four.do(seating.move_players, draft.number, uids("AD"), "bye")
    with pytest.raises(RuleError, match="would send 3 players on, and there is room for 2"):
        top_four.do(rounds.publish_round, draft.number)


def test_the_kind_of_cut_is_fixed_once_it_has_begun(top_four):
    top_four.start_round()
    with pytest.raises(RuleError, match="The playoff has begun"):
        top_four.set({"game_params.cut_format": "single"})


def test_swapping_the_two_at_a_table_changes_sides_and_the_review_objects(single_sided, desk):
    draft = single_sided.pair()
    single_sided.do(seating.move_players, draft.number, uids("AD"), seating.SWAP)
    assert "The other way round would be fairer" in text_of(desk.get(single_sided.staff_url("console")))


def test_the_fairness_page_shows_sides_in_place_of_seats(single_sided, client):
    page = text_of(client.get(single_sided.public_url("fairness")))
    assert "A Corp Corp +1" in page
    assert "B Runner Runner +1" in page
    assert "Seat" not in page


def test_a_cut_round_can_be_undone_and_taken_back(top_four):
    for winners in ("AB", "AC"):
        play_round(top_four, winners)
    top_four.start_round()
    top_four.do(undo, top_four.tournament.changes.latest("pk").pk)
    top_four.do(unpublishing.take_back_round, 3)
    play_round(top_four, "BD")
    top_four.start_round()
    assert set(top_four.event.rounds[-1].pod_of) == set(uids("AD"))


def test_a_finalist_who_drops_while_waiting_hands_the_event_over(top_four, desk):
    for winners in ("AB", "AC", "C"):
        play_round(top_four, winners)
    top_four.do(players.set_status, uid("A"), Player.Status.DROPPED)
    top_four.start_round()
    assert "Finishing announces C as the winner" in text_of(desk.get(top_four.staff_url("console")))


def test_a_no_show_in_the_cut_loses_the_game(top_four):
    top_four.start_round()
    top_four.do(apply_repair, propose_no_show(top_four.tournament, [uid("A")])[0].plan)
    top_four.enter(2, "30")
    top_four.start_round()
    round_ = top_four.event.rounds[-1]
    assert (set(round_.pod_of), letters(round_.byes)) == (set(uids("BD")), "C")


def test_pairing_tables_again_puts_their_sides_right(single_sided):
    single_sided.start_round()
    single_sided.do(seating.move_players, 2, uids("AB"), seating.SWAP)
    single_sided.do(apply_repair, propose_pairing_again(single_sided.tournament, None, 1)[0].plan)
    assert {letters(pod.players) for pod in single_sided.event.rounds[-1].pods} == {"DA", "BC"}
