"""Phones and a desk, light enough that thousands of them leave the processor to the server."""

import asyncio
import gzip
import html
import json
import random
import re
import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlencode

CSRF = "a" * 32
_FIELD = re.compile(r'name="(key|author|pod|seating|seen)" value="([^"]*)"')
_ASK_AGAIN = re.compile(r'data-ask-again="([\d.]+)" data-address="([^"]+)"')


@dataclass
class Client:
    """One request at a time, each on a connection of its own, as after a phone's pause."""

    port: int
    cookie: str
    faults: list[str] = field(default_factory=list)
    csrf: str = CSRF

    async def request(self, path: str, form: Mapping[str, object] | None = None, accept: str = "*/*") -> str:
        head, content = await self.fetch(path, form, accept)
        return (gzip.decompress(content) if b"content-encoding: gzip" in head.lower() else content).decode()

    async def fetch(
        self, path: str, form: Mapping[str, object] | None = None, accept: str = "*/*"
    ) -> tuple[bytes, bytes]:
        """Return the response's head and its body, undecoded."""
        body = urlencode({**form, "csrfmiddlewaretoken": self.csrf}) if form is not None else ""
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
        writer.write(
            f"{'POST' if body else 'GET'} {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nConnection: close\r\n"
            f"Cookie: {self.cookie}; csrftoken={self.csrf}\r\nAccept: {accept}\r\nAccept-Encoding: gzip\r\n"
            f"Content-Type: application/x-www-form-urlencoded\r\nContent-Length: {len(body)}\r\n\r\n"
            f"{body}".encode()
        )
        head, _, content = (await reader.read()).partition(b"\r\n\r\n")
        writer.close()
        if head[9:12] not in (b"200", b"302"):
            self.faults.append(f"{head[9:12].decode()} from {path}")
        return head, content

    async def seconds(self, path: str, form: Mapping[str, object] | None = None) -> float:
        start = time.perf_counter()
        await self.request(path, form)
        return time.perf_counter() - start


class Stream:
    async def open(self, port: int, path: str) -> "Stream":
        self._reader, self._writer = await asyncio.open_connection("127.0.0.1", port)
        self._writer.write(f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n".encode())
        return self

    async def first_message(self) -> None:
        await self._reader.readuntil(b"\n\n")

    async def news(self) -> Any:
        await self._reader.readuntil(b"event: news\ndata: ")
        return json.loads(await self._reader.readline())

    async def place(self) -> Any:
        while not (place := (await self.news()).get("place")):
            pass
        return place

    def close(self) -> None:
        self._writer.close()


class Phone(Client):
    def __init__(self, port: int, slug: str, name: str, token: str, stream: str) -> None:
        super().__init__(port, f"player_{slug}={token}")
        self.name, self.uid, self.page, self.stream_path = name, token, f"/t/{slug}/me/", stream
        self.stream = Stream()
        self.form: dict[str, str] = {}
        self.redraws: list[float] = []  # The seconds that each took.

    async def load(self) -> str:
        page = await self.request(self.page)
        self.form = {name: html.unescape(value) for name, value in _FIELD.findall(page)}
        return page

    async def report(self, result: str) -> None:
        response = await self.request(
            f"{self.page}report/", {**self.form, "result": result}, "application/json"
        )
        if '"received"' not in response:
            self.faults.append(response[:100])

    async def follow(self) -> None:
        """As static/js/live.js does: redraw after news, then ask for the standing until it has caught up."""
        while True:
            await asyncio.sleep(random.random() * (await self.stream.news())["spread"])
            start = time.perf_counter()
            shown, rest = await self.request(self.page), 1
            self.redraws.append(time.perf_counter() - start)
            while wait := _ASK_AGAIN.search(shown):
                await asyncio.sleep(float(wait[1]) * rest * (0.5 + random.random()))
                shown, rest = await self.request(wait[2]), rest * 2
