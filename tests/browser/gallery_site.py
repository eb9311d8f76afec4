"""Serves the gallery's pages, with their static files, to Chromium."""

import mimetypes
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from django.contrib.staticfiles import finders

from tests.browser.conftest import HOSTNAME


@contextmanager
def served(pages):
    """The address under which each page answers to its name. Whatever else a page asks for is unavailable."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            path = self.path.partition("?")[0]
            if path.startswith("/static/") and (file := finders.find(path.removeprefix("/static/"))):
                self.answer(200, mimetypes.guess_type(file)[0], Path(file).read_bytes())
            elif path[1:] in pages:
                self.answer(200, "text/html; charset=utf-8", pages[path[1:]])
            else:
                self.answer(503, "text/plain", b"")

        def answer(self, status, kind, body):
            self.send_response(status)
            self.send_header("Content-Type", kind)
            self.send_header("Cache-Control", "max-age=3600")
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://{HOSTNAME}:{server.server_port}/"
        server.shutdown()
