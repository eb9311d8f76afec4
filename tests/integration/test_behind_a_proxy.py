"""The hosted set-up whole: Chromium, Caddy's HTTPS, PostgreSQL, Redis, Celery and two webhooks."""

from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser import steps
from tests.browser.conftest import DESKTOP, HOSTNAME, PHONE, chromium, new_page, page_faults  # noqa: F401
from tests.browser.steps import button, heading
from tests.integration.programs import caddy
from tests.receiver import receiving
from tests.servers import Process, celery_worker, free_port, new_key_prefix, wait_until


@pytest.fixture
def server(new_server, own_redis, cleanup, tmp_path):
    port = free_port()
    url = f"https://{HOSTNAME}:{port}"
    server = new_server(
        "web",
        "postgresql",
        PODIUM_URL=url,
        PODIUM_PRIVATE_WEBHOOKS="true",
        CELERY_BROKER_URL=own_redis.url,
        PODIUM_BROKER_PREFIX=cleanup.enter_context(new_key_prefix(own_redis.url)),
    )
    server.url = url
    cleanup.enter_context(caddy(tmp_path, HOSTNAME, port, server.port))
    server.worker = cleanup.enter_context(closing(celery_worker(server.environment, tmp_path)))
    server.start()
    beat = ("-m", "celery", "--app", "podium.celery", "beat", "--scheduler", "celery.beat:Scheduler")
    cleanup.enter_context(closing(Process(server.environment, tmp_path / "beat.log", *beat)))
    server.worker.wait_for_output(r" ready\.")
    return server


def add_webhook(desktop, kind, url):
    steps.open_tab(desktop, "Settings")
    desktop.get_by_role("link", name="Webhooks").click()
    desktop.get_by_role("navigation", name="Send as").get_by_role("link", name=kind).click()
    desktop.wait_for_url(f"**/*format={kind.lower()}")
    desktop.get_by_label("Address").fill(url)
    button(desktop, "Add webhook").click()
    expect(button(desktop, "Send a test")).to_be_visible()
    steps.open_tab(desktop, "Console")


def test_an_event_is_played_over_https_and_told_by_stream_and_webhook(server, new_page, cleanup):  # noqa: F811
    program, channel = cleanup.enter_context(receiving()), cleanup.enter_context(receiving())
    channel.answers = [(429, {"Retry-After": "1"})]
    desktop, phone = (new_page(**device, ignore_https_errors=True) for device in (DESKTOP, PHONE))
    for page in (desktop, phone):
        page.route("**/pulse/**", lambda route: route.abort())  # So that only the stream can bring news.

    steps.become_first_organizer(desktop, server)
    steps.create_event(desktop, "Hosted Open", "mtg")
    assert steps.join_link(desktop).startswith(f"{server.url}/")
    steps.join(phone, steps.join_link(desktop), "Zoë")
    steps.paste_names(desktop, ["Ann", "Bo", "Cy"])
    steps.change_settings(desktop, numbers={"Cut": 0, "Swiss rounds": 2})
    add_webhook(desktop, "JSON", program.url)
    add_webhook(desktop, "Discord", f"http://127.0.0.1:{channel.server_port}/api/webhooks/1/sesame")

    for number in (1, 2):
        steps.pair_and_publish(desktop, f"Pair round {number}")
        table = steps.table_of(phone, f"Round {number}")
        steps.report(phone, "I won 2-0")
        expect(desktop.locator(f"#table-{table}.done")).to_be_visible()
        steps.settle_the_rest(desktop)
    button(desktop, "Finish the event").click()
    expect(heading(desktop, "Zoë wins")).to_be_visible()
    expect(phone.locator(".podium li").first).to_contain_text("Zoë")
    expect(phone.locator("[data-state=streaming]")).to_be_attached()
    assert {cookie["secure"] for page in (desktop, phone) for cookie in page.context.cookies()} == {True}

    (final, *_) = wait_until(lambda: [b for b in program.bodies("standings") if b["final"]], "the standings")
    assert (final["standings"][0]["name"], final["standings"][0]["points"]) == ("Zoë", 6)
    assert final["event"]["url"].startswith(f"{server.url}/")
    told = {body["id"]: body["type"] for body in program.bodies() if body["type"] != "standings"}
    assert list(told.values()) == ["pairings", "results", "results"] * 2
    wait_until(
        lambda: any("Final standings" in b["content"] for b in channel.bodies()), "Discord's standings"
    )
    refused, again, *_ = channel.received
    assert (again.body, again.path) == (refused.body, "/api/v10/webhooks/1/sesame?wait=true")
    assert again.headers["User-Agent"].startswith(f"DiscordBot ({server.url}, ")
    server.worker.wait_for_output(r"Task tournaments\.tasks\.send_webhook\S+ succeeded")
    assert "Traceback" not in server.output + server.worker.output
