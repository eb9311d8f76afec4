"""A backup holds a whole store."""

from io import BytesIO

import pytest
from PIL import Image

from tests.clients import Browser, Event
from tests.servers import wait_until
from tests.storage.support import succeed


def caller(server, token):
    def call(path, method="GET", body=None):
        answer = server.request(method, f"/api/v1/stores/{path}", body, token=token)
        assert answer.status < 300, (path, answer.body)
        return answer.json() if answer.body else None

    return call


def stock(server, token):
    """Give the one store one of everything, and return the paths that show it all."""
    call, event = caller(server, token), Event.create(server, token, "mtg", ["Zoë", "李明"], n_rounds=1)
    store, logo = call("")["results"][0]["id"], BytesIO()
    Image.new("RGB", (8, 8), "red").save(logo, "PNG")
    assert (
        server.upload(f"/api/v1/stores/{store}/logo/", logo.getvalue(), token=token, method="PUT").status
        == 200
    )
    call(f"{store}/members/", "POST", {"name": "Eve", "role": "manager"})
    season = call(f"{store}/seasons/", "POST", {"name": "Spring", "preset": "eliminations"})["id"]
    event.call("PUT", "season/", {"season": season, "weight": "1.5"})
    event.play_round()
    event.call("PUT", "finished/")
    call(f"{store}/events/{event.id}/repeat/", "POST")
    guest = call(f"{store}/people/", "POST", {"name": "Guest", "email": "guest@example.org"})["uid"]
    below = f"{store}/seasons/{season}"
    call(f"{below}/adjustments/", "POST", {"person": guest, "points": "0.25", "reason": "Judging"})
    wait_until(lambda: call(f"{below}/table/")["count"] == 3, "the season's table")
    lists = ("members/", "history/", "people/", f"people/{guest}/")
    of_season = ("table/", "events/", "achievements/", "adjustments/")
    return [f"{store}/", *(f"{store}/{path}" for path in lists), *(f"{below}/{path}" for path in of_season)]


@pytest.mark.parametrize(("source", "target"), [("sqlite", "postgresql"), ("postgresql", "sqlite")])
def test_a_store_moves_to_another_server_whole(new_server, tmp_path, source, target):
    old, new, file = new_server(source, migrated=True), new_server(target), tmp_path / "backup.zip"
    old.start()
    token = old.token()
    paths = stock(old, token)

    def everything(server):
        answers = [answer.get("results", answer) for answer in map(caller(server, token), paths)]
        return answers, Browser(server).get(answers[0]["logo_path"]).body

    succeed(old, "backup", file)
    succeed(new, "restore", file)
    new.start()
    answers, logo = everything(new)
    assert logo.startswith(b"\x89PNG")
    assert (answers, logo) == everything(old)
