"""Fetching Scryfall's bulk file. Each way that it can fail is a `RuleError` that says what to do."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from http import HTTPStatus
from importlib.metadata import version
from typing import IO
from urllib.parse import urlsplit

import requests
import urllib3
from django.conf import settings
from django.contrib.humanize.templatetags.humanize import intcomma

from rulebook.messages import Message, RuleError, gettext_noop
from tournaments.cards.limits import check_file_size
from tournaments.jobs.progress import Progress, Report

logger = logging.getLogger(__name__)

CONNECT_SECONDS = 10
STALL_SECONDS = 30
_CHUNK_BYTES = 256 * 1024
_MEGABYTE = 10**6


def download(file: IO[bytes], report: Report) -> datetime | None:
    """Write the Oracle Cards file into `file`, and return when Scryfall made it."""
    report(Progress(Message(gettext_noop("Asking Scryfall for its latest cards."))))
    address, published_at = _latest_file()
    with _get(address) as response:
        length = response.raw.length_remaining
        check_file_size(length or 0)
        # `read1` returns whatever has come, so a trickle can still be followed and cancelled.
        while chunk := response.raw.read1(_CHUNK_BYTES, decode_content=True):
            file.write(chunk)
            check_file_size(file.tell())
            report(_progress(response.raw.tell(), length) if length else _progress(file.tell(), None))
    return published_at


def too_many_requests() -> RuleError:
    return RuleError("scryfall_busy", gettext_noop("Scryfall asks us to wait. Try again in a minute."))


def _progress(received: int, length: int | None) -> Progress:
    done = intcomma(received // _MEGABYTE)
    if not length:
        return Progress(Message(gettext_noop("Downloading: %(done)s MB so far."), {"done": done}))
    sizes = {"done": done, "total": intcomma(-(-length // _MEGABYTE))}
    message = Message(gettext_noop("Downloading: %(done)s of %(total)s MB."), sizes)
    return Progress(message, 100 * received // length)


def _latest_file() -> tuple[str, datetime | None]:
    with _get(settings.PODIUM_SCRYFALL_URL) as response:
        try:
            listing = response.json()
            address = listing.get("jsonl_download_uri") or listing["download_uri"]
            scheme = urlsplit(address).scheme
        except (requests.JSONDecodeError, AttributeError, KeyError, TypeError, ValueError):
            raise _not_scryfall() from None
    if scheme not in ("https", urlsplit(settings.PODIUM_SCRYFALL_URL).scheme):
        raise _not_scryfall()
    with suppress(KeyError, TypeError, ValueError):
        return address, datetime.fromisoformat(listing["updated_at"]).astimezone(UTC)
    return address, None


def _not_scryfall() -> RuleError:
    return RuleError(
        "not_scryfall",
        gettext_noop(
            "The answer did not name a file of cards. If this network has a sign-in page, "
            "open it on the server's computer and try again. Otherwise upload the file."
        ),
    )


@contextmanager
def _get(address: str) -> Iterator[requests.Response]:
    """Yield a response that is yet to be read. A failure while the block reads it is explained too."""
    headers = {"User-Agent": f"Podium/{version('podium')}", "Accept": "application/json, */*;q=0.8"}
    try:
        response = requests.get(
            address, headers=headers, timeout=(CONNECT_SECONDS, STALL_SECONDS), stream=True
        )
    except requests.RequestException as error:
        logger.warning("Scryfall could not be reached: %s", error)
        raise RuleError(
            "no_internet",
            gettext_noop(
                "The server could not reach Scryfall. Check its internet connection and any Wi-Fi "
                "sign-in page, or upload the file."
            ),
        ) from error
    with response:
        _check_status(response.status_code)
        try:
            yield response
        except urllib3.exceptions.ReadTimeoutError as error:
            raise RuleError(
                "download_stalled",
                gettext_noop(
                    "The download stood still for %(seconds)d seconds. Try again, or upload the file."
                ),
                seconds=STALL_SECONDS,
            ) from error
        except (urllib3.exceptions.HTTPError, requests.RequestException) as error:
            raise RuleError(
                "download_cut_off", gettext_noop("The download was cut off. Try again, or upload the file.")
            ) from error


def _check_status(status: int) -> None:
    if status == HTTPStatus.TOO_MANY_REQUESTS:
        raise too_many_requests()
    if status != HTTPStatus.OK:
        raise RuleError(
            "scryfall_failed",
            gettext_noop("Scryfall answered with error %(status)d. Try again later, or upload the file."),
            status=status,
        )
