import os
from urllib.parse import urlsplit

from tests.clients import assert_resets_a_password, in_new_terminal, reset_command
from tests.servers import running_server
from tournaments.accounts.security.throttling import MOST_PER_NETWORK


def test_the_command_prints_a_link_that_opens_and_is_not_logged(server):
    server.token("olga")
    link = server.podium("reset-password", "olga", "--port", server.port).stdout.strip()
    assert urlsplit(link).port == server.port
    assert server.request("GET", urlsplit(link).path).headers["Location"].endswith("/set-password/")
    assert link.split("/")[-2] not in server.output
    assert server.podium("reset-password", "olaf").stderr == "Error: No account is named “olaf”.\n"


def test_the_command_on_the_page_works_as_given_in_a_new_terminal(tmp_path):
    folder = tmp_path / "Olga's files"
    folder.mkdir()
    with running_server(folder) as server:
        server.token("olga")
        page = server.request("GET", "/password/").body.decode()
        asked_for = [name for name in ("DATABASE_URL", "PGPASSWORD") if name in page]
        variables = {name: server.environment[name] for name in asked_for}
        variables["PYTHONPATH"] = os.environ.get("PYTHONPATH", "")
        assert_resets_a_password(
            server, in_new_terminal(reset_command(server, "olga"), tmp_path, **variables)
        )
        assert f"Forgotten password: {reset_command(server, 'USERNAME')}\n" in server.output


def test_wrong_codes_that_one_process_counted_hold_in_the_next(server):
    assert {server.request("GET", "/j/2222222/").status for _ in range(MOST_PER_NETWORK)} == {404}
    server.restart()
    assert server.request("GET", "/j/2222222/").status == 429
