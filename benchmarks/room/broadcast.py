"""The least that a broadcast can cost: the same web server, one fixed message and no database."""

import asyncio
import sys
from typing import Any

import uvicorn

from podium.network import allow_many_connections, listen

_published = asyncio.Event()


async def application(scope: dict[str, Any], receive: Any, send: Any) -> None:
    """A POST sends the message to every GET that is waiting."""
    await send({"type": "http.response.start", "status": 200, "headers": []})
    if scope["method"] == "POST":
        _published.set()
        _published.clear()
        await send({"type": "http.response.body", "body": b""})
        return
    message = b"event: ping\ndata: null\n\n"
    while True:
        await send({"type": "http.response.body", "body": message, "more_body": True})
        await _published.wait()
        message = b'event: news\ndata: {"place": {"round": "Round 1", "table": 1}}\n\n'


if __name__ == "__main__":
    allow_many_connections()
    listener = listen("127.0.0.1", int(sys.argv[1]))
    print("Listening", flush=True)
    uvicorn.Server(uvicorn.Config(application, lifespan="off", ws="none", log_config=None)).run([listener])
