from urllib.parse import urlsplit

from tournaments.security.throttling import MOST_PER_NETWORK


def test_the_command_prints_a_link_that_opens_and_is_not_logged(server):
    server.token("olga")
    link = server.podium("reset-password", "olga", "--port", server.port).stdout.strip()
    assert urlsplit(link).port == server.port
    assert server.request("GET", urlsplit(link).path).headers["Location"].endswith("/set-password/")
    assert link.split("/")[-2] not in server.output
    assert server.podium("reset-password", "olaf").stderr == "Error: No account is named “olaf”.\n"


def test_wrong_codes_that_one_process_counted_hold_in_the_next(server):
    assert {server.request("GET", "/j/2222222/").status for _ in range(MOST_PER_NETWORK)} == {404}
    server.restart()
    assert server.request("GET", "/j/2222222/").status == 429
