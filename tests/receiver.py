"""A webhook receiver on loopback, which is the only place that tests send anything."""

import json
import threading
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass(frozen=True)
class Received:
    path: str
    headers: Message
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        answer = self.server.answers.pop(0) if self.server.answers else 200
        self.server.received.append(Received(self.path, self.headers, body))
        with suppress(OSError):
            if callable(answer):
                answer(self)
            else:
                self.answer(*(answer if isinstance(answer, tuple) else (answer, {})))

    def answer(self, status, headers):
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *args):
        pass


class Receiver(ThreadingHTTPServer):
    """`answers` are given in turn, and then 200: a status, a status with headers, or a function."""

    request_queue_size = 128  # Push notifications come many at once.

    def __init__(self):
        self.received, self.answers, self.closing = [], [], threading.Event()
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/hook/sesame"

    def server_bind(self):
        """Without the reverse lookup that HTTPServer makes."""
        self.socket.bind(self.server_address)
        self.server_port = self.socket.getsockname()[1]

    def bodies(self, kind=None):
        return [each.json for each in self.received if kind in (None, each.json.get("type"))]


@contextmanager
def receiving():
    with Receiver() as receiver:
        threading.Thread(target=receiver.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield receiver
        finally:
            receiver.closing.set()
            receiver.shutdown()
