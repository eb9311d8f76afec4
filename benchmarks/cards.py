"""Loading a 200 MB file of cards: each process's memory, and how long a server's writes wait."""

import gzip
import http.client
import io
import json
import os
import random
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, redirect_stdout, suppress
from functools import partial
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.harness import Result
from tests.scryfall import bulk_file, card, make_first_organizer, mock_scryfall
from tests.servers import ROOT, Server, migrated_environment, running_server

CARDS = 35_000
FILE_BYTES = 200 * 10**6
MOST_MEGABYTES = 150
LONGEST_WRITE_SECONDS = 1
FORMATS = [f"format{number}" for number in range(22)]


def write_cards(path: Path) -> None:
    """As in Scryfall's file, most of a card is addresses that Podium has no use for."""
    rng = random.Random(1)
    with path.open("w") as file:
        for number in range(1, CARDS + 1):
            name = f"{rng.randbytes(4).hex()} of {rng.randbytes(5).hex()}"
            legal_from = rng.randrange(len(FORMATS))
            legalities = {f: "legal" if n >= legal_from else "not_legal" for n, f in enumerate(FORMATS)}
            data = card(name, legalities=legalities, oracle_text=rng.randbytes(100).hex(), uris={})
            ids = [rng.randbytes(16).hex() for _ in range(8)]
            room = FILE_BYTES * number // CARDS - file.tell() - len(json.dumps(data))
            for place in range(room // 100 + 1):
                data["uris"][f"uri{place:02}"] = f"https://cards.example/{ids[place % 8]}/".ljust(87, "x")
            file.write(json.dumps(data) + "\n")


def _upload(path: Path, server: Server, token: str) -> bytes:
    head = b'--x\r\nContent-Disposition: form-data; name="file"; filename="cards"\r\n\r\n'
    headers = {"Authorization": f"Token {token}", "Content-Type": "multipart/form-data; boundary=x"}
    with closing(http.client.HTTPConnection("127.0.0.1", server.port)) as client, path.open("rb") as file:
        body = chain([head], iter(partial(file.read, 2**20), b""), [b"\r\n--x--\r\n"])
        client.request("POST", "/api/v1/cards/upload/", body, headers)
        return client.getresponse().read()


def _download(server: Server, token: str) -> bytes:
    return server.request("POST", "/api/v1/cards/download/", token=token).body


def _peak(process_id: int) -> float:
    """The most resident memory that a process has had, in MB."""
    kibibytes = Path(f"/proc/{process_id}/status").read_text().split("VmHWM:")[1].split()[0]
    return int(kibibytes) * 1024 / 10**6


def _peaks(server: Server) -> dict[int, float]:
    """The peaks of the server, its workers and their children, by id."""
    groups, peaks = {each.popen.pid for each in (server.process, server.worker) if each}, {}
    for folder in Path("/proc").glob("[0-9]*"):
        with suppress(OSError, IndexError):  # It has ended.
            if os.getpgid(int(folder.name)) in groups:
                peaks[int(folder.name)] = _peak(int(folder.name))
    return peaks


def _measure(name: str, load: Callable[[Server, str], bytes], scryfall_url: str) -> list[Result]:
    with (
        TemporaryDirectory() as folder,
        redirect_stdout(io.StringIO()),
        running_server(Path(folder), PODIUM_SCRYFALL_URL=scryfall_url) as server,
        ThreadPoolExecutor() as threads,
    ):
        token = make_first_organizer(server)
        event = server.request("POST", "/api/v1/tournaments/", {"name": "Friday"}, token=token).json()

        def write_seconds() -> float:
            time.sleep(0.1)
            began, change = time.monotonic(), {"name": str(time.time())}
            answer = server.request("PATCH", f"/api/v1/tournaments/{event['id']}/", change, token=token)
            assert answer.status == 200, answer.body
            return time.monotonic() - began

        usual = statistics.median(write_seconds() for _ in range(20))
        before = _peaks(server)
        web_before = before.pop(server.process.popen.pid)
        began, loading, waits, peaks = time.monotonic(), threads.submit(load, server, token), [], {}
        while not loading.done():
            waits.append(write_seconds())
            peaks |= _peaks(server)
        seconds = time.monotonic() - began
        assert json.loads(loading.result())["catalog"]["card_count"] == CARDS, loading.result()
        web = peaks.pop(server.process.popen.pid)
    return [
        Result(
            f"{name}: no worker over {MOST_MEGABYTES} MB",
            f"{max(peaks.values()):.0f} MB against {max(before.values()):.0f} MB before, in {seconds:.0f} s",
            max(peaks.values()) < MOST_MEGABYTES,
        ),
        Result(
            f"{name}: the web process under {MOST_MEGABYTES} MB",
            f"{web:.0f} MB, of which the load added {web - web_before:.0f} MB",
            web < MOST_MEGABYTES,
        ),
        Result(
            f"{name}: no write to an event takes {LONGEST_WRITE_SECONDS} s",
            f"slowest {max(waits):.2f} s, median {statistics.median(waits) / usual:.1f} times the usual",
            max(waits) < LONGEST_WRITE_SECONDS,
        ),
    ]


def _command_peak(environment: dict[str, str], *arguments: object) -> float:
    """Polled, since the peak that `wait4` gives starts from the parent's."""
    command, peak = [sys.executable, "-m", "podium", *map(str, arguments)], 0.0
    with subprocess.Popen(command, env=environment, cwd=ROOT, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            with suppress(OSError, IndexError):  # It has ended.
                peak = _peak(process.pid)
            time.sleep(0.01)
    assert process.returncode == 0, command
    return peak


def _measure_commands(folder: Path, cards: Path) -> Iterator[Result]:
    one_card, deck = folder / "one.jsonl", folder / "deck.txt"
    one_card.write_bytes(bulk_file("Shock"))
    deck.write_text("4 Shock\n4 Shokc\n")
    commands = {"load-cards": [], "deck": [deck, "--rules", "modern", "--cards"]}
    with ExitStack() as cleanup:
        environment = migrated_environment(folder, cleanup)
        for name, arguments in commands.items():
            least, peak = (_command_peak(environment, name, *arguments, file) for file in (one_card, cards))
            yield Result(
                f"podium {name} under {MOST_MEGABYTES} MB",
                f"{peak:.0f} MB against {least:.0f} MB for one card",
                peak < MOST_MEGABYTES,
            )


def run() -> Iterator[Result]:
    with TemporaryDirectory() as folder, mock_scryfall() as scryfall:
        plain, packed = Path(folder, "cards.jsonl"), Path(folder, "cards.jsonl.gz")
        write_cards(plain)
        with plain.open("rb") as source, gzip.open(packed, "wb", compresslevel=1) as target:
            shutil.copyfileobj(source, target)
        scryfall.file = packed.read_bytes()
        yield from _measure("Download, gzipped", _download, scryfall.url)
        yield from _measure("Upload, plain", partial(_upload, plain), scryfall.url)
        yield from _measure_commands(Path(folder), plain)
