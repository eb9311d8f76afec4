"""Anonymising a player and erasing an event. Each search first proves that there is something to find."""

import json
from dataclasses import replace

import pytest
from django.test import Client

from rulebook.messages import Message
from tests.cases import CASES, needs_cases
from tests.events import event, play, uid
from tests.tournaments.room import Room, api_for, signed_in, text_of
from tests.tournaments.traces import places_holding
from tournaments.accounts.commands import staffing
from tournaments.core.credentials import new_token
from tournaments.core.editing import locked
from tournaments.core.errors import ForbiddenError
from tournaments.events.commands import deleting
from tournaments.files.commands import hand_over
from tournaments.files.commands.importing import import_file
from tournaments.history.commands import snapshots
from tournaments.history.commands.undo import undo
from tournaments.judging.commands import penalties
from tournaments.models import Account, GameRecord, Tournament
from tournaments.privacy.commands.anonymising import anonymise_player
from tournaments.registration.commands import joining, players
from tournaments.repair.commands.merging import merge_players
from tournaments.standings.queries import computed
from tournaments.webhooks import commands as webhooks

THEIRS = (
    *("Zebulon", "Quixote", "Zebbulon", "Zeb Q"),  # The name, as it was mistyped, and as a second entry.
    *("redhat", "Xenagod", "Xyzzy", "teamplugh", "Frobozz", "Gnusto", "Yomin", "Rezrov", "Nitfol", "Blorb"),
)


def last_entry(room):
    return room.tournament.changes.latest("pk")


@pytest.fixture
def room(transactional_db, store, receiver):
    """Zebulon has left every kind of trace in two rounds."""
    played = event("mtg", "ABCD", n_rounds=3, auto_export=True)
    first = replace(played.players[0], name="Zebbulon Quixote", extra={"discord": "Rezrov"})
    room = store(replace(played, players=(first, *played.players[1:])))
    deck = {"commander": "Xenagod", "decklist": "4 Xyzzy"}
    room.do(players.edit_player, uid("A"), name="Zebulon Quixote", label="redhat", tags=["teamplugh"], **deck)
    room.tournament.players.filter(uid=uid("A")).update(
        details={"identity": "Nitfol"}, adjustment_reason="Blorb"
    )
    for kind in ("json", "edh_matchmaker"):
        room.do(webhooks.add_webhook, url=receiver.url, format=kind, api_key="key" * (kind != "json"))
    room.set({"options.keep_apart": "swiss"})
    twin = joining.join(room.tournament, new_token(), "Zeb Q")
    room.do(merge_players, uid("A"), twin.uid)
    for _ in range(2):
        room.start_round()
        seat = room.player("Zebulon Quixote").seats.latest("pk")
        room.report("Zebulon Quixote", "2-1", seat.pod.table)
        with locked(room.tournament) as edit:
            edit.add([GameRecord(pod=seat.pod, text="Yomin plays", players={"Yomin": uid("A")})])
            edit.record("attach_record", Message("Attached a record."))
        room.finish_round()
    room.do(penalties.give_penalty, uid("A"), "warning", "Slow play", "Frobozz")
    room.do(penalties.take_back, [room.player("Zebulon Quixote").penalties.get().pk])
    room.do(penalties.give_penalty, uid("A"), "warning", "Slow play", "Gnusto")
    room.do(penalties.give_penalty, uid("B"), "warning", "Rudeness", "Shouted at ZEBULON QUIXOTE.")
    room.do(snapshots.take_snapshot_now)
    return room


def results(room):
    return room.order, [room.points(name) for name in "ABCD"], room.event.rounds


def test_an_anonymised_player_leaves_no_trace_and_their_results_stand(room, desk):
    before = results(room)
    phone = room.phone("Zebulon Quixote")
    assert all(map(places_holding, THEIRS))
    assert places_holding(*THEIRS).keys() >= {
        *(
            "player",
            "penalty",
            "round",
            "gamerecord",
            "change",
            "snapshot",
            "delivery",
            "round-1.txt",
            "pods.txt",
        )
    }
    page = desk.post(room.staff_url("anonymise", uid("A")), follow=True)
    assert "They are now Anonymous" in text_of(page)
    assert places_holding(*THEIRS) == {}
    assert results(room)[:2] == before[:2]
    assert [pod.games for r in room.event.rounds for pod in r.pods] == [
        pod.games for r in before[2] for pod in r.pods
    ]
    assert "pods.txt" in places_holding("Anonymous")
    assert room.player("B").penalties.get().note.startswith("Shouted at Anonymous")
    assert "Get back in" in text_of(phone.get(room.public_url("me")))


def test_no_undo_or_snapshot_brings_them_back_and_rounds_still_verify(room, client):
    verified = text_of(client.get(room.public_url("verify", 1)))
    penalty = last_entry(room)
    room.do(anonymise_player, uid("A"))
    assert not last_entry(room).rows
    assert text_of(client.get(room.public_url("verify", 1))) == verified.replace(
        "Zebulon Quixote (redhat)", str(room.tournament.players.get(uid=uid("A")))
    )
    room.do(undo, penalty.pk)
    for snapshot in list(room.tournament.snapshots.order_by("-pk")):
        room.do(snapshots.restore_snapshot, snapshot.pk)
    assert places_holding(*THEIRS) == {}


def test_earlier_names_are_found_in_an_event_that_was_handed_over(room, owner):
    data = room.do(hand_over.hand_over_file)
    api_for(owner).post(room.api_url("erase/"), {"name": room.tournament.name})
    moved = Room(owner, import_file(owner, data, "moved")[0])
    moved.do(anonymise_player, uid("A"))
    assert places_holding("Zebulon", "Zeb Q", "redhat") == {}


def test_a_namesake_keeps_their_name_deck_and_history(duels):
    first, second = duels.do(players.add_players, ["Ann", "Ann"])
    duels.do(players.edit_player, second.uid, decklist="1 Ann")
    duels.do(players.add_players, ["Ann Lee", "Anna"])
    alias = duels.do(anonymise_player, first.uid).name
    assert (str(duels.player("Ann")), duels.player("Ann").decklist) == ("Ann", "1 Ann")
    assert {f"Added {alias}, {second}.", "Added Ann Lee, Anna."} <= set(
        map(str, duels.tournament.changes.all())
    )


@pytest.mark.parametrize("name", ["win", "1", "owner", "name", "mtg", "a.*("])
def test_a_name_that_is_also_a_keyword_spoils_nothing(store, desk, name):
    played = play(event("mtg", "ABCD"), "AB 2-0", "CD")
    room = store(replace(played, players=(replace(played.players[0], name=name), *played.players[1:])))
    room.enter(2, "2-1")
    entry, before = last_entry(room), results(room)
    room.do(anonymise_player, uid("A"))
    assert results(room) == before
    assert last_entry(room).actor == room.tournament.changes.get(pk=entry.pk).actor == "owner"
    assert desk.get(room.staff_url("history")).status_code == 200
    room.do(undo, entry.pk)


def test_only_the_owner_anonymises_and_a_frozen_copy_can_be_cleaned(duels, api):
    with pytest.raises(ForbiddenError):
        anonymise_player(duels.hire("scorekeeper"), duels.tournament, uid("A"))
    duels.do(hand_over.set_frozen, True)
    answer = api.post(duels.api_url(f"players/{uid('A')}/anonymise/"))
    assert answer.json() == {"uid": uid("A"), "name": f"Anonymous {uid('A')[:4]}"}


def test_an_erased_event_leaves_nothing_and_spares_the_others(room, pods, desk):
    link = room.do(staffing.invite, "Judith Blorple", "judge")[1]
    Client().post(link)
    traces = (*THEIRS, "Blorple", room.tournament.uid, room.tournament.slug)
    assert {"account", "tournament", "snapshot", "pods.txt"} <= places_holding(*traces).keys()
    address = f"/events/erase/{room.pk}/"
    assert "Nothing was erased" in text_of(desk.post(address, {"name": "Other"}, follow=True))
    assert "is erased" in text_of(desk.post(address, {"name": room.tournament.name.upper()}, follow=True))
    assert places_holding(*traces) == {}
    assert len(pods.event.players) == 8


def test_only_the_owner_erases_and_a_deleted_event_can_be_erased(duels, stranger, desk, api):
    named, scorekeeper = {"name": duels.tournament.name}, duels.hire("scorekeeper")
    for account in (stranger, scorekeeper):
        assert signed_in(account).post(f"/events/erase/{duels.pk}/", named).status_code == 404
        assert api_for(account).post(duels.api_url("erase/"), named).status_code == 404
    duels.do(deleting.delete_event)
    assert f"/events/erase/{duels.pk}/" in desk.get("/").content.decode()
    assert api.post(duels.api_url("erase/"), named).status_code == 204
    assert not Tournament.with_deleted.exists()
    assert Account.objects.filter(pk=scorekeeper.pk).exists()


@needs_cases
@pytest.mark.parametrize("case", ["netrunner/cobra-015p-top4.json", "cjson/default-7p-byes.cjson"])
def test_a_name_also_leaves_what_was_kept_of_another_programs_file(owner, case):
    def imported(data):
        return Room(owner, import_file(owner, data, "Imported")[0])

    data = (CASES / case).read_bytes()
    winner = max(imported(data).tournament.players.all(), key=lambda player: (player.seed == 1, -player.pk))
    room = imported(data.replace(json.dumps(winner.name).encode(), b'"Zebulon"'))
    before = computed.standings(room.tournament).value.rows
    room.do(anonymise_player, room.player("Zebulon").uid)
    assert places_holding("Zebulon", files=False) == {}
    assert computed.standings(room.tournament).value.rows == before
