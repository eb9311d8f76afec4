"""Staff tell the room something, and it goes away again."""

import json
from datetime import timedelta
from zoneinfo import ZoneInfo

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from tests.events import uid
from tests.tournaments.phones import OpenPage
from tests.tournaments.room import text_of
from tournaments.announcements.commands import announce, take_down
from tournaments.announcements.queries import current_announcement
from tournaments.core.errors import ConflictError, MissingError
from tournaments.core.limits import InvalidValueError
from tournaments.events.commands import events
from tournaments.files.commands.hand_over import hand_over_file, open_hand_over
from tournaments.history.commands import snapshots
from tournaments.history.commands.undo import undo
from tournaments.models import Announcement, Change, Tournament
from tournaments.privacy.commands.anonymising import anonymise_player
from tournaments.registration.commands import players
from tournaments.registration.commands.joining import issue_link
from tournaments.standings.queries import computed


@pytest.fixture
def wait(monkeypatch):
    def let_pass(**span):
        later = timezone.now() + timedelta(**span)
        monkeypatch.setattr(timezone, "now", lambda: later)

    return let_pass


def showing(room):
    return str(current_announcement(room.tournament) or "")


def undo_the_last(room):
    room.do(undo, room.tournament.changes.latest("pk").pk)


def test_a_judge_sends_one_and_every_page_shows_it_as_text(duels, desk):
    judge = Client()
    judge.force_login(duels.hire("judge"))
    judge.post(duels.staff_url("announcements"), {"text": ' <b>Lunch</b>\n  "now" ', "minutes": 5})
    pages = [duels.phone("A").get(duels.public_url(name)) for name in ("me", "standings", "about", "deck")]
    pages += [Client().get(duels.public_url("pairings")), desk.get(duels.staff_url("projector"))]
    assert all('<b>Lunch</b> "now" Announced' in text_of(page) for page in pages)
    assert not any("<b>Lunch" in page.text for page in pages)


def test_the_public_cannot_send_one(duels):
    duels.phone("A").post(duels.public_url("announcements"), {"text": "Free packs", "minutes": 5})
    assert not Announcement.objects.exists()


@pytest.mark.parametrize(("text", "minutes"), [(" \n", 5), ("x" * 161, 5), ("\0", 5), ("Hi", 0), ("Hi", 121)])
def test_one_outside_the_limits_is_refused(duels, text, minutes):
    with pytest.raises(InvalidValueError):
        duels.do(announce, text, minutes)


def test_a_refused_form_keeps_what_was_typed(duels, desk):
    refused = desk.post(duels.staff_url("announcements"), {"text": "x" * 161, "minutes": 5})
    assert refused.status_code == 400
    assert "x" * 161 in refused.text


def test_it_ends_after_its_minutes_and_can_still_be_read(duels, wait):
    duels.do(announce, "Lunch", 5)
    wait(seconds=295)
    assert showing(duels) == "Lunch"
    wait(seconds=6)
    assert "Lunch" not in Client().get(duels.public_url("pairings")).text
    assert "Lunch" in text_of(Client().get(duels.public_url("announcements")))


def test_one_that_was_replaced_comes_back_only_by_an_undo(duels, wait):
    duels.do(announce, "Lunch at one", 60)
    duels.do(announce, "Lunch at two", 2)
    assert showing(duels) == "Lunch at two"
    wait(minutes=3)
    assert showing(duels) == ""
    undo_the_last(duels)
    assert showing(duels) == "Lunch at one"


def test_only_staff_can_read_one_that_was_taken_down(duels, desk):
    duels.do(announce, "Earlier")
    desk.post(duels.staff_url("take-down-announcement", duels.do(announce, "Mistake").pk))
    assert showing(duels) == ""
    assert "Mistake" not in Client().get(duels.public_url("announcements")).text
    assert "Mistake" in text_of(desk.get(duels.staff_url("announcements")))
    undo_the_last(duels)
    assert showing(duels) == "Mistake"


def test_another_events_announcement_cannot_be_taken_down(duels, pods):
    with pytest.raises(MissingError):
        duels.do(take_down, pods.do(announce, "Lunch").pk)


def test_a_second_tap_sends_nothing_and_a_later_repeat_is_a_reminder(duels, wait):
    first = duels.do(announce, "Lunch")
    assert duels.do(announce, "Lunch ") == first
    wait(seconds=31)
    assert duels.do(announce, "Lunch") != first


def test_a_finished_event_can_announce_and_an_archived_one_cannot(duels):
    duels.finish_round()
    duels.do(events.finish_event)
    duels.do(announce, "Collect your prizes")
    Tournament.objects.update(archived=True)
    with pytest.raises(ConflictError):
        duels.do(announce, "Hello")


def test_announcing_does_not_make_standings_or_a_draft_stale(duels):
    before = duels.tournament.play_revision
    duels.do(take_down, duels.do(announce, "Lunch").pk)
    assert duels.tournament.play_revision == before


def test_pages_look_for_one_only_while_one_may_be_showing(duels, wait):
    def looks():
        with CaptureQueriesContext(connection) as queries:
            Client().get(duels.public_url("pairings"))
        return sum('"tournaments_announcement"' in query["sql"] for query in queries)

    assert looks() == 0
    duels.do(announce, "Lunch", 5)
    assert looks() == 1
    wait(minutes=5)
    assert looks() == 0


@pytest.mark.parametrize("queue_open", [False, True])
def test_the_stream_carries_it_and_only_staff_fetch_their_page_again(duels, desk, queue_open):
    computed.standings(duels.tournament)  # Storing them is news too.
    pages = [
        OpenPage(duels.phone("A"), duels.public_url("me")),
        OpenPage(Client(), duels.public_url("pairings")),
        OpenPage(desk, duels.staff_url("projector")),
    ]
    Tournament.objects.update(queue_open=queue_open)
    sent = duels.do(announce, "Lunch")
    told = [page.poll() for page in pages]
    assert [(n["banner"]["text"], n["bannerOnly"]) for n in told] == [("Lunch", True)] * 2 + [
        ("Lunch", False)
    ]
    assert pages[0].poll() is None
    duels.do(take_down, sent.pk)
    assert [page.poll()["banner"] for page in pages] == [None] * 3
    undo_the_last(duels)
    assert pages[0].poll()["banner"]["text"] == "Lunch"


def test_a_page_that_missed_more_than_an_announcement_is_told_to_fetch(duels):
    page = OpenPage(duels.phone("A"), duels.public_url("me"))
    duels.enter(1, "2-0")
    duels.do(announce, "Lunch")
    assert page.poll()["bannerOnly"] is False
    duels.enter(1, "2-1")
    assert "banner" not in page.poll()


def test_the_time_is_the_events_in_the_readers_language(duels):
    duels.do(events.describe_event, time_zone="Asia/Tokyo")
    page = OpenPage(Client(headers={"Accept-Language": "es"}), duels.public_url("pairings"))
    there = duels.do(announce, "Lunch").sent_at.astimezone(ZoneInfo("Asia/Tokyo"))
    assert page.poll()["banner"]["time"] == f"{there:%H:%M}"


def test_restoring_a_snapshot_leaves_what_was_announced(duels):
    duels.do(announce, "Round 1 has begun")
    snapshot = duels.do(snapshots.take_snapshot_now)
    duels.do(announce, "Please wait while we fix this")
    duels.do(snapshots.restore_snapshot, snapshot.pk)
    assert showing(duels) == "Please wait while we fix this"


@pytest.mark.parametrize("hours_behind", [0, 3])
def test_it_carries_on_after_a_hand_over_for_the_time_that_it_had_left(duels, stranger, wait, hours_behind):
    duels.do(announce, "Lunch", 5)
    data = json.loads(duels.do(hand_over_file))
    wait(hours=-hours_behind)
    moved, _ = open_hand_over(stranger, data)
    moved.refresh_from_db()
    assert current_announcement(moved).text == "Lunch"
    wait(minutes=6)
    assert current_announcement(moved) is None


def test_anonymising_takes_the_name_out_of_it_and_off_open_pages(duels):
    duels.do(players.edit_player, uid("A"), name="Zebulon Quixote")
    duels.finish_round()
    duels.do(events.finish_event)
    duels.do(take_down, duels.do(announce, "zebulon quixote, your deck is here").pk)
    duels.do(announce, "Zebulon Quixote to the desk")
    page = OpenPage(Client(), duels.public_url("pairings"))
    duels.do(anonymise_player, uid("A"))
    stored = [*Announcement.objects.values(), *Change.objects.values("message", "rows")]
    assert "quixote" not in repr(stored).lower()
    assert page.poll()["banner"]["text"] == f"{duels.tournament.players.get(uid=uid('A'))} to the desk"


def test_the_api_sends_lists_and_takes_down(duels, api, wait):
    staff = duels.api_url("announcements/")
    about = reverse("api:public:about", args=[duels.tournament.slug])
    mistake = api.post(staff, {"text": "Mistake"}, format="json").json()
    api.delete(f"{staff}{mistake['id']}/")
    sent = api.post(staff, {"text": "Lunch", "minutes": 3}, format="json").json()
    assert [each["taken_down"] for each in api.get(staff).json()["results"]] == [False, True]
    assert Client().get(f"{about}announcements/").json()["results"] == [sent]
    shown = Client().get(about)
    assert shown.json()["current_announcement"] == sent
    key = duels.do(issue_link, uid("A"))
    own = Client().get(f"{about}me/", headers={"Authorization": f"Player {key}"})
    assert own.json()["current_announcement"] == sent
    wait(minutes=3)
    later = Client().get(about, headers={"If-None-Match": shown["ETag"]})
    assert later.json()["current_announcement"] is None
