import asyncio
import random

import pytest
from a2wsgi import WSGIMiddleware

from podium.bodies import IN_MEMORY_BYTES, PLAIN_BYTES, BodyFirst

LEAVES = object()


def post(*steps, length=None, kind=b"multipart/form-data", head=None, **limits):
    """Each step is a chunk, a pause in seconds or LEAVES. Gives the answer, and the bodies the app read."""
    pending, sent, bodies = list(steps), [], []

    def app(environ, start_response):
        if environ["REQUEST_METHOD"] == "HEAD":
            start_response(f"{head} Whatever", [])
            return []
        bodies.append(environ["wsgi.input"].read(int(environ["CONTENT_LENGTH"])))
        start_response("200 OK", [])
        return []

    async def receive():
        while isinstance(step := pending.pop(0), int | float):
            await asyncio.sleep(step)
        if step is LEAVES:
            return {"type": "http.disconnect"}
        return {"type": "http.request", "body": step, "more_body": bool(pending)}

    async def send(event):
        sent.append(event)

    headers = [(b"transfer-encoding", b"chunked") if length is None else (b"content-length", b"%d" % length)]
    headers.append((b"content-type", kind))
    scope = {"type": "http", "method": "POST", "path": "/", "query_string": b"", "http_version": "1.1"}
    asyncio.run(BodyFirst(WSGIMiddleware(app), **limits)({**scope, "headers": headers}, receive, send))
    return sent[0]["status"] if sent else None, bodies


def test_an_empty_body_passes():
    assert post(b"", length=0) == (200, [b""])


def test_a_chunked_body_arrives_whole_with_its_length():
    assert post(b"ab", b"cd") == (200, [b"abcd"])


def test_a_body_that_spills_to_disk_arrives_whole():
    body = random.Random(1).randbytes(3 * IN_MEMORY_BYTES + 1)
    assert post(body[:10], body[10:], length=len(body)) == (200, [body])


def test_a_body_exactly_at_the_cap_passes():
    assert post(b"abcd", length=4, max_bytes=4) == (200, [b"abcd"])


def test_a_declared_length_over_the_cap_is_refused_unread():
    assert post(length=5, max_bytes=4) == (413, [])


def test_a_chunked_body_is_refused_once_it_passes_the_cap():
    assert post(b"abc", b"de", 60, b"f", max_bytes=4) == (413, [])


def test_a_stalled_body_times_out():
    assert post(b"a", 60, b"b", grace_seconds=0.05) == (408, [])


def test_what_has_arrived_buys_time_for_the_rest():
    assert post(b"a" * 60, 0.1, b"b", grace_seconds=0.05, min_bytes_per_second=1) == (200, [b"a" * 60 + b"b"])


def test_half_a_body_never_reaches_the_application():
    assert post(b"a", LEAVES, length=2) == (None, [])


def test_only_a_body_with_files_may_be_large():
    body = b"a" * (PLAIN_BYTES + 1)
    assert post(body) == (200, [body])
    assert post(body, kind=b"application/json") == (413, [])


def test_a_big_file_is_read_once_its_view_allows_it():
    assert post(b"abcde", length=5, head=204, max_bytes=4, big_files={"/": 5}) == (200, [b"abcde"])


@pytest.mark.parametrize(("head", "status"), [(200, 403), (302, 403), (401, 403), (503, 503)])
def test_any_other_answer_keeps_the_cap_and_an_outage_is_not_blamed_on_the_sender(head, status):
    limits = {"head": head, "max_bytes": 4, "big_files": {"/": 5}}
    assert post(length=5, **limits) == (status, [])
    assert post(b"abc", b"de", 60, b"f", **limits) == (413, [])
    assert post(b"abcd", length=4, **limits) == (200, [b"abcd"])
