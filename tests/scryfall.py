"""Made-up cards in Scryfall's shape, and a mock of its bulk data API on loopback."""

import gzip
import json
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.servers import run_python


def card(name, **fields):
    legalities = {"modern": "legal", "standard": "not_legal"}
    usual = {"layout": "normal", "type_line": "Instant", "color_identity": ["R"], "legalities": legalities}
    return {"object": "card", "name": name, **usual, **fields}


def bulk_file(*names):
    return "".join(json.dumps(card(name)) + "\n" for name in names).encode()


def make_first_organizer(server):
    """Returns their token. The server has no account yet."""
    token = server.token("first")
    promote = "from tournaments.models import Account; Account.objects.update(is_superuser=True)"
    assert run_python(server.environment, "manage.py", "shell", "--command", promote).returncode == 0
    return token


class Scryfall(ThreadingHTTPServer):
    """Serves `file`. After `halt_at` bytes it waits for `resume`, or hangs up if `cuts_off`."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        origin = f"http://127.0.0.1:{self.server_port}"
        self.url, self.file_url = f"{origin}/bulk-data/oracle-cards", f"{origin}/cards"
        self.listing = {"jsonl_download_uri": self.file_url, "updated_at": "2026-05-29T09:00:00.000+00:00"}
        self.status, self.requests = 200, []
        self.file, self.file_headers = gzip.compress(bulk_file("Shock", "Opt")), {}
        self.halt_at, self.cuts_off, self.resume = None, False, threading.Event()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        mock = self.server
        mock.requests.append((self.path, self.headers))
        is_file = self.path == "/cards"
        body = mock.file if is_file else mock.listing
        body = json.dumps(body).encode() if isinstance(body, dict | list) else body
        self.send_response(mock.status)
        for name, value in {"Content-Length": len(body), **(mock.file_headers if is_file else {})}.items():
            if value is not None:
                self.send_header(name, value)
        self.end_headers()
        halt_at = mock.halt_at if is_file and mock.halt_at is not None else len(body)
        with suppress(ConnectionError):
            self.wfile.write(body[:halt_at])
            if halt_at < len(body) and not mock.cuts_off and mock.resume.wait(60):
                self.wfile.write(body[halt_at:])

    def log_message(self, *arguments):
        pass


@contextmanager
def mock_scryfall():
    with Scryfall() as mock:
        threading.Thread(target=mock.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield mock
        finally:
            mock.resume.set()
            mock.shutdown()
