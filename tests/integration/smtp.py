"""A mail server on loopback that keeps what it is given."""

import base64
import email
import email.policy
import threading
from contextlib import contextmanager
from socketserver import StreamRequestHandler, ThreadingTCPServer


class _Conversation(StreamRequestHandler):
    def handle(self):
        self.say("220 ready")
        for line in self.rfile:
            verb, _, rest = line.decode().strip().partition(" ")
            match verb.upper():
                case "EHLO":
                    self.say("250-hello\r\n250 AUTH PLAIN")
                case "AUTH":
                    self.server.sign_ins.append(base64.b64decode(rest.split()[1]).decode().split("\0")[1:])
                    self.say("235 welcome")
                case "DATA":
                    self.say("354 go on")
                    self.keep(b"".join(iter(self.rfile.readline, b".\r\n")))
                    self.say("250 kept")
                case "QUIT":
                    self.say("221 goodbye")
                    return
                case _:
                    self.say("250 fine")

    def say(self, text):
        self.wfile.write(f"{text}\r\n".encode())

    def keep(self, data):
        self.server.mails.append(email.message_from_bytes(data, policy=email.policy.default))


@contextmanager
def mail_server():
    with ThreadingTCPServer(("127.0.0.1", 0), _Conversation) as server:
        server.daemon_threads, server.mails, server.sign_ins = True, [], []
        server.port = server.server_address[1]
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
