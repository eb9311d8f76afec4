from dataclasses import replace

import pytest

import scoring
from tests.events import event, play, uid, uids
from tests.tournaments.room import text_of
from tournaments.core.errors import ConflictError, ForbiddenError
from tournaments.core.lookups import current_round, draft_round
from tournaments.events.commands import events
from tournaments.history.commands import snapshots
from tournaments.history.commands.undo import BlockedError, undo
from tournaments.models import Computation, Player
from tournaments.registration.commands import players
from tournaments.repair.commands import merging
from tournaments.results.commands import results
from tournaments.rounds.commands import rounds, seating, unpublishing
from tournaments.rounds.commands.clock import set_clock
from tournaments.standings import computing


def state(room):
    return replace(room.event, updated_at=None)


def latest(room):
    return room.tournament.changes.latest("pk").pk


MISTAKES = {
    "result": lambda room: room.enter(1, "2"),
    "report": lambda room: room.report("A", "1"),
    "game loss": lambda room: room.do(results.give_game_loss, 1, uid("A")),
    "drop": lambda room: room.do(players.set_status, uid("A"), Player.Status.DROPPED),
    "namesake": lambda room: room.do(players.add_players, ["A"]),
    "rename": lambda room: room.do(players.edit_player, uid("A"), name="B", tags=["x"]),
    "swap": lambda room: room.do(seating.move_players, 1, uids("AE"), "swap"),
    "bye": lambda room: room.do(seating.move_players, 1, uids("B"), "bye"),
    "new table": lambda room: room.do(seating.move_players, 1, uids("ABCD"), "new_table"),
    "settings": lambda room: room.set({"scoring_params.win_points": 1}),
    "round taken back": lambda room: room.do(unpublishing.take_back_round, 1),
}


@pytest.mark.parametrize("mistake", MISTAKES)
def test_undo_restores_the_earlier_state_and_can_itself_be_undone(pods, mistake):
    before = state(pods)
    MISTAKES[mistake](pods)
    after = state(pods)
    assert after != before
    undoing = pods.do(undo, latest(pods), "Wrong button")
    assert state(pods) == before
    assert (undoing.actor, undoing.reason, str(undoing)[:6]) == ("owner", "Wrong button", "Undid:")
    pods.do(undo, undoing.pk)
    assert state(pods) == after


def test_an_old_entry_is_undone_and_nothing_else_is(duels):
    duels.enter(1, "2-0")
    wrong = latest(duels)
    duels.enter(2, "2-0")
    duels.do(undo, wrong)
    assert (duels.points("A"), duels.points("C")) == (0, 3)
    with pytest.raises(BlockedError, match="undone already"):
        duels.do(undo, wrong)


def test_the_page_says_what_stands_in_the_way_until_that_is_undone(duels, desk):
    duels.enter(1, "2-0")
    first = latest(duels)
    duels.enter(1, "0-2")
    page = text_of(desk.get(duels.staff_url("confirm-undo", first)))
    assert "Corrected the result from “A won 2-0” to “B won 2-0”" in page.split("What stands in the way")[1]
    duels.do(undo, latest(duels))
    assert "Undo this?" in text_of(desk.get(duels.staff_url("confirm-undo", first)))
    assert duels.table().result == uids("A")
    desk.post(duels.staff_url("undo", first))
    assert duels.table().result == ()


def test_a_form_from_before_an_undo_and_a_new_result_is_still_stale(duels):
    seen = duels.enter(1, "2-0").pod.version
    duels.do(undo, latest(duels))
    duels.enter(1, "0-2")
    with pytest.raises(ConflictError):
        duels.enter(1, "2-1", version=seen)


def test_a_result_that_the_next_round_rests_on_is_corrected_and_not_undone(duels):
    duels.finish_round()
    entered = latest(duels)
    duels.start_round()
    with pytest.raises(BlockedError, match="table 2 must have a result"):
        duels.do(undo, entered)
    duels.enter(2, "0-2", round_number=1)
    duels.do(undo, latest(duels))
    assert duels.points("C") == 3


def test_a_move_is_not_undone_under_a_result_or_a_report(pods):
    pods.do(seating.move_players, 1, uids("AE"), "swap")
    moved = latest(pods)
    pods.set({"options.reporting": "two"})
    pods.report("E", "1")
    with pytest.raises(BlockedError, match="reported at these tables since: 1"):
        pods.do(undo, moved)
    pods.enter(1, "2")
    with pytest.raises(BlockedError, match="changed since"):
        pods.do(undo, moved)


def test_an_entry_is_not_undone_once_the_player_has_a_seat(store):
    room = store(event("mtg", "A"))
    room.do(players.add_players, ["B"])
    added = latest(room)
    room.start_round()
    with pytest.raises(BlockedError) as refusal:
        room.do(undo, added)
    assert [change.action for change in refusal.value.blockers] == ["pair"]


def test_undoing_a_publication_gives_the_draft_back_unless_play_has_begun(store):
    room = store(event("mtg", "ABCD"))
    room.start_round()
    room.do(undo, latest(room))
    assert current_round(room.tournament) is None
    room.do(rounds.publish_round, 1)
    published = latest(room)
    room.enter(2, "2-0")
    with pytest.raises(BlockedError, match="a result or a report: 2"):
        room.do(undo, published)


def test_undoing_a_pairing_does_not_hide_the_reroll(store):
    room = store(event("mtg", "ABCD"))
    room.pair()
    room.do(undo, latest(room))
    room.start_round()
    assert current_round(room.tournament).rerolls == 1


def test_a_round_taken_back_does_not_return_over_its_replacement(duels):
    duels.do(unpublishing.take_back_round, 1)
    taken = latest(duels)
    duels.start_round()
    with pytest.raises(BlockedError):
        duels.do(undo, taken)


def test_settings_are_not_undone_to_fewer_rounds_than_were_played(store):
    room = store(play(event("mtg", "AB", n_rounds=1, top_cut=0), "AB 2-0"))
    room.set({"n_rounds": 2})
    lengthened = latest(room)
    room.start_round()
    with pytest.raises(BlockedError, match="Round 2 is published"):
        room.do(undo, lengthened)


def test_undo_takes_the_right_that_the_change_took(duels):
    duels.set({"n_rounds": 4})
    with pytest.raises(ForbiddenError):
        undo(duels.hire("scorekeeper"), duels.tournament, latest(duels))
    duels.finish_round()
    duels.do(events.finish_event)
    with pytest.raises(ForbiddenError):
        undo(duels.hire("judge"), duels.tournament, latest(duels))
    undo(duels.hire("scorekeeper"), duels.tournament, latest(duels))
    assert not duels.tournament.finished


def test_an_entry_of_another_event_is_not_found(duels, pods, api):
    pods.enter(1, "1")
    assert api.post(duels.api_url(f"history/{latest(pods)}/undo/")).status_code == 404


def test_the_cut_can_be_unpublished_and_published_again(store):
    room = store(play(event("mtg", "ABCD", n_rounds=1, top_cut=2), "AB 2-0", "CD 2-1"))
    room.start_round()
    published = state(room)
    room.do(unpublishing.unpublish_round, 2)
    assert (draft_round(room.tournament).number, room.event.seeds) == (2, ())
    room.do(rounds.publish_round, 2)
    assert state(room) == published
    room.finish_round()
    with pytest.raises(ConflictError, match="a result or a report: 1"):
        room.do(unpublishing.unpublish_round, 2)


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("player=c", [2]),
        (f"player={uid('A')}", [1]),
        ("table=2", [2]),
        ("round_number=1", [2, 1]),
        ("round_number=2", []),
    ],
)
def test_the_history_is_filtered_by_player_table_and_round(duels, api, query, found):
    duels.finish_round()
    assert [
        entry["table"] for entry in api.get(duels.api_url(f"history/?{query}")).json()["results"]
    ] == found


def test_a_failed_job_is_in_the_history_once_as_an_error(duels, desk, monkeypatch):
    job = Computation.objects.find(duels.pk, "standings")
    monkeypatch.setattr(scoring, "compute_standings", lambda *args, **kwargs: 1 / 0)
    for _ in range(2):
        with pytest.raises(ZeroDivisionError):
            computing.refresh(job.pk)
    page = text_of(desk.get(duels.staff_url("history"), {"severity": "error"}))
    assert page.count("Error A background calculation failed (ZeroDivisionError)") == 1


def test_a_form_from_a_round_that_was_paired_again_gives_nobody_a_win(duels):
    seen = duels.table().pod.version
    duels.do(unpublishing.take_back_round, 1)
    duels.start_round()
    with pytest.raises(ConflictError):
        duels.enter(1, "2-0", version=seen)


def test_undoing_a_merge_or_a_removal_gives_each_phone_back_to_its_player(store):
    room = store(event("mtg", "ABCD"))
    phone = room.phone("B")
    for command, uids_named in ((merging.merge_players, uids("AB")), (players.remove_player, uids("B"))):
        room.do(command, *uids_named)
        assert "B You're in" not in text_of(phone.get(room.public_url("me")))
        room.do(undo, latest(room))
        assert "B You're in" in text_of(phone.get(room.public_url("me")))


def test_undo_moves_no_table_that_is_in_play(pods):
    pods.do(seating.move_players, 1, uids("AE"), "swap")
    moved = latest(pods)
    pods.do(seating.mark_in_play, 1, [2])
    with pytest.raises(BlockedError, match="in play: 2"):
        pods.do(undo, moved)


def test_undoing_a_swiss_result_after_the_cut_warns_and_keeps_the_seeds(store, desk):
    room = store(play(event("mtg", "ABCD", n_rounds=1, top_cut=2), "AB 2-0", "CD 2-1"))
    room.enter(1, "0-2")
    corrected = latest(room)
    room.start_round()
    assert "seeds may no longer match" in text_of(desk.get(room.staff_url("confirm-undo", corrected)))
    assert room.do(undo, corrected).severity == "warning"
    assert room.event.seeds == uids("BC")


def test_only_the_owner_undoes_a_restore(duels):
    snapshot = duels.do(snapshots.take_snapshot_now)
    duels.finish_round()
    duels.do(snapshots.restore_snapshot, snapshot.pk)
    with pytest.raises(ForbiddenError):
        undo(duels.hire("scorekeeper"), duels.tournament, latest(duels))


def test_a_publication_that_is_undone_leaves_no_clock_running(store):
    room = store(event("mtg", "AB"))
    room.start_round()
    published = latest(room)
    room.do(set_clock, 1, running=True)
    room.do(undo, published)
    assert draft_round(room.tournament).clock_ends_at is None


def test_only_those_affected_are_told_of_a_move_or_a_correction(store):
    room = store(play(play(event("mtg", "ABCDEF"), "AB 2-0", "CD 2-0", "EF 2-0"), "AC", "BD", "EF"))
    phones = {name: room.phone(name) for name in "ABE"}
    room.do(seating.move_players, 2, uids("AD"), "swap")
    pages = {name: text_of(phone.get(room.public_url("me"))) for name, phone in phones.items()}
    assert ["Check your table" in pages[name] for name in "AE"] == [True, False]
    room.enter(3, "0-2", round_number=1, reason="Private")
    assert "Staff corrected round 1" in text_of(phones["E"].get(room.public_url("me")))
