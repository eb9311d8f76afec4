"""Who is shown the operator's command."""

import pytest

from tests.tournaments.room import text_of

LAPTOP = "192.168.1.5"


@pytest.mark.parametrize(
    ("visitor", "is_shown"),
    [
        ({"REMOTE_ADDR": "127.0.0.1"}, True),
        ({"REMOTE_ADDR": LAPTOP}, True),
        ({"REMOTE_ADDR": "192.168.1.6"}, False),
        ({"REMOTE_ADDR": "192.168.1.6", "HTTP_HOST": "192.168.1.6"}, False),
        ({"REMOTE_ADDR": "127.0.0.1", "HTTP_X_FORWARDED_FOR": "192.168.1.6"}, False),
    ],
)
def test_the_servers_paths_are_shown_only_on_its_own_computer(db, client, settings, visitor, is_shown):
    page = text_of(client.get("/password/", SERVER_NAME=LAPTOP, **visitor))
    assert (str(settings.PODIUM_DATA_DIR) in page) == is_shown
    assert ("when it started" in page) != is_shown


def test_a_containers_command_is_shown_to_everyone(db, client, monkeypatch):
    monkeypatch.setenv("PODIUM_COMMAND", "docker compose exec web podium")
    page = text_of(client.get("/password/", REMOTE_ADDR="192.168.1.6"))
    assert "docker compose exec web podium reset-password USERNAME" in page


def test_a_secret_that_the_command_needs_is_named_and_not_shown(db, client, monkeypatch):
    monkeypatch.setenv("PODIUM_SECRET_KEY", "sesame")
    page = text_of(client.get("/password/"))
    assert "PODIUM_SECRET_KEY" in page
    assert "sesame" not in page
