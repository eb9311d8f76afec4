import signal
import socket
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest

from podium.lanes import THREADS
from rulebook.limits import MAX_FILE_BYTES
from tests.servers import assert_one_line, free_port, laptop_environment, run_python, running_server


@pytest.fixture(scope="module")
def shared_server(tmp_path_factory):
    with running_server(tmp_path_factory.mktemp("serve"), "podium.test", first_start=True) as running:
        yield running


def first_organizer_page(server, **options):
    return server.request("GET", urlsplit(server.first_organizer_link).path, **options)


def test_it_prints_its_address_a_qr_code_and_a_link_that_opens(shared_server):
    assert f"Podium is running at {shared_server.url}\n" in shared_server.output
    assert "█ ▄▄▄▄▄ █" in shared_server.output
    assert shared_server.first_organizer_link.startswith(shared_server.url)
    page = first_organizer_page(shared_server)
    assert page.status == 200
    assert "Secure" not in page.headers["Set-Cookie"]


def test_a_second_start_says_that_the_port_is_taken_and_spoils_nothing(shared_server):
    done = shared_server.podium("serve", "--host", "127.0.0.1", "--port", shared_server.port)
    assert_one_line(done, f"Port {shared_server.port} is taken")
    assert first_organizer_page(shared_server).status == 200


def test_no_path_is_logged(shared_server):
    assert shared_server.request("GET", "/no-such-page/s3cret").status == 404
    path = urlsplit(shared_server.first_organizer_link).path
    assert shared_server.request("POST", path).status == 403
    assert "s3cret" not in shared_server.output
    assert shared_server.output.count(path) == 1


def test_unfinished_uploads_hold_up_nobody(shared_server):
    path = urlsplit(shared_server.first_organizer_link).path
    head = (
        f"POST {path} HTTP/1.1\r\nHost: podium.test\r\nCookie: csrftoken={'a' * 32}\r\n"
        "Content-Type: application/x-www-form-urlencoded\r\nContent-Length: 100\r\n\r\na="
    )
    with ExitStack() as uploads:
        for _ in range(2 * THREADS):
            upload = uploads.enter_context(socket.create_connection(("127.0.0.1", shared_server.port)))
            upload.sendall(head.encode())
        assert shared_server.request("GET", "/healthz").status == 200


def test_an_upload_over_the_limit_is_refused_before_it_is_sent(shared_server):
    headers = {"Content-Type": "multipart/form-data", "Content-Length": str(2 * MAX_FILE_BYTES)}
    answer = shared_server.request("POST", "/", headers=headers)
    assert answer.status == 413
    assert b"64 MiB" in answer.body


def test_token_refuses_a_bad_name_in_one_line(shared_server):
    assert_one_line(shared_server.podium("token", "two words"), "Not a usable username")


def test_token_sets_up_a_new_data_folder_and_prints_only_the_token(tmp_path):
    done = run_python(laptop_environment(tmp_path), "-m", "podium", "token", "ann")
    assert (done.returncode, done.stderr) == (0, "")
    assert len(done.stdout.split()) == 1


def test_a_database_that_is_down_is_one_line(tmp_path):
    environment = laptop_environment(tmp_path, DATABASE_URL=f"postgresql://127.0.0.1:{free_port()}/podium")
    assert_one_line(run_python(environment, "-m", "podium", "token", "ann"), "Cannot use the database")


def test_no_migrate_leaves_an_empty_database_alone(tmp_path):
    command = ("-m", "podium", "serve", "--host", "127.0.0.1", "--port", 0, "--no-migrate")
    assert_one_line(run_python(laptop_environment(tmp_path), *command), "podium migrate")


def test_ctrl_c_ends_it_quietly_and_it_starts_again_on_the_same_port(server):
    assert f"Podium is running at {server.url}\n" in server.output
    assert "Only this computer" in server.output
    assert server.stop(signal.SIGINT) == 0
    assert server.output.endswith("Press Ctrl+C to stop.\n")
    server.start("--no-migrate")
    assert first_organizer_page(server).status == 200


def test_behind_an_https_proxy_cookies_are_secure_and_other_names_are_refused(tmp_path):
    with running_server(tmp_path, PODIUM_URL="https://podium.test") as server:
        proxied = {"Host": "podium.test", "X-Forwarded-Proto": "https"}
        page = first_organizer_page(server, headers=proxied)
        assert page.status == 200
        assert "Secure" in page.headers["Set-Cookie"]
        assert first_organizer_page(server, headers={"Host": "podium.test"}).status == 301
        assert first_organizer_page(server, headers={**proxied, "Host": "other.test"}).status == 400
