"""Makes every form safe to send twice: the repeat does nothing, and gets the first one's response.

Django masks the CSRF token anew each time that it renders a page. The same token, URL and fields
therefore mean a double click, a reload or a retry, while the same choice on a newer page is a new form.
"""

import base64
import hashlib
import json
import logging
import zlib
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from dataclasses import dataclass, field
from datetime import timedelta
from http import HTTPStatus
from typing import Any

from cryptography.fernet import Fernet
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.middleware.csrf import CSRF_TOKEN_LENGTH
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from podium.outages import OUTAGES, unavailable
from podium.storage.locks import one_at_a_time
from tournaments.models import SentForm
from tournaments.web.visits import referrer_of

logger = logging.getLogger(__name__)

WITH_OWN_KEY = {"public:report"}  # A whole room sends these at once, and each already counts once.
DOUBLE_CLICK = timedelta(seconds=10)  # A repeat after this may be meant, so it is told that it did nothing.


def _fingerprint(request: HttpRequest) -> str:
    files = []
    for name, uploads in request.FILES.lists():
        for upload in uploads:
            files.append((name, upload.name, hashlib.file_digest(upload, "sha256").hexdigest()))
            upload.seek(0)
    sent = json.dumps([request.get_full_path(), sorted(request.POST.lists()), files])
    return salted_hmac("resending.form", sent, algorithm="sha256").hexdigest()


@dataclass(frozen=True)
class _Sender:
    """One form from one browser. Whoever signs in there next is another sender, and gets no response."""

    secret: str

    @classmethod
    def of(cls, fingerprint: str, cookies: Mapping[str, str]) -> "_Sender":
        names = (settings.SESSION_COOKIE_NAME, settings.CSRF_COOKIE_NAME)
        return cls(json.dumps([fingerprint, *(cookies.get(name, "") for name in names)]))

    @property
    def key(self) -> str:
        return salted_hmac("resending.key", self.secret, algorithm="sha256").hexdigest()

    def seal(self, response: HttpResponse) -> str:
        cookies = [cookie.OutputString() for cookie in response.cookies.values()]
        head = json.dumps([response.status_code, dict(response.headers), cookies]).encode()
        return self._fernet.encrypt(zlib.compress(head + b"\n" + response.content)).decode()

    def unseal(self, sealed: str) -> HttpResponse:
        head, content = zlib.decompress(self._fernet.decrypt(sealed)).split(b"\n", 1)
        status, headers, cookies = json.loads(head)
        location = headers.get("Location")
        response = HttpResponseRedirect(location) if location else HttpResponse(content)
        response.status_code = status
        for name, value in headers.items():
            response[name] = value
        for cookie in cookies:
            response.cookies.load(cookie)
        return response

    @property
    def _fernet(self) -> Fernet:
        key = salted_hmac("resending.response", self.secret, algorithm="sha256").digest()
        return Fernet(base64.urlsafe_b64encode(key))


@dataclass
class _Sending:
    """What the middleware knows of one request."""

    locks: ExitStack = field(default_factory=ExitStack)
    fingerprint: str = ""  # Only of a form that goes on to its view.
    earlier_messages: int = 0


class ResendingMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        if request.method != "POST":
            return self.get_response(request)
        sending = request.META["podium.sending"] = _Sending()
        with sending.locks:
            response = self.get_response(request)
            if sending.fingerprint and isinstance(response, HttpResponse):
                _remember_if_accepted(request, sending, response)
        return response

    def process_view(self, request: HttpRequest, view: Any, *arguments: Any) -> HttpResponse | None:
        """Before the CSRF check, which would refuse the repeat of a form that signed someone in."""
        if not _is_rendered_form(request, view):
            return None
        sending, fingerprint = request.META["podium.sending"], _fingerprint(request)
        sender = _Sender.of(fingerprint, request.COOKIES)
        try:
            sending.locks.enter_context(one_at_a_time(fingerprint))
            first = SentForm.objects.filter(key=sender.key).first()
        except (*OUTAGES, OSError) as error:
            return unavailable(request, error)
        if first:
            return _repeat(request, sender, first)
        sending.fingerprint, sending.earlier_messages = fingerprint, len(_messages(request))
        return None


def _is_rendered_form(request: HttpRequest, view: Any) -> bool:
    """A program may send the cookie's unmasked token with every form, and means each one."""
    return (
        request.method == "POST"
        and not getattr(view, "csrf_exempt", False)
        and getattr(request.resolver_match, "view_name", None) not in WITH_OWN_KEY
        and len(request.POST.get("csrfmiddlewaretoken", "")) == CSRF_TOKEN_LENGTH
    )


def _messages(request: HttpRequest) -> Any:
    """Counting them leaves them to be shown."""
    return messages.get_messages(request)


def _remember_if_accepted(request: HttpRequest, sending: _Sending, response: HttpResponse) -> None:
    said = list(_messages(request))[sending.earlier_messages :]
    if response.status_code >= HTTPStatus.BAD_REQUEST or any(each.level >= messages.ERROR for each in said):
        return
    # The repeat comes with the cookies from before this response or with those after it.
    after = request.COOKIES | {name: cookie.value for name, cookie in response.cookies.items()}
    senders = {_Sender.of(sending.fingerprint, cookies) for cookies in (request.COOKIES, after)}
    rows = [SentForm(key=sender.key, response=sender.seal(response)) for sender in senders]
    try:
        SentForm.objects.bulk_create(rows, ignore_conflicts=True)
    except OUTAGES as error:  # The form has acted, so its response must go out.
        logger.warning("A form could not be noted as sent: %s.", error)


def _repeat(request: HttpRequest, sender: _Sender, first: SentForm) -> HttpResponse:
    response = (
        sender.unseal(first.response) if first.response else HttpResponseRedirect(referrer_of(request) or "/")
    )
    is_late = not first.response or timezone.now() - first.sent_at > DOUBLE_CLICK
    if is_late and response.has_header("Location"):
        messages.info(request, _("That form had already been sent, so nothing was done a second time."))
    return response
