"""A page costs the same number of queries in a large, late event as in a small, early one."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

import pairing
from rulebook.presets import PRESETS
from tournaments.snapshots import load_snapshot


@pytest.fixture
def small_and_large(store):
    rooms = [
        store(pairing.simulate_event(PRESETS["mtg"].config, players, seed=1, rounds=rounds))
        for players, rounds in ((8, 1), (60, 4))
    ]
    for room in rooms:
        room.start_round()
    return rooms


def count_queries(call):
    with CaptureQueriesContext(connection) as queries:
        call()
    return len(queries)


def test_pages_and_result_entry_keep_to_a_fixed_budget(small_and_large, desk):
    def costs(room):
        name = room.table().seats[0].player.name
        phone = room.phone(name)
        visits = [(desk, room.staff_url(route)) for route in ("console", "players", "standings", "history")]
        visits += [(phone, room.public_url(route)) for route in ("me", "pairings", "standings", "fairness")]
        visits += [(phone, room.public_url(route, room.player(name).uid)) for route in ("player", "why")]
        for client, address in visits:
            assert client.get(address).status_code == 200  # And fills the caches.
        counts = [count_queries(lambda c=client, a=address: c.get(a)) for client, address in visits]
        counts.append(count_queries(lambda: load_snapshot(room.pk)))
        return counts, count_queries(
            lambda: desk.post(
                room.staff_url("slip", room.tournament.rounds.count()), {"table": 1, "result": "21"}
            )
        )

    small, large = map(costs, small_and_large)
    assert small == large
    assert max(large[0]) <= 25
