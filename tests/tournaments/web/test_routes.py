"""Every route and the stream, against every role. The rows are in `access_table`."""

import asyncio
from copy import deepcopy
from urllib.parse import urlencode

import pytest
from django.contrib.messages import get_messages
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from rest_framework.test import APIClient

from podium.streams import Streams
from tests.podium.stream_threads import close_connections
from tests.tournaments.access_rows import (
    ACCOUNTS,
    ANYONE,
    JUDGE,
    MEMBERS,
    NOBODY,
    ORGANIZERS,
    PLAYERS,
    REGULARS,
    ROLES,
    SEATED,
)
from tests.tournaments.access_table import API, PAGES
from tests.tournaments.phones import OpenPage
from tests.tournaments.room import api_for, signed_in
from tests.tournaments.scene import ROUTES, Scene, forbid_connections, undone
from tournaments.judging.commands import calls
from tournaments.live.readers import STREAM_PATH
from tournaments.models import Account
from tournaments.registration.commands import joining

ALLOWED, UNKNOWN, NOT_FOUND, FORBIDDEN = "allowed", "asked to sign in", "not found", "forbidden"
REFUSALS = ("Your role in this", "no longer connected to a player", "Only its players and staff")


@pytest.fixture
def scene(owner, monkeypatch):
    forbid_connections(monkeypatch)
    return Scene(owner)


def account_in(scene, role):
    if role in ("judge", "scorekeeper"):
        account = scene.room.hire(role)
        Account.objects.filter(pk=account.pk).update(is_organizer=False)
        return account
    if role in ("store judge", "manager"):
        account = Account.objects.create(username=role, is_organizer=False)
        scene.room.tournament.store.members.create(account=account, name=role, role=role.split()[-1])
        return account
    if role == "stranger":
        account = Account.objects.create(username="stranger", is_superuser=True)
        account.tournaments.create(uid="other", name="Other", settings=scene.room.tournament.settings)
        return account
    return scene.room.owner


def browser_of(scene, role):
    if role in ACCOUNTS:
        return signed_in(account_in(scene, role))
    browser = Client()
    if role in PLAYERS:
        browser.get(scene.room.public_url("personal-link", getattr(scene, f"{role}_key")))
    return browser


def program_of(scene, role):
    if role in ACCOUNTS:
        return api_for(account_in(scene, role))
    return APIClient(
        headers={"Authorization": f"Player {getattr(scene, f'{role}_key')}"} if role in PLAYERS else {}
    )


def verdict(row, answer):
    status, destination = answer.status_code, answer.get("Location", "")
    said = " ".join(map(str, get_messages(answer.wsgi_request)))
    if status >= 500 or status == 405:
        return status
    if status == 401 or destination.startswith("/sign-in/"):
        return UNKNOWN
    if status == 400 and answer.context:
        said += str(
            [answer.context[name].errors for name in ("form", "names_form") if name in answer.context]
        )
    if status == 403 or any(refusal in said for refusal in REFUSALS):
        return FORBIDDEN
    if row.allowed == ORGANIZERS and destination.startswith("/") and destination.count("/") == 1:
        return FORBIDDEN
    # A call that misses a draft, groups or a timer has been reached all the same.
    reached = (b"no_draft", b"no_groups", b"no_timer")
    return NOT_FOUND if status == 404 and not any(code in answer.content for code in reached) else ALLOWED


def expected(row, role):
    if role in row.allowed:
        return {ALLOWED}
    if row.allowed == NOBODY:
        return {NOT_FOUND}
    if row.allowed == REGULARS:
        return {UNKNOWN}
    if row.allowed == SEATED:
        return {UNKNOWN, FORBIDDEN, NOT_FOUND}
    if row.allowed == PLAYERS:
        return {UNKNOWN} if row in API else {FORBIDDEN, NOT_FOUND}
    if role not in ACCOUNTS:
        return {UNKNOWN, FORBIDDEN} if row.allowed == ORGANIZERS else {UNKNOWN}
    if "event_id" in ROUTES[row.route][1]:
        return {NOT_FOUND if role == "stranger" else FORBIDDEN}
    if "store_id" in ROUTES[row.route][1]:
        return {FORBIDDEN if role in MEMBERS else NOT_FOUND}
    return {NOT_FOUND, FORBIDDEN}


def table_one(scene):
    """All that another table's player might want to change there."""
    table = scene.room.table(1)
    players = [(p.status, p.calls.count(), p.reports.count()) for p in table.players.values()]
    return table.pod.version, players, list(scene.room.tournament.players.filter(pk=scene.player.pk).values())


def faults_of(scene, client, row, role):
    data, cookies = scene.filled(row.data), deepcopy(client.cookies)
    options = {"format": "multipart"} if row in API and "file" in data else {}
    before = role == "rival" and row.allowed == PLAYERS and table_one(scene)
    with undone():
        with CaptureQueriesContext(connection) as queries:
            answer = getattr(client, row.method)(scene.address(row.route, **row.arguments), data, **options)
        writes = [
            query["sql"] for query in queries if query["sql"].startswith(("INSERT", "UPDATE", "DELETE"))
        ]
        if verdict(row, answer) not in expected(row, role):
            yield f"{row}: {verdict(row, answer)}"
        if writes and role not in row.allowed:
            yield f"{row}: {writes[0]}"
        if before and table_one(scene) != before:
            yield f"{row}: changed another table"
    client.cookies = cookies


def test_every_route_has_a_row_and_so_has_every_method_of_the_api():
    listed = {(row.route, row.method) for row in (*PAGES, *API)}
    assert {route for route, _ in listed} == set(ROUTES)
    methods = {
        (name, method)
        for name, (view, _) in ROUTES.items()
        for method in ("get", "post", "put", "patch", "delete")
        if hasattr(getattr(view, "cls", None), method)
    }
    assert methods - listed == set()


@pytest.mark.parametrize("role", ROLES)
def test_each_page_lets_in_only_those_in_its_row(scene, role):
    browser = browser_of(scene, role)
    assert [fault for row in PAGES for fault in faults_of(scene, browser, row, role)] == []


@pytest.mark.parametrize("role", ROLES)
def test_each_call_lets_in_only_those_in_its_row(scene, role):
    program = program_of(scene, role)
    assert [fault for row in API for fault in faults_of(scene, program, row, role)] == []


def test_the_api_takes_no_cookie(scene):
    program = APIClient()
    program.cookies.update(browser_of(scene, "owner").cookies)
    program.cookies.update(browser_of(scene, "player").cookies)
    closed = [row for row in API if "anonymous" not in row.allowed]
    assert [fault for row in closed for fault in faults_of(scene, program, row, "anonymous")] == []


def first_events(queries):
    """What the stream first sends for each query string: an event's name, or the status of a refusal."""
    streams = Streams(None)

    async def listen(query):
        sent = asyncio.Queue()
        scope = {
            "type": "http",
            "method": "GET",
            "path": STREAM_PATH,
            "query_string": urlencode(query).encode(),
        }
        stream = asyncio.create_task(streams(scope, asyncio.Event().wait, sent.put))
        status, body = (await sent.get())["status"], (await sent.get())["body"]
        stream.cancel()
        return body.decode().split()[1] if status == 200 else status

    async def listen_to_all():
        async with asyncio.timeout(30):
            return await asyncio.gather(*map(listen, queries.values()))

    heard = asyncio.run(listen_to_all())
    close_connections(streams)
    return dict(zip(queries, heard, strict=True))


def lose_authority(scene):
    for player in (scene.player, scene.rival):
        scene.room.do(joining.issue_link, player.uid)
    scene.room.tournament.staff.all().delete()
    scene.room.tournament.store.members.all().delete()


# What happens, the event that the stream sends about it, and to whom.
STREAM = [
    (lambda scene: scene.room.do(joining.change_join_code), "news", JUDGE),
    (lambda scene: calls.cancel_call(scene.player, scene.room.tournament), "news", JUDGE | {"player"}),
    (lambda scene: scene.room.enter(1, "20"), "news", ANYONE - {"rival"}),
    (lose_authority, "ended", PLAYERS | JUDGE - {"owner"}),
]


@pytest.mark.django_db(transaction=True)
def test_the_stream_tells_each_role_only_what_concerns_it(scene):
    room = scene.room
    room.tournament.webhooks.all().delete()  # This test commits, which would send their messages.
    pages = dict.fromkeys(ROLES, room.public_url("pairings"))
    pages |= dict.fromkeys(PLAYERS, room.public_url("me")) | dict.fromkeys(JUDGE, room.staff_url("console"))
    browsers = {role: browser_of(scene, role) for role in ROLES}
    for happen, name, told in STREAM:
        queries = {role: OpenPage(browsers[role], pages[role]).query for role in ROLES}
        happen(scene)
        assert {role for role, heard in first_events(queries).items() if heard == name} == told
    forged = queries["anonymous"]["ticket"].partition(":")[2]
    forged = f"{queries['owner']['ticket'].partition(':')[0]}:{forged}"
    assert first_events({"none": {}, "forged": queries["owner"] | {"ticket": forged}}) == {
        "none": 403,
        "forged": 403,
    }
