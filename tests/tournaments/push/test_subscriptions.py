import json

import pytest
from django.contrib.staticfiles import finders
from django.test import Client
from PIL import Image
from rest_framework.test import APIClient

from tests.events import uid
from tests.push_service import Subscriber, decoded, encoded
from tests.tournaments.room import text_of
from tournaments.announcements.commands import announce
from tournaments.core import dumps
from tournaments.core.credentials import digest
from tournaments.events.commands.deleting import delete_event
from tournaments.models import PushSubscription
from tournaments.privacy.commands.anonymising import anonymise_player
from tournaments.privacy.commands.erasing import erase_event
from tournaments.push import vapid
from tournaments.push.commands import MAX_BROWSERS
from tournaments.registration.commands.joining import issue_link


@pytest.fixture
def call(duels):
    """Calls `me/push/` as player A."""
    client = APIClient(headers={"Authorization": f"Player {duels.do(issue_link, uid('A'))}"})
    return lambda method, *body: getattr(client, method)(
        f"/api/v1/public/{duels.tournament.slug}/me/push/", *body
    )


def test_the_api_gives_one_key_and_turns_notifications_on_and_off(duels, call, receiver, later):
    key, browser = call("get").json()["public_key"], Subscriber(receiver)
    assert len(decoded(key)) == 65
    for _ in range(2):
        assert call("put", browser.json).json() == {"public_key": key, "subscriptions": 1}
    duels.do(announce, "Pizza")
    later()
    assert call("delete").status_code == 204
    duels.do(announce, "Drinks")
    later()
    assert browser.titles == ["Announcement"]


@pytest.mark.parametrize(
    "endpoint",
    [
        "https://127.0.0.1/push",
        "https://localhost/push",
        "https://10.0.0.8/push",
        "http://push.example/a",
        "ftp://push.example/a",
        "https://name:word@push.example/a",
        "https://push.example:port/a",
        "https://push.example/\n",
        "https://push.example/" + "a" * 2000,
        "push.example",
        "",
    ],
)
def test_an_address_that_fails_the_guard_is_refused(duels, receiver, settings, endpoint):
    settings.PODIUM_PRIVATE_WEBHOOKS = False
    answer = duels.phone("A").post(
        duels.public_url("push"), Subscriber(receiver).fields | {"endpoint": endpoint}
    )
    assert (answer.status_code, "address" in answer.json()["refusal"]) == (400, True)
    assert not PushSubscription.objects.exists()


def test_a_service_is_known_by_its_origin(call, receiver):
    call("put", Subscriber(receiver).json | {"endpoint": "https://Push.Example:443/a?b"})
    assert PushSubscription.objects.get().service == "https://push.example"


@pytest.mark.parametrize(
    "keys",
    [
        {"p256dh": encoded(b"\4" + b"\1" * 64)},
        {"p256dh": "ñ"},
        {"p256dh": ""},
        {"auth": encoded(b"short")},
        {"auth": "!" * 22},
    ],
)
def test_bad_keys_are_refused(duels, receiver, keys):
    answer = duels.phone("A").post(duels.public_url("push"), Subscriber(receiver).fields | keys)
    assert (answer.status_code, "keys" in answer.json()["refusal"]) == (400, True)


def test_past_the_limit_a_players_oldest_browser_makes_way(duels, turn_on):
    b, phone = turn_on(duels, "B"), duels.phone("A")
    browsers = [turn_on(duels, "A", phone=phone) for _ in range(MAX_BROWSERS + 1)]
    assert {each.endpoint for each in PushSubscription.objects.all()} == {
        each.endpoint for each in (b, *browsers[1:])
    }


def test_one_browser_is_in_two_events_and_can_leave_one(duels, pods, turn_on, later):
    browser = turn_on(pods, "A", subscriber=turn_on(duels, "A"))
    for room in (duels, pods):
        room.do(announce, "Pizza")
    later()
    assert len({message["tag"] for message in browser.messages}) == 2
    browser.phone.post(pods.public_url("push"), {"endpoint": browser.endpoint, "off": "yes"})
    assert PushSubscription.objects.get().credential.tournament == duels.tournament


def test_a_browser_that_changes_hands_hears_only_for_its_new_player(duels, turn_on):
    turn_on(duels, "B", subscriber=turn_on(duels, "A"))
    assert PushSubscription.objects.get().credential.player.name == "B"


def test_the_page_learns_whether_its_browser_is_on_and_in_its_language(duels, turn_on):
    a = turn_on(duels, "A")

    def state(endpoint, language):
        query, headers = {"digest": digest(endpoint)}, {"Accept-Language": language}
        answer = a.phone.get(duels.public_url("push-state"), query, headers=headers).json()
        return answer["on"], answer["current"]

    assert [state(a.endpoint, "en"), state(a.endpoint, "es"), state("other", "en")] == [
        (True, True),
        (True, False),
        (False, False),
    ]


def erase(room, phone):
    room.do(delete_event)
    erase_event(room.owner, room.pk, "Test")


@pytest.mark.parametrize(
    "end",
    [
        lambda room, phone: phone.post(room.public_url("leave-phone")),
        lambda room, phone: room.do(issue_link, uid("A")),
        lambda room, phone: room.do(anonymise_player, uid("A")),
        erase,
    ],
)
def test_a_subscription_ends_with_its_credential(duels, turn_on, end):
    end(duels, turn_on(duels, "A").phone)
    assert not PushSubscription.objects.exists()


def test_no_dump_or_history_holds_a_subscription_or_the_servers_key(duels, turn_on):
    a = turn_on(duels, "A")
    duels.do(issue_link, uid("B"))
    kept = dumps.encoded(dumps.dump(duels.tournament, dumps.PLAY | dumps.LASTING)).decode()
    kept += str(list(duels.tournament.changes.values()))
    assert not [
        each for each in (a.path, *a.keys.values(), vapid.private_key().split("\n")[1]) if each in kept
    ]


def test_only_https_offers_the_switch_and_the_manifest(duels, settings):
    phone = duels.phone("A")
    for is_https in (False, True):
        settings.PODIUM_HTTPS = is_https
        page = phone.get(duels.public_url("me")).text
        assert ("Turn on notifications" in page, 'rel="manifest"' in page) == (is_https, is_https)


def test_the_manifest_has_its_icons_and_opens_the_phones_events(duels):
    response = Client().get("/static/podium.webmanifest")
    assert response["Content-Type"] == "application/manifest+json"
    manifest = json.loads(response.getvalue())
    for icon in manifest["icons"]:
        with Image.open(finders.find(icon["src"])) as image:
            assert icon["sizes"] == f"{image.width}x{image.height}"
    assert duels.public_url("me") in duels.phone("A").get(manifest["start_url"]).text
    assert "Type the code" in text_of(Client().get(manifest["start_url"]))
