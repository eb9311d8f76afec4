"""What people send stays text, and what is too large or too deep is refused before it costs much."""

import csv
import io
import json
import re
import tracemalloc

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from tests.events import uid
from tests.tournaments.crawling import addresses, content, crawl
from tournaments.accounts.commands import staffing
from tournaments.events.commands import events
from tournaments.files.commands import hand_over
from tournaments.judging.commands import penalties, tables
from tournaments.models import Tournament
from tournaments.registration.commands import players

MARKUP = "=1+1\"'><x-evil onx=1>"
MIB = 2**20


def test_markup_stays_text_on_every_page_under_a_strict_policy(duels, desk):
    duels.set({"options.commanders_shown_to": "everyone", "options.decklists_shown_to": "everyone"})
    texts = dict.fromkeys(("name", "label", "commander", "archetype"), MARKUP)
    duels.do(players.edit_player, uid("A"), **texts, decklist=f"javascript:{MARKUP}", tags=[MARKUP])
    duels.do(players.edit_player, uid("B"), decklist=f"5 {MARKUP}\n{MARKUP} ???")  # Problems quote these.
    duels.do(events.describe_event, name=MARKUP, announcement=MARKUP)
    duels.do(staffing.invite, MARKUP, "judge")
    duels.do(tables.add_time, 1, 1, 3, reason=MARKUP)
    duels.do(penalties.give_penalty, uid("A"), "warning", MARKUP, MARKUP)
    duels.enter(1, "2-0", reason=MARKUP)
    answers = [
        *crawl(desk, duels, staff=True).items(),
        *crawl(duels.phone(MARKUP), duels, q=MARKUP).items(),
    ]
    pages = [(address, answer) for address, answer in answers if "html" in answer.get("Content-Type", "")]
    assert sum("&lt;x-evil" in content(answer) for _, answer in pages) > 50
    for address, answer in pages:
        assert not re.search(r'<x-evil|href="javascript|<style|<script>|<\w[^>]* style=', content(answer)), (
            address
        )
    for address, answer in answers:
        assert "evil onx" not in str(answer.headers), address
        if address != "/api/v1/":  # The API's viewer has a policy of its own.
            assert "default-src 'self'" in answer["Content-Security-Policy"], address
            assert "unsafe" not in answer["Content-Security-Policy"], address


@pytest.mark.parametrize("name", ["=1+1", "+1+1", "-1+1", "@SUM(1)"])
def test_a_name_is_no_formula_in_a_csv_file(duels, desk, name):
    duels.do(players.edit_player, uid("A"), name=name)
    table = desk.get(duels.staff_url("download-table"), {"format": "csv", "field": [0, 2]}).getvalue()
    assert f"'{name}" in [row[1] for row in csv.reader(io.StringIO(table.decode()))]


def test_no_route_takes_a_browsers_post_without_its_csrf_token(duels, owner):
    browser = Client(enforce_csrf_checks=True)
    browser.force_login(owner)
    browser.cookies.update(duels.phone("A").cookies)
    revision = duels.tournament.revision
    for address in addresses(duels, staff=True):
        answer = browser.post(address)
        if address.startswith("/api/"):  # It reads no cookie, so it knows nobody here.
            assert answer.status_code >= 400, address
        else:
            assert b"That form has expired" in answer.content, address
    assert duels.tournament.revision == revision


def refusal(send, cap=64 * MIB):
    """Its status, once it is known to have taken little memory."""
    tracemalloc.start()
    try:
        answer = send()
        assert tracemalloc.get_traced_memory()[1] < cap
    finally:
        tracemalloc.stop()
    return answer.status_code


BOMBS = {
    "deep lists": lambda: b"[" * 500_000,
    "deep objects": lambda: b'{"a":' * 200_000,
    "just too deep": lambda: b'{"a":' * 40 + b"1" + b"}" * 40,
    "a long number": lambda: b'{"a":' + b"9" * MIB + b"}",
    "too many values": lambda: b"[" + b"[]," * 2_600_000 + b"[]]",
}


@pytest.mark.parametrize("bomb", BOMBS)
def test_a_json_bomb_is_refused_as_an_upload_and_as_a_body(duels, desk, api, bomb):
    data = BOMBS[bomb]()
    assert refusal(lambda: desk.post("/events/import/", {"file": SimpleUploadedFile("a.json", data)})) == 400
    result = duels.api_url("rounds/1/tables/1/result/")
    assert refusal(lambda: api.put(result, data, content_type="application/json")) == 400
    assert Tournament.objects.count() == 1


@pytest.mark.parametrize(
    "body", [lambda: "a=1&" * 400_000, lambda: "code=" + "a" * 3 * MIB], ids=["many", "long"]
)
def test_a_form_with_too_much_in_it_is_refused(db, client, body):
    assert refusal(lambda: client.post("/code/", body(), "application/x-www-form-urlencoded")) == 400


@pytest.mark.parametrize("table", ["player", "seat"])
def test_a_hand_over_file_of_countless_empty_rows_is_refused(duels, desk, table):
    data = json.loads(duels.do(hand_over.hand_over_file))
    data[table] = {"columns": ["id"], "rows": [[number] for number in range(20_000)]}
    upload = SimpleUploadedFile("a.podium.json", json.dumps(data).encode())
    assert refusal(lambda: desk.post("/events/import/", {"file": upload}), 8 * MIB) == 400
    assert Tournament.objects.count() == 1
