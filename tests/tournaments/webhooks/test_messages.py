"""Which changes are told, and as what messages."""

import pytest

import pairing
from rulebook.presets import PRESETS
from tests.events import DISTINCT_PRESETS, event, play, uid
from tests.tournaments.webhooks.heard import told
from tournaments.events.commands import events
from tournaments.history.commands import snapshots, undo
from tournaments.models import Delivery, Webhook
from tournaments.open_play.commands.evening import close_queue
from tournaments.open_play.commands.pods import start_pod
from tournaments.results.commands import results
from tournaments.rounds.commands import rounds, seating, unpublishing
from tournaments.webhooks import sending


def test_a_draft_is_not_told_but_its_publication_changes_and_withdrawal_are(duels, hook, receiver, later):
    duels.finish_round()
    hook(duels, standings=False)
    duels.pair()
    duels.do(seating.move_players, 2, list(duels.table(1, 2).players), "bye")
    later(60)
    assert told(receiver) == []
    duels.do(rounds.publish_round, 2)
    later()
    assert told(receiver) == [("pairings", "published", [2])]
    moved = duels.table(2).seats[0].player
    duels.do(seating.move_players, 2, [moved.uid], "bye")
    later()
    (body,) = receiver.bodies()
    assert (body["status"], body["changed_tables"]) == ("changed", [2])
    assert {"uid": moved.uid, "name": moved.name, "reason": "bye"} in body["unseated"]
    receiver.received.clear()
    duels.do(unpublishing.take_back_round, 2)
    later()
    assert told(receiver) == [("pairings", "withdrawn", [])]


def test_pairings_that_are_a_draft_again_by_their_turn_are_withheld(duels, hook, receiver, later):
    duels.finish_round()
    hook(duels, standings=False)
    duels.start_round()
    duels.do(unpublishing.unpublish_round, 2)
    later()
    assert told(receiver) == [("pairings", "withdrawn", [])]


def test_corrections_undos_and_restores_tell_only_the_tables_they_change(duels, hook, receiver, later):
    duels.enter(1, "2-1")
    snapshot = duels.do(snapshots.take_snapshot_now)
    hook(duels, standings=False)
    duels.enter(1, "2-0")
    duels.do(undo.undo, duels.tournament.changes.last().pk)
    duels.enter(2, "2-0")
    duels.do(snapshots.restore_snapshot, snapshot.pk)
    duels.do(results.clear_result, 1, 1)
    later()
    assert [[(t["table"], t["summary"]) for t in body["tables"]] for body in receiver.bodies()] == [
        [(1, "A won 2-0")],
        [(1, "A won 2-1")],
        [(2, "C won 2-0")],
        [(2, "")],
        [(1, "")],
    ]


def test_a_double_loss_is_told_as_a_result_and_so_is_its_correction(store, hook, receiver, later):
    room = store(play(event("one-piece", "ABCD"), "AB", "CD"))
    hook(room, standings=False)
    room.report("A", "dl")
    room.enter(1, "2")
    later()
    tables = [table for body in receiver.bodies() for table in body["tables"]]
    assert [(t["summary"], [player["outcome"] for player in t["players"]]) for t in tables] == [
        ("Double loss", ["loss", "loss"]),
        ("B won", ["loss", "win"]),
    ]


def test_a_game_loss_at_a_table_moves_nobody_and_a_phones_result_is_told_once(pods, hook, receiver, later):
    hook(pods, standings=False)
    pods.do(results.give_game_loss, 1, uid("A"))
    for name in "EF":
        pods.report(name, "1", table=2)
    pods.enter(2, "1")
    later()
    assert told(receiver) == [("results", None, [2])]


def test_a_burst_of_results_gives_one_standings_message(duels, hook, receiver, later):
    hook(duels, results=False)
    duels.enter(1, "2-1")
    later(1)
    duels.enter(2, "0-2")
    later(1)
    assert receiver.received == []
    later(10)
    (body,) = receiver.bodies()
    assert [(row["name"], row["points"]) for row in body["standings"][:2]] == [("D", 3), ("A", 3)]
    assert (body["round_complete"], body["final"]) == (True, False)
    duels.do(events.describe_event, announcement="Lunch")
    later(60)
    assert len(receiver.received) == 1


def test_a_result_entered_while_standings_are_written_is_not_missed(
    duels, hook, receiver, later, monkeypatch
):
    def interrupted(*args):
        monkeypatch.setattr(sending, "summary", summary)
        written = summary(*args)
        duels.enter(2, "2-0")
        return written

    summary = sending.summary
    monkeypatch.setattr(sending, "summary", interrupted)
    hook(duels, results=False)
    duels.enter(1, "2-1")
    later(11)
    later(11)
    assert [body["round_complete"] for body in receiver.bodies()] == [False, True]


def test_discord_gets_queued_results_as_one_and_standings_once_a_round(duels, hook, receiver, later):
    def headings():
        return [body["content"].splitlines()[0].split(" · ")[1].strip("*") for body in receiver.bodies()]

    hook(duels, "discord")
    duels.finish_round()
    later(11)
    duels.start_round()
    duels.enter(1, "2-0")
    later(11)
    assert headings() == [
        "Round 1\\: results",
        "Round 1\\: standings",
        "Round 2\\: pairings",
        "Round 2\\: results",
    ]
    first = receiver.received[0]
    assert first.json["content"].splitlines()[1:] == [
        r"**Table 1** A won 2\-0 — A · B",
        r"**Table 2** C won 2\-0 — C · D",
    ]
    assert (first.json["allowed_mentions"], first.path) == ({"parse": []}, "/hook/sesame?wait=true")
    duels.enter(2, "2-0")
    duels.do(events.finish_event)
    later(11)
    assert headings()[-1] == "Final standings"


@pytest.mark.parametrize("preset", DISTINCT_PRESETS)
def test_every_game_is_told_in_every_format_from_pairings_to_standings(preset, store, hook, receiver, later):
    room = store(pairing.simulate_event(PRESETS[preset].config, 8, seed=1, rounds=1))
    for kind in Webhook.Format:
        hook(room, kind, api_key="k")
    if room.tournament.queue_open:
        room.do(start_pod, [player.uid for player in room.event.players[:4]])
        room.do(close_queue)
    else:
        room.start_round()
    room.finish_round()
    later(11)
    assert set(Delivery.objects.values_list("topic", "state")) == {
        (topic, "delivered") for topic in ("pairings", "results", "standings", "update")
    }
    (pairings,) = receiver.bodies("pairings")
    sides = [player["side"] for player in pairings["tables"][0]["players"]]
    assert tuple(filter(None, sides)) == room.table().round.sides
