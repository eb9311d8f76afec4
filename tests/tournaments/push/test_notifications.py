import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from tests.events import event, play, uid, with_groups
from tests.tournaments.open_play.night import Night
from tests.tournaments.teams.room import TeamRoom
from tournaments.announcements.commands import announce, take_down
from tournaments.groups.commands.seating import clear_groups, move_in_groups
from tournaments.history.commands.snapshots import restore_snapshot, take_snapshot_now
from tournaments.history.commands.undo import undo
from tournaments.models import PushSubscription, Seat, Tournament
from tournaments.open_play.commands.pods import dissolve_pod
from tournaments.repair.commands.merging import merge_players
from tournaments.results.commands.reports import submit_report
from tournaments.rounds.commands.rounds import publish_round
from tournaments.rounds.commands.seating import SWAP, move_players
from tournaments.rounds.commands.unpublishing import unpublish_round


def undo_last(room):
    room.do(undo, room.tournament.changes.latest("pk").pk)


def swap(room, names, number=1):
    room.do(move_players, number, [uid(name) for name in names], SWAP)


@pytest.fixture
def unpublished(store):
    """Round 1 is a draft: A against B at table 1, C against D at table 2, and E has the bye."""
    room = store(event("mtg", "ABCDE", n_rounds=3, top_cut=0))
    room.pair()
    for wanted, name in enumerate("ABCD"):
        seat = Seat.objects.get(pod__table=wanted // 2 + 1, number=wanted % 2 + 1)
        if seat.player.name != name:
            swap(room, name + seat.player.name)
    return room


def publish(room):
    room.do(publish_round, 1, as_it_stands=True)


def test_a_published_round_tells_each_phone_its_seat_or_its_bye(unpublished, turn_on, later):
    d, e = turn_on(unpublished, "D"), turn_on(unpublished, "E")
    publish(unpublished)
    later()
    (message,) = d.messages
    assert (message["title"], message["body"]) == ("Table 2 · Seat 2", "Round 1 · Against C\nTest")
    assert message["url"] == unpublished.public_url("me")
    assert e.titles == ["You have a bye"]


def test_each_phone_is_told_in_its_own_language(unpublished, turn_on, later):
    a, b = turn_on(unpublished, "A", language="es"), turn_on(unpublished, "B")
    publish(unpublished)
    later()
    assert (a.titles, b.titles) == (["Mesa 1 · Asiento 1"], ["Table 1 · Seat 2"])


def test_a_draft_round_is_never_told_even_to_a_phone_that_gets_other_news(unpublished, turn_on, later):
    a = turn_on(unpublished, "A")
    swap(unpublished, "AC")
    unpublished.do(announce, "Soon")
    later()
    assert a.titles == ["Announcement"]


def test_what_the_page_showed_on_subscribing_is_not_sent(duels, turn_on, later):
    duels.do(announce, "Pizza")
    a = turn_on(duels, "A")
    duels.do(announce, "Drinks")
    later()
    assert [message["body"] for message in a.messages] == ["Drinks\nTest"]


def test_a_move_and_its_undo_are_told_to_the_tables_that_they_change(store, turn_on, later):
    room = store(play(event("mtg", "ABCDEF"), "AB", "CD", "EF"))
    a, b, e = (turn_on(room, name) for name in "ABE")
    swap(room, "AC")
    later()
    undo_last(room)
    later()
    assert a.titles == ["Changed: Table 2 · Seat 1", "Changed: Table 1 · Seat 1"]
    assert [message["body"].split("\n")[0] for message in b.messages] == [
        "Round 1 · Against C",
        "Round 1 · Against A",
    ]
    assert len({message["tag"] for message in a.messages}) == 1
    assert e.titles == []


@pytest.mark.parametrize(
    ("to", "title"), [("sitting_out", "No table this round"), ("bye", "Changed: You have a bye")]
)
def test_a_player_who_loses_their_table_is_told(pods, turn_on, later, to, title):
    a = turn_on(pods, "A")
    pods.do(move_players, 1, [uid("A")], to)
    later()
    assert a.titles == [title]


def test_a_withdrawn_round_is_told_and_so_is_its_return(unpublished, turn_on, later):
    publish(unpublished)
    a = turn_on(unpublished, "A")
    unpublished.do(unpublish_round, 1)
    later()
    undo_last(unpublished)
    later()
    assert a.titles == ["Round 1 was withdrawn", "Table 1 · Seat 1"]


def test_a_round_that_came_and_went_before_it_was_sent_is_not_told(unpublished, turn_on, later):
    a = turn_on(unpublished, "A")
    publish(unpublished)
    unpublished.do(unpublish_round, 1)
    later()
    assert a.titles == []


def test_no_seat_or_bye_is_sent_once_the_round_is_over(unpublished, turn_on, later):
    a, e = turn_on(unpublished, "A"), turn_on(unpublished, "E")
    publish(unpublished)
    unpublished.finish_round()
    later()
    assert a.titles == e.titles == []
    assert not PushSubscription.objects.exclude(due_at=None).exists()


def test_a_change_that_is_rolled_back_sends_nothing(duels, turn_on, later):
    a = turn_on(duels, "A")
    with transaction.atomic():
        swap(duels, "AC")
        transaction.set_rollback(True)
    assert not PushSubscription.objects.exclude(due_at=None).exists()
    later()
    assert a.titles == []


def test_restoring_a_snapshot_tells_only_what_it_changed(store, turn_on, later):
    room = store(play(event("mtg", "ABCDEF"), "AB", "CD", "EF"))
    room.do(announce, "Pizza")
    snapshot = room.do(take_snapshot_now)
    swap(room, "AC")
    a, e = turn_on(room, "A"), turn_on(room, "E")
    room.do(restore_snapshot, snapshot.pk)
    later()
    assert (a.titles, e.titles) == (["Changed: Table 1 · Seat 1"], [])


@pytest.mark.parametrize(("policy", "titles"), [("two", ["A result to confirm"]), ("one", []), ("staff", [])])
def test_a_report_is_told_to_those_who_can_confirm_it(duels, turn_on, later, policy, titles):
    duels.set({"options.reporting": policy})
    a, b, c = (turn_on(duels, name) for name in "ABC")
    duels.report("A", "2-0")
    later()
    assert (a.titles, b.titles, c.titles) == ([], titles, [])


def test_an_offer_of_a_draw_is_told_once(pods, turn_on, later):
    d, table = turn_on(pods, "D"), pods.table(1)
    for name in "AB":
        submit_report(
            pods.player(name), pods.tournament, table.pod.uid, table.seating, (), name, stance="agree"
        )
        later()
    assert d.titles == ["A draw is offered"]


def test_an_announcement_that_is_undone_is_taken_back_without_repeating_the_one_before(duels, turn_on, later):
    a = turn_on(duels, "A")
    for text in ("Pizza", "Oops"):
        duels.do(announce, text)
        later()
    undo_last(duels)
    later()
    swap(duels, "AC")
    later()
    assert a.titles == ["Announcement", "Announcement", "Announcement withdrawn", "Changed: Table 2 · Seat 1"]


def test_an_announcement_is_not_sent_after_it_is_taken_down_or_has_ended(duels, turn_on, later):
    a = turn_on(duels, "A")
    duels.do(take_down, duels.do(announce, "Pizza").pk)
    later()
    duels.do(announce, "Drinks", 1)
    later(61)
    assert a.titles == []


def test_a_draft_seat_is_told_as_it_changes_and_goes(store, turn_on, later):
    room = store(with_groups(event("draft", "ABCDEFGHIJKL"), "ABCDEF", "GHIJKL"))
    a = turn_on(room, "A")
    room.do(move_in_groups, [uid("A"), uid("H")], SWAP)
    later()
    room.do(clear_groups)
    later()
    undo_last(room)
    later()
    assert a.titles == ["Changed: Pod 2 · Seat 2", "Your seat was withdrawn", "Pod 2 · Seat 2"]
    room.start_round()
    later()
    room.do(unpublish_round, 1)
    later()
    assert a.titles[3].startswith("Table ")
    assert a.titles[4:] == ["Round 1 was withdrawn"]


def test_an_open_play_pod_is_told_as_it_starts_and_if_it_is_dissolved(owner, monkeypatch, turn_on, later):
    night = Night.opened(owner, "ABCDEFGH", monkeypatch)
    a, e = turn_on(night, "A"), turn_on(night, "E")
    night.queue("ABCD")
    night.queue("EFGH")
    later()
    night.do(dissolve_pod, night.table(2).pod.uid, list(night.table(2).players))
    later()
    assert [title[:7] for title in a.titles] == ["Table 1"]
    assert (e.titles[0][:7], e.titles[1:]) == ("Table 2", ["No table just now"])


def test_in_trios_a_member_hears_of_their_own_match(owner, turn_on, later):
    room = TeamRoom.empty(owner, "mtg-trios")
    room.add("Owls", "Ann", "Bo", "Cy")
    room.add("Bats", "Di", "Ed", "Flo")
    room.set({"options.reporting": "two"})
    ann, bo = turn_on(room, "Ann"), turn_on(room, "Bo")
    room.start_round()
    later()
    match = room.table().at_seat(2)
    games = match.parse("2-0")
    submit_report(
        room.player("Bats"),
        room.tournament,
        match.pod.uid,
        match.seating,
        games,
        "k",
        member=room.member("Ed"),
    )
    later()
    assert (ann.titles, bo.titles) == (["Table 1 · Seat A"], ["Table 1 · Seat B", "A result to confirm"])
    assert bo.messages[0]["body"].startswith("Round 1 · Against Ed\n")


def test_a_merged_entrys_phone_follows_the_entry_that_is_kept(store, turn_on, later):
    room = store(play(event("mtg", "ABCDE"), "AB", "CD"))
    e = turn_on(room, "E")
    room.do(merge_players, uid("C"), uid("E"))
    later()
    assert e.titles == ["Table 2 · Seat 1"]


@pytest.mark.parametrize("letter", ["😀", "\x01", '"'])
def test_any_text_fits_the_payload_limit(unpublished, turn_on, later, letter):
    a = turn_on(unpublished, "A")
    Tournament.objects.update(name=letter * Tournament._meta.get_field("name").max_length)
    unpublished.tournament.players.update(display_name=letter * 300)
    publish(unpublished)
    later()
    assert len(a.requests[0].body) <= 4096
    assert letter * 50 in a.messages[0]["body"]


def test_an_event_with_no_subscription_pays_one_query(unpublished):
    with CaptureQueriesContext(connection) as queries:
        publish(unpublished)
    assert sum("pushsubscription" in query["sql"] for query in queries) == 1
