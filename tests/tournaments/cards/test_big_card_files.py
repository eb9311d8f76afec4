"""The one route that takes more than other uploads may, on a real server."""

import http.client
from contextlib import closing

from podium.bodies import FORM_BYTES
from rulebook.limits import MAX_FILE_BYTES
from tests.scryfall import bulk_file, make_first_organizer
from tournaments.cards.limits import MAX_CARD_FILE_BYTES


def status_before_the_body(server, path, length, token=None):
    """Only the headers are sent, so an answer proves that nothing was spooled."""
    headers = {"Content-Type": "multipart/form-data; boundary=x", "Content-Length": length}
    headers |= {"Authorization": f"Token {token}"} if token else {}
    with closing(http.client.HTTPConnection("127.0.0.1", server.port, timeout=20)) as client:
        client.request("POST", path, headers=headers)
        return client.getresponse().status


def test_only_the_first_organizer_can_send_a_big_file_and_only_of_cards(server):
    first = make_first_organizer(server)
    other, big = server.token("other"), MAX_FILE_BYTES + FORM_BYTES + 1
    assert status_before_the_body(server, "/cards/upload/", big) == 403
    assert status_before_the_body(server, "/api/v1/cards/upload/", big) == 403
    assert status_before_the_body(server, "/api/v1/cards/upload/", big, other) == 403
    assert status_before_the_body(server, "/api/v1/imports/", big, first) == 413
    assert status_before_the_body(server, "/api/v1/cards/upload/", 2 * MAX_CARD_FILE_BYTES, first) == 413

    spaced_out = (b" " * (big // 2000)).join(bulk_file(f"Card {number}") for number in range(2002))
    answer = server.upload("/api/v1/cards/upload/", spaced_out, token=first)
    assert answer.json()["catalog"]["card_count"] == 2002
