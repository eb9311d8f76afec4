"""An event changes servers in mid-round: between the two databases, and between clocks that differ."""

import json

from tests.clients import Browser, Event, Phone
from tests.integration.programs import clock_off_by

ROUND_SECONDS = 50 * 60
SLACK_SECONDS = 10 * 60  # Far more than a test takes, and far less than the clocks differ by.


def in_round_two(server):
    """With its clock running, one of three tables done, and a phone at another."""
    server.start()
    event = Event.create(server, server.token(), "mtg", ["Zoë", "Hưng", "渡辺", "🂡 Al", "O'Neil", "Bo"])
    event.play_round()
    first, second, _ = event.start_round()["tables"]
    event.call("POST", "rounds/2/clock/", {"running": True})
    assert event.enter(2, first).status == 200
    event.fresh_standings()
    return event, event.phone(second["players"][0])


def move(event, server, token):
    """The event at its new home, and what the import warned of."""
    event.call("PUT", "frozen/")
    file = event.request("GET", "export/hand-over/").body
    answer = server.upload("/api/v1/imports/", file, token=token)
    assert answer.status == 201, answer.body
    return Event(server, token, answer.json()["id"]), json.dumps(answer.json()["warnings"])


def facts(event):
    log = event.get("export/log/")
    return log["players"], log["rounds"], event.fresh_standings(), event.get("rounds/2/")["clock_ends_at"]


def seconds_left(event):
    return event.get("rounds/2/clock/")["seconds_left"]


def report_from(phone, server):
    assert Phone(server, phone.page, phone.cookies).report("2-1").status == 200


def test_an_event_moves_from_sqlite_to_postgresql_and_back(new_server):
    laptop, hosted = new_server("laptop"), new_server("hosted", "postgresql")
    first, phone = in_round_two(laptop)
    hosted.start()
    before = facts(first)

    there, warnings = move(first, hosted, hosted.token())
    assert (facts(there), warnings) == (before, "[]")
    report_from(phone, hosted)
    after = facts(there)
    assert after != before

    back, warnings = move(there, laptop, first.token)
    assert (facts(back), warnings) == (after, "[]")
    assert Browser(laptop, phone.cookies).get(phone.page).status == 200
    back.finish_round(2)
    assert back.start_round()["number"] == 3
    assert "Traceback" not in laptop.output + hosted.output


def test_an_event_moves_to_a_clock_that_is_behind_and_back_to_one_that_is_ahead(new_server):
    ahead, behind = new_server("ahead", **clock_off_by(hours=3)), new_server("behind", "postgresql")
    first, phone = in_round_two(ahead)
    behind.start()

    there, warnings = move(first, behind, behind.token())
    assert "behind" in warnings
    assert ROUND_SECONDS - SLACK_SECONDS < seconds_left(there) <= ROUND_SECONDS
    assert there.get("rounds/2/")["clock_ends_at"]
    standings = there.fresh_standings()
    report_from(phone, behind)
    assert there.fresh_standings() != standings
    assert b"Confirmed" in Browser(behind, phone.cookies).get(phone.page).body

    back, warnings = move(there, ahead, first.token)
    assert "paused" in warnings
    assert ROUND_SECONDS - SLACK_SECONDS < seconds_left(back) <= ROUND_SECONDS
    back.finish_round(2)
    assert back.start_round()["number"] == 3
    assert "Traceback" not in ahead.output + behind.output


def test_standings_go_on_after_a_restore_on_a_clock_that_is_behind(new_server, tmp_path):
    ahead, behind = new_server("ahead", "postgresql", **clock_off_by(hours=3)), new_server("behind")
    event, phone = in_round_two(ahead)
    standings = event.fresh_standings()
    for server, command in ((ahead, "backup"), (behind, "restore")):
        done = server.podium(command, tmp_path / "backup.zip")
        assert done.returncode == 0, done.stderr
    behind.start()
    report_from(phone, behind)
    assert event.on(behind).fresh_standings() != standings
