"""Snapshots, hand-over files and deleted events."""

import json
import random
from dataclasses import replace
from datetime import timedelta

import pytest
from django.apps import apps
from django.test import Client
from django.utils import timezone

from rulebook.messages import RuleError
from tests.events import event, uid
from tests.tournaments.room import Room, api_for, signed_in, text_of
from tournaments import tasks
from tournaments.accounts.security.throttling import Caller
from tournaments.core import dumps
from tournaments.core.credentials import reentry_code
from tournaments.core.errors import ConflictError
from tournaments.core.lookups import current_round
from tournaments.events.commands import deleting
from tournaments.files.commands import hand_over
from tournaments.files.commands.importing import import_file
from tournaments.history.commands import snapshots
from tournaments.history.commands.undo import undo
from tournaments.models import Player, Tournament
from tournaments.registration.commands import joining, players
from tournaments.rounds.commands import rounds, unpublishing
from tournaments.rounds.commands.clock import set_clock


def state(room):
    return replace(room.event, updated_at=None)


def occasions(room):
    return [str(snapshot) for snapshot in room.tournament.snapshots.order_by("pk")]


def erase_everything():
    """What is left is another server, with the same organizer."""
    Tournament.with_deleted.update(deleted_at=timezone.now() - timedelta(days=31))
    tasks.purge_deleted_events()
    assert not Player.objects.exists()


@pytest.fixture
def mid_round(duels):
    """Round 2, with the clock running, a result at table 1 and a report awaiting confirmation at table 2."""
    duels.finish_round()
    duels.set({"options.reporting": "two"})
    duels.start_round()
    duels.do(set_clock, 2, running=True)
    duels.enter(1, "2-1")
    duels.report("B", "2-0", table=2)
    return duels


def test_every_model_is_in_a_dump_or_is_known_to_stay_behind():
    stays = {"account", "account_groups", "account_user_permissions", "apitoken", "invitation", "attempt"}
    stays |= {"answer", "computation", "snapshot", "staffmember"}
    stays |= {"pushsender", "pushsubscription"}
    stays |= {"webhook", "delivery", "sentform", "job", "jobdata"}
    stays |= {
        "store",
        "logo",
        "storemember",
        "storechange",
        "series",
        "savedpreset",
        "person",
        "personcredential",
        "unconfirmedphone",
    }
    stays |= {"season", "achievement", "seasonadjustment", "seasonmetagame"}
    stays |= {"cardcatalog", "catalogcard", "jobfilepart"}
    stays |= {"recount", "finalresults", "placement", "seasonrow", "personrecord", "rating"}
    every = {model._meta.model_name for model in apps.get_app_config("tournaments").get_models(True)}
    assert every == {*dumps.PLAY, *dumps.LASTING, *stays}


def test_a_snapshot_is_taken_before_publishing_and_before_destroying(store):
    room = store(event("mtg", "ABCDE"))
    room.do(players.remove_player, uid("E"))
    room.start_round()
    room.do(unpublishing.take_back_round, 1)
    assert occasions(room) == ["Before removing E", "Before publishing round 1", "Before taking back round 1"]


def test_restoring_brings_back_reports_and_the_clock_and_keeps_phones_and_history(mid_round):
    room, phone = mid_round, mid_round.phone("B")
    before, clock = state(room), current_round(room.tournament).clock_ends_at
    snapshot = room.do(snapshots.take_snapshot_now)
    room.do(players.add_players, ["Late"])
    room.do(unpublishing.take_back_round, 2)
    room.enter(1, "0-2")
    room.set({"n_rounds": 9})
    ruined, entries = state(room), room.tournament.changes.count()

    room.do(snapshots.restore_snapshot, snapshot.pk)
    assert state(room) == before
    assert current_round(room.tournament).clock_ends_at == clock
    assert "B says" in text_of(phone.get(room.public_url("me")))
    assert room.tournament.changes.count() == entries + 1

    room.do(undo, room.tournament.changes.latest("pk").pk)
    assert state(room) == ruined


def test_the_snapshot_before_a_round_holds_its_draft_ready_to_publish(mid_round):
    pairings = [pod.players for pod in mid_round.event.rounds[1].pods]
    mid_round.do(snapshots.restore_snapshot, mid_round.tournament.snapshots.get().pk)
    assert len(mid_round.event.rounds) == 1
    mid_round.do(rounds.publish_round, 2)
    assert [pod.players for pod in mid_round.event.rounds[1].pods] == pairings


def test_an_event_moves_in_mid_round_and_players_get_back_in_with_their_codes(mid_round, owner):
    token = mid_round.do(joining.issue_link, uid("D"))
    before, history = state(mid_round), list(map(str, mid_round.tournament.changes.order_by("pk")))
    file = mid_round.do(hand_over.hand_over_file)
    assert token.encode() not in file
    assert reentry_code(token).encode() not in file
    erase_everything()

    tournament, warnings = import_file(owner, file, "")
    moved = Room(owner, tournament)
    assert (state(moved), warnings) == (before, [])
    assert list(map(str, tournament.changes.order_by("pk")))[:-1] == history
    assert current_round(tournament).clock_ends_at
    assert "Confirm this result" in text_of(
        Client().post("/code/", {"code": reentry_code(token)}, follow=True)
    )
    moved.report("D", "2-0", table=2)
    assert "comes out the same" in text_of(Client().get(moved.public_url("verify", 2)))
    assert moved.pair().number == 3


def test_a_downloaded_snapshot_opens_on_another_server_with_todays_codes(mid_round, owner, desk):
    mid_round.phone(mid_round.do(players.add_players, ["Late"])[0].name)
    token = mid_round.do(joining.issue_link, uid("A"))
    file = desk.get(mid_round.staff_url("snapshot-file", mid_round.tournament.snapshots.get().pk)).getvalue()
    erase_everything()
    moved = Room(owner, import_file(owner, file, "")[0])
    assert (len(moved.event.rounds), len(moved.event.players)) == (1, 4)
    assert joining.reenter(Caller("", ""), reentry_code(token))[0].pk == moved.pk


def test_a_frozen_copy_takes_no_change_and_says_where_to_turn(mid_round):
    phone = mid_round.phone("D")
    mid_round.do(hand_over.set_frozen, True)
    with pytest.raises(ConflictError, match="moved"):
        mid_round.report("D", "2-0", table=2)
    assert "This event has moved" in text_of(phone.get(mid_round.public_url("me")))
    mid_round.do(hand_over.set_frozen, False)
    mid_round.report("D", "2-0", table=2)


def test_an_event_that_comes_home_replaces_its_frozen_copy_under_the_old_links(mid_round, owner):
    phone, address = mid_round.phone("D"), mid_round.public_url("me")
    mid_round.do(hand_over.set_frozen, True)
    home, _ = import_file(owner, mid_round.do(hand_over.hand_over_file), "")
    assert list(Tournament.objects.all()) == [home]
    assert "Confirm this result" in text_of(phone.get(address))


def test_a_hand_over_file_never_overwrites_or_borrows_from_anothers_event(mid_round, stranger):
    token = mid_round.do(joining.issue_link, uid("A"))
    mid_round.do(hand_over.set_frozen, True)
    copy, warnings = import_file(stranger, mid_round.do(hand_over.hand_over_file), "")
    assert "this is a copy" in str(warnings[0])
    assert {copy.uid, copy.slug}.isdisjoint({mid_round.tournament.uid, mid_round.tournament.slug})
    assert joining.player_with_token(copy, token) is None
    assert joining.player_with_token(mid_round.tournament, token).uid == uid("A")


def test_only_the_owner_gets_the_file(mid_round):
    scorekeeper = mid_round.hire("scorekeeper")
    assert signed_in(scorekeeper).get(mid_round.staff_url("hand-over")).status_code == 403
    assert api_for(scorekeeper).get(mid_round.api_url("export/hand-over/")).status_code == 403


@pytest.mark.parametrize("person_uid", [b"", b"a/b c"])
def test_a_file_whose_person_could_have_no_page_is_refused(mid_round, owner, person_uid):
    file = mid_round.do(hand_over.hand_over_file)
    with pytest.raises(RuleError, match="damaged"):
        import_file(owner, file.replace(mid_round.player("A").person_uid.encode(), person_uid), "")


def test_a_damaged_file_is_refused_and_stores_nothing_or_else_opens(mid_round, owner, desk):
    file = mid_round.do(hand_over.hand_over_file)
    erase_everything()
    chance, refused = random.Random(1), 0
    for _ in range(60):
        data = json.loads(file)
        rows = chance.choice([table["rows"] for table in list(data.values())[1:] if table["rows"]])
        row = chance.choice(rows)
        row[chance.randrange(len(row))] = chance.choice([None, -1, 10**30, "x" * 400, [], {"a": 1}, 999])
        try:
            opened, _ = import_file(owner, json.dumps(data).encode(), "")
        except RuleError:
            refused += 1
            assert not Tournament.objects.exists()
        else:
            for route in ("console", "history"):
                assert desk.get(Room(owner, opened).staff_url(route)).status_code == 200
            erase_everything()
    assert refused > 20


def test_a_deleted_event_is_gone_for_everyone_and_comes_back_whole_for_30_days(mid_round, desk, stranger):
    token = mid_round.do(joining.issue_link, uid("A"))
    before, tournament = state(mid_round), mid_round.tournament
    addresses = [
        mid_round.staff_url("console"),
        mid_round.public_url("pairings"),
        f"/j/{tournament.join_code}/",
    ]
    mid_round.do(deleting.delete_event)
    assert [desk.get(address).status_code for address in addresses] == [404] * 3
    with pytest.raises(RuleError):
        joining.reenter(Caller("", ""), reentry_code(token))
    tasks.purge_deleted_events()
    assert signed_in(stranger).post(f"/events/deleted/{tournament.pk}/").status_code == 404
    assert "Bring back" in text_of(desk.get("/"))
    desk.post(f"/events/deleted/{tournament.pk}/")
    assert state(mid_round) == before


def test_a_phone_keeps_a_report_that_meets_a_frozen_event(mid_round):
    phone, table = mid_round.phone("D"), mid_round.table(2)
    mid_round.do(hand_over.set_frozen, True)
    form = {"key": "k", "pod": table.pod.uid, "seating": table.seating, "result": "2-0"}
    answer = phone.post(mid_round.public_url("report"), form, headers={"Accept": "application/json"})
    assert answer.json().keys() == {"later"}


def test_a_file_older_than_the_copy_it_replaces_says_so(mid_round, owner):
    file = mid_round.do(hand_over.hand_over_file)
    mid_round.enter(2, "2-0")
    mid_round.do(hand_over.set_frozen, True)
    assert "older than the copy" in str(import_file(owner, file, "")[1][0])


@pytest.mark.parametrize("edited", [False, True])
def test_publishing_uses_the_snapshot_made_with_the_draft_only_while_it_is_true(
    store, edited, django_capture_on_commit_callbacks, monkeypatch
):
    room = store(event("mtg", "ABCD"))
    with django_capture_on_commit_callbacks(execute=True):
        room.pair()
    if edited:
        room.do(players.edit_player, uid("A"), commander="Atraxa")
    expected = json.loads(dumps.encoded(dumps.dump(room.tournament, dumps.PLAY)))
    if not edited:
        monkeypatch.setattr(dumps, "encoded_in_parts", None)
    room.do(rounds.publish_round, 1)
    assert snapshots.dump_in(room.tournament.snapshots.last()) == expected
    assert not room.tournament.computations.filter(kind="dump")


@pytest.mark.parametrize("rows_at_once", [1, 3, 1000])
def test_a_dump_written_in_parts_equals_the_whole(mid_round, rows_at_once, monkeypatch):
    monkeypatch.setattr(dumps, "_ROWS_AT_ONCE", rows_at_once)
    parts = dumps.encoded_in_parts(mid_round.tournament, dumps.PLAY)
    assert b"".join(parts) == dumps.encoded(dumps.dump(mid_round.tournament, dumps.PLAY))
