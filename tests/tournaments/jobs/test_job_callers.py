"""A program gets the same response whether or not a job did the work."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.events import uid
from tournaments.core.attachments import attachment
from tournaments.core.limits import InvalidValueError
from tournaments.history import jobs
from tournaments.history.commands import snapshots
from tournaments.jobs import packing, waiting
from tournaments.jobs.kinds import Order
from tournaments.models import Job


@pytest.fixture
def started(monkeypatch):
    """The name of each kind of job that was started."""
    names, start = [], waiting.start

    def spy(kind, *args, **options):
        names.append(kind.name)
        return start(kind, *args, **options)

    monkeypatch.setattr(waiting, "start", spy)
    return names


def seen(response):
    headers = [response.get(name) for name in ("Content-Type", "Content-Disposition")]
    return response.status_code, headers, response.getvalue()


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("export/", 200),
        ("export/log/", 200),
        ("export/standings/csv/", 200),
        ("export/pairings/1/", 200),
        ("export/pairings/1/csv/", 200),
        ("export/pairings/9/", 404),
        ("former-players/", 200),
        (f"players/{uid('A')}/anonymise/", 200),
        (f"players/{uid('Z')}/anonymise/", 404),
    ],
)
def test_a_read_is_the_same_from_a_job(duels, api, started, request, path, status):
    direct = seen(api.get(duels.api_url(path)))
    assert (direct[0], started) == (status, [])
    request.getfixturevalue("all_big")
    assert seen(api.get(duels.api_url(path))) == direct
    assert len(started) == 1
    assert not Job.objects.exists()


def test_a_file_from_a_job_is_sent_in_large_blocks():
    packed = packing.pack_result(attachment(bytes(2**20), "big.json", "application/json"))
    assert [len(block) for block in packing.unpack_result(packed)] == [256 * 1024] * 4


def test_a_refusal_is_the_same_from_a_job(api, started, request):
    def send():
        return seen(api.post("/api/v1/imports/", {"file": SimpleUploadedFile("a.json", b"{")}, "multipart"))

    direct = send()
    request.getfixturevalue("all_big")
    assert (send(), direct[0], started) == (direct, 400, ["import"])


def test_a_list_is_read_the_same_by_a_job(duels, api, started, all_big):
    body = {"text": "Quill;Zeb;x\nRook;Ann;y", "separator": "semicolon", "first_row": 1}
    body["columns"] = "A=last_name,B=first_name"
    response = api.post(duels.api_url("player-list/"), body, "json")
    assert (response.status_code, started) == (201, ["api_add_list"])
    assert [player["name"] for player in response.json()["added"]] == ["Zeb Quill", "Ann Rook"]


def test_many_names_are_added_by_a_job_in_their_order(duels, api, started, all_big):
    response = api.post(duels.api_url("players/"), {"names": ["Zeb", "Ann"]}, "json")
    assert (response.status_code, started) == (201, ["add_names"])
    assert [player["name"] for player in response.json()] == ["Zeb", "Ann"]


@pytest.mark.parametrize("kind", [jobs.RESTORE, jobs.UNDO], ids=lambda kind: kind.name)
def test_a_reason_that_is_too_long_is_refused_with_its_field(duels, all_big, kind):
    snapshot = duels.do(snapshots.take_snapshot_now)
    duels.enter(1, "2-0")
    change = duels.tournament.changes.latest("pk")
    target = {"snapshot_id": snapshot.pk} if kind is jobs.RESTORE else {"change_id": change.pk}
    with pytest.raises(InvalidValueError) as refusal:
        waiting.result_of(kind, Order(duels.owner, duels.tournament, target | {"reason": "x" * 501}))
    assert refusal.value.field == "reason"


def test_a_restore_and_its_undoing_are_done_when_the_calls_return(duels, api, started, all_big):
    snapshot = duels.do(snapshots.take_snapshot_now)
    duels.enter(1, "2-0")
    assert api.post(duels.api_url(f"snapshots/{snapshot.pk}/restore/")).status_code == 204
    assert not duels.table(1).games
    assert (
        api.post(duels.api_url(f"history/{duels.tournament.changes.latest('pk').pk}/undo/")).status_code
        == 201
    )
    assert duels.table(1).games
    assert started == ["restore", "undo"]


def test_a_program_that_uses_a_page_route_gets_the_file_and_no_progress_page(
    duels, desk, started, all_big, monkeypatch
):
    waits, wait_for = [], waiting.wait_for
    monkeypatch.setattr(waiting, "wait_for", lambda job, seconds=None: waits.append(seconds) or wait_for(job))
    response = desk.get(duels.staff_url("log"), headers={"Accept": "*/*"})
    assert response["Content-Disposition"].startswith("attachment")
    assert (started, waits) == (["whole_event"], [None])
