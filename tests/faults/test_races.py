"""Requests that arrive together: at one server on a laptop, and at two web processes when hosted."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from threading import Barrier

ROUNDS = 4  # Each is another chance to interleave.


def together(*calls):
    barrier = Barrier(len(calls))

    def run(call):
        barrier.wait()
        return call()

    with ThreadPoolExecutor(len(calls)) as threads:
        return list(threads.map(run, calls))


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
