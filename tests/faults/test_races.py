"""Requests that arrive together: at one server on a laptop, and at two web processes when hosted."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from threading import Barrier

import psycopg
import pytest

from tests.servers import wait_until

ROUNDS = 4  # Each is another chance to interleave.


def together(*calls):
    barrier = Barrier(len(calls))

    def run(call):
        barrier.wait()
        return call()

    with ThreadPoolExecutor(len(calls)) as threads:
        return list(threads.map(run, calls))


@contextmanager
def queue_for(hosted, event):
    """Holds the event's lock. Each call given to the queue runs until it waits for that, in its turn."""
    url, queued = hosted.web.environment["DATABASE_URL"], []
    # Not the worker, which locks the event too when it saves the copy that publishing takes.
    waiting = """
        SELECT count(*) FROM pg_stat_activity
        WHERE datname = current_database() AND wait_event_type = 'Lock' AND application_name != 'worker'
    """
    with (
        psycopg.connect(url, autocommit=True) as watcher,  # A transaction sees that view as it first was.
        ThreadPoolExecutor() as threads,
        psycopg.connect(url) as holder,
    ):
        holder.execute("SELECT FROM tournaments_tournament WHERE id = %s FOR NO KEY UPDATE", [event.id])

        def queue(*call):
            queued.append(threads.submit(*call))
            wait_until(lambda: watcher.execute(waiting).fetchone()[0] >= len(queued), "it to reach the lock")
            return queued[-1]

        yield queue


def at_two_desks(site, players):
    event = site.new_event(players)
    return event, event.on(site.other_web)


def test_two_pairings_and_two_publishings_make_one_round(site):
    desks = event, _ = at_two_desks(site, 8)
    for number in range(1, ROUNDS + 1):
        first, second = together(*(partial(desk.request, "POST", "rounds/") for desk in desks))
        assert {first.status, second.status} == {200, 201}
        assert first.json()["tables"] == second.json()["tables"]
        together(*(partial(desk.call, "POST", f"rounds/{number}/publish/") for desk in desks))
        event.finish_round(number)
    assert [round_["number"] for round_ in event.get("rounds/")["results"]] == list(range(1, ROUNDS + 1))
    actions = [entry["action"] for entry in event.get("history/")["results"]]
    assert (actions.count("pair"), actions.count("publish")) == (ROUNDS, ROUNDS)


def test_of_two_edits_of_one_result_one_is_saved_and_one_is_told(site):
    desks = event, _ = at_two_desks(site, 4 * ROUNDS)
    winners = set()
    for table in event.start_round()["tables"]:
        edits = (
            partial(desk.enter, 1, table, seat, version=table["version"])
            for seat, desk in enumerate(desks, 1)
        )
        saved, told = sorted(together(*edits), key=lambda answer: answer.status)
        assert (saved.status, told.status, told.json()["code"]) == (200, 409, "stale_form")
        assert saved.json() in event.get("rounds/1/")["tables"]
        winners.update(saved.json()["result"])
    assert {row["uid"] for row in event.fresh_standings() if row["points"]} == winners


def test_pairing_is_refused_while_the_last_result_waits_and_then_counts_it(hosted):
    event, other_desk = at_two_desks(hosted, 4)
    first, last = event.start_round()["tables"]
    event.enter(1, first)
    with queue_for(hosted, event) as queue:
        entered = queue(event.enter, 1, last)
        refused = other_desk.request("POST", "rounds/")
    assert (entered.result().status, refused.status, refused.json()["code"]) == (200, 409, "results_missing")
    assert set(other_desk.start_round()["tables"][0]["players"]) == {first["players"][0], last["players"][0]}


@pytest.fixture
def correction(hosted):
    """Two desks, a correction of round 1, and the two winners after it."""
    event, other_desk = at_two_desks(hosted, 4)
    first, last = event.start_round()["tables"]
    event.finish_round(1)
    event.fresh_standings()  # Or the task might take a place in the queue.
    return event, other_desk, partial(event.enter, 1, last, 2), {first["players"][0], last["players"][1]}


def test_pairing_that_a_correction_overtakes_starts_again(hosted, correction):
    event, other_desk, correct, winners = correction
    with queue_for(hosted, event) as queue:
        answers = queue(correct), queue(other_desk.request, "POST", "rounds/")
    assert [answer.result().status for answer in answers] == [200, 201]
    assert set(event.call("POST", "rounds/2/publish/")["tables"][0]["players"]) == winners


def test_publishing_that_a_correction_overtakes_is_refused(hosted, correction):
    event, other_desk, correct, _ = correction
    event.call("POST", "rounds/")
    with queue_for(hosted, event) as queue:
        entered, published = queue(correct), queue(other_desk.request, "POST", "rounds/2/publish/")
    assert (entered.result().status, published.result().json()["code"]) == (200, "draft_outdated")


# The two below leave the order to chance, to meet orders that nobody thought of forcing.


def test_pairing_counts_the_last_result_or_is_refused(site):
    for _ in range(ROUNDS):
        event, other_desk = at_two_desks(site, 8)
        *early, last = tables = event.start_round()["tables"]
        for table in early:
            event.enter(1, table)
        entered, paired = together(
            partial(event.enter, 1, last), partial(other_desk.request, "POST", "rounds/")
        )
        assert entered.status == 200
        if paired.status == 409:
            assert paired.json()["code"] == "results_missing"
            other_desk.call("POST", "rounds/")
        winners = {table["players"][0] for table in tables}
        published = event.call("POST", "rounds/2/publish/")
        assert sorted(len(winners & set(table["players"])) for table in published["tables"]) == [0, 0, 2, 2]


def test_a_draft_that_races_a_correction_is_never_published_on_the_old_result(site):
    for _ in range(ROUNDS):
        event, other_desk = at_two_desks(site, 4)
        first, second = event.start_round()["tables"]
        event.finish_round(1)
        corrected, _ = together(
            partial(event.enter, 1, first, 2), partial(other_desk.call, "POST", "rounds/")
        )
        assert corrected.status == 200
        published = event.request("POST", "rounds/2/publish/")
        if published.status == 409:
            assert published.json()["code"] == "draft_outdated"
        else:
            assert set(published.json()["tables"][0]["players"]) == {
                first["players"][1],
                second["players"][0],
            }
