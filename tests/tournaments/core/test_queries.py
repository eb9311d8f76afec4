"""Every page and list costs as many queries in a large, late event as in a small, early one."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

import pairing
from rulebook.presets import PRESETS
from tests.tournaments.access_table import API, PAGES
from tests.tournaments.room import api_for, signed_in
from tests.tournaments.scene import NOWHERE, Scene, forbid_connections, undone
from tests.tournaments.web.test_routes import browser_of, program_of
from tournaments.accounts.commands import accounts, staffing
from tournaments.core.lookups import current_round
from tournaments.events.commands import events
from tournaments.judging.commands import calls, penalties, tables
from tournaments.registration.commands import players
from tournaments.standings.queries import computed

MOST_QUERIES = 30
# These read each kind of row that an event has, once.
WHOLE_EVENT = {"staff:hand-over", "api:hand-over", "staff:confirm-undo", "api:undo"}
WHOLE_EVENT |= {"store:erase-person", "api:erase-person"}
MOST_FOR_A_WHOLE_EVENT = 64
# These also read every snapshot, each in a query of its own so that only one is in memory.
EVERY_SNAPSHOT = {"staff:anonymise", "api:anonymise"}


def count_queries(call):
    with CaptureQueriesContext(connection) as queries:
        call()
    return len(queries)


def grow(scene, newcomers):
    """One more round, and more of everything that a page lists."""
    room = scene.room
    room.finish_round()
    room.do(players.add_players, [f"Newcomer {newcomers}.{n}" for n in range(newcomers)])
    room.start_round()
    number = current_round(room.tournament).number
    for table in range(1, newcomers // 2 + 1):
        player = room.table(table).seats[0].player
        calls.call_judge(player, room.tournament)
        room.do(tables.add_time, number, table, 5)
        room.do(penalties.give_penalty, scene.opponent.uid, "warning", "Slow play")
        room.do(staffing.invite, name=f"Judge {newcomers}.{table}", role="judge")
        room.tournament.webhooks.first().deliveries.create(topic="test", payload={})
        room.tournament.webhooks.create(url=NOWHERE, paused=True)
        accounts.create_api_token(room.owner)
        events.create_event(room.owner, "Another", room.tournament.config)
    scene.arguments["number"] = number
    computed.standings(room.tournament)


def costs(scene):
    staff = {id(PAGES): signed_in(scene.room.owner), id(API): api_for(scene.room.owner)}
    phones = {id(PAGES): browser_of(scene, "player"), id(API): program_of(scene, "player")}
    counts = {}
    for rows in (PAGES, API):
        for row in (row for row in rows if row.method == "get" and row.allowed):
            client = (phones if "public:" in row.route else staff)[id(rows)]

            def visit(client=client, row=row):
                return client.get(scene.address(row.route, **row.arguments), scene.filled(row.data))

            with undone():
                visit()  # Fills the caches, and has the standings computed.
                client.cookies.pop("csrftoken", None)  # Without which no page is kept.
                counts[row.route] = count_queries(visit)
    for route in EVERY_SNAPSHOT:
        counts[route] -= scene.room.tournament.snapshots.count()
    return counts


def test_every_page_and_list_keeps_to_a_fixed_budget(owner, monkeypatch):
    forbid_connections(monkeypatch)
    scene = Scene(owner)
    scene.room.set({"n_rounds": 8})
    grow(scene, 4)
    small = costs(scene)
    for newcomers in (6, 16):
        grow(scene, newcomers)
    large = costs(scene)
    assert {route: (small[route], count) for route, count in large.items() if count > small[route]} == {}
    budgets = dict.fromkeys(large, MOST_QUERIES) | dict.fromkeys(
        WHOLE_EVENT | EVERY_SNAPSHOT, MOST_FOR_A_WHOLE_EVENT
    )
    assert {route: count for route, count in large.items() if count > budgets[route]} == {}


@pytest.mark.parametrize("by", ["staff", "player"])
def test_entering_a_result_costs_the_same_in_any_event(store, desk, by):
    counts = []
    for size, rounds in ((16, 0), (60, 4)):
        room = store(pairing.simulate_event(PRESETS["mtg"].config, size, seed=1, rounds=rounds))
        room.start_round()
        slip, name = room.staff_url("slip", rounds + 1), room.table().seats[0].player.name
        entries = {
            "staff": lambda slip=slip: desk.post(slip, {"table": 1, "result": "21"}),
            "player": lambda room=room, name=name: room.report(name, "21"),
        }
        counts.append(count_queries(entries[by]))
        assert room.table().result
    assert counts[0] == counts[1]
