"""What Discord asks of those who call it, against a stand-in on loopback."""

import re

import pytest

from tests.tournaments.room import form_data, text_of
from tests.tournaments.webhooks.heard import log_of
from tournaments.models import Change, Webhook
from tournaments.webhooks import commands as webhooks


def channel(room, receiver, path="/api/webhooks/1/sesame"):
    """Stored as it was pasted, which is how every version has kept it."""
    url = f"http://127.0.0.1:{receiver.server_port}{path}"
    return room.tournament.webhooks.create(format="discord", url=url, standings=False)


def rate_limited(handler):
    handler.answer(429, {"Retry-After": "1.5" if "/api/v10/" in handler.path else "1500"})


@pytest.mark.parametrize(
    ("pasted", "called"),
    [
        ("/api/webhooks/1/sesame", "/api/v10/webhooks/1/sesame?wait=true"),
        ("/api/v6/webhooks/1/sesame", "/api/v10/webhooks/1/sesame?wait=true"),
        ("/api/v10/webhooks/1/sesame?wait=true", "/api/v10/webhooks/1/sesame?wait=true"),
        ("/api/webhooks/1/sesame?thread_id=7", "/api/v10/webhooks/1/sesame?thread_id=7&wait=true"),
    ],
)
def test_version_10_is_called_whatever_was_pasted(duels, receiver, later, pasted, called):
    channel(duels, receiver, pasted)
    duels.enter(1, "2-0")
    later()
    assert [each.path for each in receiver.received] == [called]


def test_a_short_wait_stays_short(duels, receiver, later):
    webhook = channel(duels, receiver)
    receiver.answers = [rate_limited]
    duels.enter(1, "2-0")
    later()
    later(2)
    assert log_of(webhook) == [("results", "delivered", 2)]


def test_a_limit_that_is_used_up_is_waited_out_before_it_is_broken(duels, receiver, later):
    webhook = channel(duels, receiver)
    limit = {"X-RateLimit-Reset-After": "300.5"}
    receiver.answers = [(200, limit | {"X-RateLimit-Remaining": left}) for left in "10"]
    for _ in range(3):
        duels.do(webhooks.send_test, webhook.pk)
    later()
    assert len(receiver.received) == 2
    later(301)
    assert len(receiver.received) == 3


def test_only_discord_is_told_that_podium_is_a_bot(duels, hook, receiver, later, settings):
    settings.PODIUM_URL = "https://podium.test"
    channel(duels, receiver)
    other = duels.tournament.webhooks.create(format="json", url=f"{receiver.url}/api/webhooks/1")
    duels.enter(1, "2-0")
    later()
    agents = {each.path: each.headers["User-Agent"] for each in receiver.received}
    assert agents.pop(other.url.partition(str(receiver.server_port))[2]) == "Podium"
    assert re.fullmatch(r"DiscordBot \(https://podium\.test, \d[\w.]*\)", *agents.values())


@pytest.mark.parametrize("status", [404, 401])
def test_an_unknown_address_is_called_once_and_a_new_one_resumes_it(duels, desk, receiver, later, status):
    webhook = channel(duels, receiver)
    receiver.answers = [status]
    duels.finish_round()
    duels.start_round()
    later()
    duels.enter(1, "2-0")
    later(3600)
    assert len(receiver.received) == 1
    assert log_of(webhook) == [("results", "failed", 1), ("pairings", "waiting", 0)]
    assert duels.tournament.changes.filter(severity=Change.Severity.WARNING, action="change_webhook").exists()
    assert "Discord does not know this address" in text_of(desk.get(duels.staff_url("webhooks")))
    address = duels.staff_url("webhook", webhook.pk)
    page = desk.get(address)
    assert "Save a new address to resume it" in text_of(page)

    desk.post(address, form_data(page.context["form"]) | {"url": webhook.url + "2"})
    later()
    assert log_of(webhook)[-1] == ("pairings", "delivered", 1)
    duels.do(webhooks.change_webhook, webhook.pk, paused=True)
    assert "Discord does not know" not in text_of(desk.get(address))


def test_a_new_address_does_not_resume_what_the_owner_paused(duels, receiver):
    webhook = channel(duels, receiver)
    duels.do(webhooks.change_webhook, webhook.pk, paused=True)
    assert duels.do(webhooks.change_webhook, webhook.pk, url=receiver.url).paused


def test_an_answer_about_the_old_address_does_not_pause_the_new_one(duels, receiver):
    as_sent = channel(duels, receiver)
    duels.do(webhooks.change_webhook, as_sent.pk, url=receiver.url)
    assert not webhooks.pause_revoked(as_sent)
    assert not Webhook.objects.get().paused


def test_an_old_tab_does_not_put_back_the_old_address(duels, desk, receiver):
    webhook = channel(duels, receiver)
    address = duels.staff_url("webhook", webhook.pk)
    old_tab = form_data(desk.get(address).context["form"])
    duels.do(webhooks.change_webhook, webhook.pk, url=receiver.url)
    desk.post(address, old_tab | {"standings": "on"})
    assert Webhook.objects.values_list("url", "standings").get() == (receiver.url, True)
