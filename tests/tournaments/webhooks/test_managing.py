"""Setting webhooks up: on the pages, through the API and from the environment."""

import json
import re

import interchange
from tests.events import uid
from tests.tournaments.room import api_for, signed_in, text_of
from tournaments.judging.commands import penalties
from tournaments.models import Delivery, Webhook


def test_edh_matchmakers_variables_turn_on_its_webhook(pods, receiver, later, settings, desk):
    settings.EXPORT_ONLINE_API_URL, settings.EXPORT_ONLINE_API_KEY = receiver.url, "open-up"
    settings.EXPORT_ONLINE_TOURNAMENT_ID = "42"
    pods.tournament.players.update(decklist="Secret Lair", commander="Secret Kenrith", tags=["Secret tag"])
    pods.do(penalties.give_penalty, uid("A"), "warning", "Secret infraction")
    pods.finish_round()
    pods.pair()
    later(4)
    (sent,) = receiver.received
    assert (sent.path, sent.headers["x-api-key"]) == ("/hook/sesame?tournamentId=42", "open-up")
    assert list(sent.json) == ["title", "timestamp", "text", "tournament"]
    assert sent.json["title"] == "Tournament Update"
    assert re.fullmatch(r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d", sent.json["timestamp"])
    assert sent.json["text"].startswith("Pod 1 with 4/4 players:\n\t[W] A | rating: 7")
    assert len(interchange.read_log(json.dumps(sent.json["tournament"]).encode()).tournament.rounds) == 1
    assert b"Secret" not in sent.body

    address = f"webhooks/{Webhook.objects.get().pk}/"
    api = api_for(pods.owner)
    seen = desk.get(pods.staff_url("webhooks")).content + api.get(pods.api_url(address)).content
    seen += desk.get(pods.staff_url("webhook", Webhook.objects.get().pk)).content
    assert b"sesame" not in seen
    assert b"open-up" not in seen
    assert api.patch(pods.api_url(address), {"url": receiver.url}).status_code == 409
    assert api.patch(pods.api_url(address), {"paused": True}).json()["paused"]


def test_the_owner_adds_tests_changes_and_removes_a_webhook(duels, desk, receiver, later, settings):
    address, form = duels.staff_url("webhooks") + "?format=json", {"url": receiver.url, "results": "on"}
    settings.PODIUM_PRIVATE_WEBHOOKS = False
    assert "private network" in text_of(desk.post(address, form))
    settings.PODIUM_PRIVATE_WEBHOOKS = True
    assert "Choose at least one" in text_of(desk.post(address, {"url": receiver.url}))
    page = desk.post(address, form)["Location"]
    webhook = Webhook.objects.get()
    receiver.answers = [401]
    desk.post(duels.staff_url("test-webhook", webhook.pk))
    later()
    assert "The receiver answered 401" in text_of(desk.get(page))
    desk.post(duels.staff_url("resend-delivery", webhook.pk, Delivery.objects.get().pk))
    later()
    assert "Delivered" in text_of(desk.get(address))
    desk.post(page, {"url": receiver.url, "pairings": "on"})
    desk.post(duels.staff_url("pause-webhook", webhook.pk), {"paused": "yes"})
    assert Webhook.objects.values_list("pairings", "results", "paused").get() == (True, False, True)
    desk.post(duels.staff_url("remove-webhook", webhook.pk))
    assert not Webhook.objects.exists()


def test_the_api_does_the_same_for_the_owner_alone(duels, pods, api, receiver, later):
    added = api.post(duels.api_url("webhooks/"), {"url": receiver.url}).json()
    path = f"webhooks/{added['id']}/"
    one = duels.api_url(path)
    assert api.post(one + "secret/").json()["secret"] != added["secret"]
    queued = api.post(one + "test/").json()
    later()
    assert api.post(f"{one}deliveries/{queued['id']}/resend/").status_code == 202
    assert [row["state"] for row in api.get(one + "deliveries/").json()["results"]] == [
        "waiting",
        "delivered",
    ]
    scorekeeper = duels.hire("scorekeeper")
    for address in (duels.api_url("webhooks/"), one, one + "deliveries/"):
        assert api_for(scorekeeper).get(address).status_code == 403
    assert signed_in(scorekeeper).get(duels.staff_url("webhook", added["id"])).status_code == 403
    assert api.get(pods.api_url(path)).status_code == 404
    assert api.delete(one).status_code == 204
    assert api.get(duels.api_url("webhooks/")).json()["results"] == []
