"""Separate threads for separate crowds, so that a room of phones never makes its staff wait in line."""

import re

from a2wsgi import WSGIMiddleware
from a2wsgi.asgi_typing import Receive, Scope, Send
from a2wsgi.wsgi_typing import WSGIApp

# Requests by method and path, and their threads. Python runs one thread at a time, so each one that a
# crowd keeps busy takes a share from staff, and adds nothing unless it waits for the database.
LANES = (
    (r"GET /t/[^/]+/(me|pulse)/", 1),
    (r"POST /t/[^/]+/me/", 2),
    (r"\w+ /(t|j|static|api/v1/public)/", 3),
    (r"", 6),
)


class Lanes:
    """Django's own ASGI handler starts a thread, and so a database connection, for every request."""

    def __init__(self, django: WSGIApp) -> None:
        self._lanes = [(re.compile(start), WSGIMiddleware(django, workers=count)) for start, count in LANES]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = f"{scope['method']} {scope['path']}" if scope["type"] == "http" else ""
        await next(lane for start, lane in self._lanes if start.match(request))(scope, receive, send)
