"""Sends one guarded POST. Errors are put in our own words, since the libraries' messages quote the URL."""

import socket
import ssl
import threading
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from functools import cache
from http import HTTPStatus
from typing import Any

import requests
from django.conf import settings
from requests.adapters import HTTPAdapter
from requests.utils import DEFAULT_CA_BUNDLE_PATH
from requests_hardened.client import HTTPSession
from requests_hardened.config import Config
from requests_hardened.ip_filter import InvalidIPAddress
from requests_hardened.ip_filter_adapter import IPFilterAdapter
from urllib3.exceptions import HTTPError, InvalidHeader
from urllib3.util import Retry, create_urllib3_context

from rulebook.messages import Message, RuleError, gettext_noop
from tournaments.webhooks import url_checks

CONNECT_SECONDS = 5
ANSWER_SECONDS = 10.0
LONGEST_RETRY_AFTER_SECONDS = 3600.0


@dataclass(frozen=True)
class Answer:
    status: int | None = None
    retry_after: float | None = None
    problem: Message | None = None  # Where there is no status.
    hopeless: bool = False
    limit_resets_after: float | None = None  # Where this request was the last that a rate limit allows.


def post(url: str, body: bytes, headers: Mapping[str, str]) -> Answer:
    try:
        url_checks.check_url(url)
        # Streamed and never read, so the size of the response's body cannot matter.
        with _session() as session, session.post(url, body, headers=headers, stream=True) as response:
            return _read_response(response)
    except RuleError as error:
        return Answer(problem=error.message, hopeless=True)
    except InvalidIPAddress:
        return Answer(problem=Message(url_checks.PRIVATE), hopeless=True)
    except requests.exceptions.SSLError:
        template = gettext_noop("No secure connection could be made. Check the receiver's certificate.")
    except (OSError, HTTPError) as error:
        if isinstance(error, ValueError):
            return _unsendable()
        template = gettext_noop("The receiver could not be reached, or did not answer in time.")
    except ValueError:
        return _unsendable()
    return Answer(problem=Message(template))


def _read_response(response: requests.Response) -> Answer:
    headers = response.headers
    is_used_up = headers.get("X-RateLimit-Remaining") == "0"
    return Answer(
        response.status_code,
        seconds_to_wait(headers.get("Retry-After", "")),
        limit_resets_after=seconds_to_wait(headers.get("X-RateLimit-Reset-After", ""))
        if is_used_up
        else None,
    )


def is_temporary(status: int) -> bool:
    return status >= 500 or status in (HTTPStatus.REQUEST_TIMEOUT, HTTPStatus.TOO_MANY_REQUESTS)


def _unsendable() -> Answer:
    template = gettext_noop("The address or the API key has characters that cannot be sent. Enter it again.")
    return Answer(problem=Message(template), hopeless=True)


def seconds_to_wait(retry_after: str) -> float | None:
    """Parse a Retry-After header: seconds, with or without a fraction, or a date."""
    try:
        seconds = float(retry_after)
    except ValueError:
        try:
            seconds = Retry().parse_retry_after(retry_after)
        except (InvalidHeader, ValueError, OverflowError):
            return None
    return min(seconds, LONGEST_RETRY_AFTER_SECONDS) if seconds >= 0 else None


class _Session(HTTPSession):
    def get_redirect_target(self, resp: requests.Response) -> None:
        """Ignore redirects. Even where it follows none, requests would read the whole body of one."""


def _session() -> requests.Session:
    config = Config(
        ip_filter_enable=False,  # Its filter is mounted below, with a deadline.
        ip_filter_allow_loopback_ips=False,
        never_redirect=True,
        default_timeout=(CONNECT_SECONDS, ANSWER_SECONDS),
    )
    session = _Session(config)
    session.trust_env = False  # A proxy would resolve the name itself, and .netrc would add passwords.
    for scheme in ("http", "https"):
        allowed = settings.PODIUM_PRIVATE_WEBHOOKS
        session.mount(
            f"{scheme}://",
            _DeadlineAdapter() if allowed else _PublicOnlyAdapter(is_https_proto=scheme == "https"),
        )
    return session


@cache
def _tls_context() -> ssl.SSLContext:
    context = create_urllib3_context()
    context.load_verify_locations(DEFAULT_CA_BUNDLE_PATH)
    context.set_alpn_protocols(["http/1.1"])
    # urllib3 sets them for each connection, but OpenSSL's context must not change while threads share it.
    context.set_alpn_protocols = lambda alpn_protocols: None  # type: ignore[method-assign]
    return context


class _SharedTrustAdapter(HTTPAdapter):
    """Checks certificates against authorities that are loaded once. Loading costs more than a request."""

    def init_poolmanager(self, *args: Any, **kwargs: Any) -> None:
        super().init_poolmanager(*args, ssl_context=_tls_context(), **kwargs)

    def cert_verify(self, conn: Any, *args: Any, **kwargs: Any) -> None:
        super().cert_verify(conn, *args, **kwargs)  # type: ignore[no-untyped-call]
        conn.ca_certs = None


class _DeadlineAdapter(_SharedTrustAdapter):
    """Hangs up at a deadline. A timeout covers one read, so a response that trickles would never meet it."""

    def send(self, *args: Any, **kwargs: Any) -> requests.Response:
        with ExitStack() as self._alarms:
            return super().send(*args, **kwargs)

    def get_connection_with_tls_context(self, *args: Any, **kwargs: Any) -> Any:
        pool: Any = super().get_connection_with_tls_context(*args, **kwargs)
        alarms = self._alarms

        class Connection(pool.ConnectionCls):  # type: ignore[misc]
            def connect(self) -> None:
                super().connect()
                alarm = threading.Timer(ANSWER_SECONDS, _hang_up, [self.sock])
                alarms.callback(alarm.cancel)
                alarm.start()

        pool.ConnectionCls = Connection
        return pool


def _hang_up(connection: socket.socket) -> None:
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)


class _PublicOnlyAdapter(_DeadlineAdapter, IPFilterAdapter):
    """Connects only to public addresses.

    The filter resolves the name once, and uses the very address that it checked.
    """

    def build_connection_pool_key_attributes(self, *args: Any, **kwargs: Any) -> Any:
        host, pool = super().build_connection_pool_key_attributes(*args, **kwargs)
        if url_checks.is_plainly_private(host["host"]):
            raise InvalidIPAddress
        return host, pool
