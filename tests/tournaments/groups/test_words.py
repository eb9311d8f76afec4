"""What the pages say around a booster draft, where the usual words would mislead."""

from tests.events import event, uid
from tests.tournaments.room import text_of
from tests.tournaments.teams.room import TeamRoom
from tournaments.core.text import translated
from tournaments.groups.commands.seating import seat_groups
from tournaments.models import Player
from tournaments.registration.commands.players import set_status
from tournaments.repair.queries.merges import plan_merge

ONCE_BUILT = "Publish once the decks are built"


def console(desk, room):
    return text_of(desk.get(room.staff_url("console")))


def test_an_unpublished_round_is_not_called_a_draft_beside_a_booster_draft(draft, store, desk):
    draft.pair()
    assert "Round 1 is not published yet" in console(desk, draft)
    assert "Discard the draft pairings" in console(desk, draft)
    swiss = store(event("mtg", "ABCD"))
    swiss.pair()
    assert "Round 1 is a draft" in console(desk, swiss)


def test_staff_are_told_to_wait_for_the_decks_only_before_a_pod_first_plays(draft, desk):
    assert ONCE_BUILT in console(desk, draft)
    draft.pair()
    assert ONCE_BUILT in console(desk, draft)
    draft.start_round()
    draft.finish_round()
    assert "Round 2 is ready to pair You see the pairings before anyone else" in console(desk, draft)


def test_a_seated_player_cannot_send_a_judge_to_the_table_that_they_left(two_drafts):
    phone, me = two_drafts.phone("A"), two_drafts.public_url("me")
    two_drafts.do(seat_groups)
    page = text_of(phone.get(me))
    assert "For a judge, keep a hand up" in page
    assert "Call a judge" not in page
    two_drafts.start_round()
    assert "Call a judge" in text_of(phone.get(me))


def test_the_preview_of_a_merge_names_the_seat_that_goes(draft):
    def effects():
        return list(map(translated, plan_merge(draft.player("A"), draft.player("G")).effects))

    assert effects() == ["From round 1 they sit in Pod 1. The seat of G in Pod 2 is given up."]
    draft.do(set_status, uid("A"), Player.Status.DROPPED)
    assert effects()[0] == "From round 1 they sit in Pod 2. The seat of A in Pod 1 is given up."


def test_the_console_foretells_the_pods_that_teams_get(owner, desk):
    room = TeamRoom.empty(owner, "two-headed-giant")
    room.set({"phases.1.format": "draft"})
    for name in "ABCDEFG":
        room.add(name, f"{name}1", f"{name}2")
    assert "would be split: 4, 3." in console(desk, room)
    room.do(seat_groups)
    assert "Pod 1 4 teams" in console(desk, room)
