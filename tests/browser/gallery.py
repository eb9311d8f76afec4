"""Every page, rendered once by Django's test client and then served to Chromium as it is.

The pages come from the access table, which has a row for each route, so a new one cannot be left out.
Moments of an event that a route alone does not reach are added to those.
"""

from django.test import Client

from tests.browser.gallery_moments import MOMENTS, fetched, lengthen, settle
from tests.browser.steps import LONG_NAME
from tests.tournaments.access_table import PAGES
from tests.tournaments.room import signed_in
from tests.tournaments.scene import Scene

FRAGMENT = "public:my-standing"  # It is checked as part of the player's page.
NO_CONTENT = "job-status"
SHEETS = ("by-name", "by-table", "meeting", "outstanding", "slips", "standings")


def render(owner):
    """Each page's HTML, by a name for it."""
    return {
        name.replace(":", "-"): answer.content
        for moment in (_every_route, *MOMENTS)
        for name, answer in moment(owner)
        if "text/html" in answer["Content-Type"] and name != FRAGMENT
    }


def _every_route(owner):
    scene = Scene(owner)
    room = scene.room
    lengthen(room, scene.player, scene.opponent)
    room.enter(3, "21")
    for player in room.table(2).players.values():
        room.report(player.name, "20" if player == scene.rival else "02", table=2)
    settle(room)
    phone = Client()
    phone.get(scene.address("public:personal-link", token="$player_key"))
    desk = signed_in(owner)
    for row in PAGES:
        if row.method == "get" and row.allowed and row.route != NO_CONTENT:
            outsider = Client() if "anonymous" in row.allowed else desk
            client = phone if row.route.startswith("public:") else outsider
            yield row.route, fetched(client, scene.address(row.route, **row.arguments))
    yield "events", fetched(desk, "/")
    yield "home-screen", fetched(desk, "/app/")
    yield "missing", desk.get("/nowhere/")
    yield "re-entry", fetched(Client(), room.public_url("me"))
    yield "disputed-me", fetched(room.phone(scene.rival.name), room.public_url("me"))
    yield "late-arrival", fetched(desk, room.staff_url("repair-arrival"), names=LONG_NAME)
    yield "correction", fetched(desk, room.staff_url("repair-correction", 1, 3), result="02")
    yield "personal-link", desk.post(room.staff_url("issue-link", scene.opponent.uid), follow=True)
    yield "paper-cards", desk.post(room.staff_url("cards"), {"everyone": ""})
    for layout in SHEETS:
        yield f"paper-{layout}", fetched(desk, room.staff_url("sheet", layout))
