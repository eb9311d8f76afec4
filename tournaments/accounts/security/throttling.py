"""Holds back whoever guesses codes or passwords, in a room where everyone has one address.

Only wrong codes count. A browser that sends too many is paused. A guesser can drop cookies, and is then
one with the room, so the address is never paused: it has to say whose code each one is. A guess can then
hit one player or event, not any on the server, and the codes are long enough for that at any speed.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac

from rulebook.messages import RuleError, gettext_noop
from tournaments.accounts.security.networks import network_of
from tournaments.models.account import Attempt

WINDOW = timedelta(minutes=5)
MOST_PER_BROWSER = 10
MOST_PER_NETWORK = 100
MOST_NAMES_PER_PASSWORD = 5
MOST_PASSWORDS_PER_BROWSER = 20
MOST_RECORDED = 500  # Past this, a flood writes nothing, and so does not compete with results.


class UnknownCodeError(RuleError):
    """The code matches no event or player."""


class ThrottledError(RuleError):
    """Too many wrong guesses came before this one, which was not looked at."""


class NameNeededError(ThrottledError):
    """The code will be looked at once it comes with a name."""


@dataclass(frozen=True)
class Caller:
    network: str
    browser: str  # Empty for a program, or a browser on its first visit.

    @classmethod
    def of(cls, request: HttpRequest) -> "Caller":
        cookie = request.COOKIES.get(settings.CSRF_COOKIE_NAME, "")
        return cls(_hashed(network_of(request.META.get("REMOTE_ADDR", ""))), cookie and _hashed(cookie))


def _hashed(text: str) -> str:
    return salted_hmac("throttling", text, algorithm="sha256").hexdigest()


def _recent(source: str) -> QuerySet[Attempt]:
    return Attempt.objects.filter(source=source, at__gt=timezone.now() - WINDOW)


@transaction.atomic
def _record(source: str, browser: str = "") -> None:
    Attempt.objects.filter(at__lte=timezone.now() - WINDOW).delete()
    Attempt.objects.create(source=source, browser=browser)


@contextmanager
def guessing(caller: Caller, *, named: bool) -> Iterator[bool]:
    """Throttle the look-up of a code, and yield whether the name has to match too.

    Use it outside any transaction.
    """
    misses = _recent(caller.network).aggregate(
        everyone=Count("pk"), own=Count("pk", filter=Q(browser=caller.browser))
    )
    if caller.browser and misses["own"] >= MOST_PER_BROWSER:
        raise ThrottledError(
            "throttled",
            gettext_noop("Too many wrong codes. Wait five minutes, or ask staff for a personal link."),
        )
    needs_name = misses["everyone"] >= MOST_PER_NETWORK
    if needs_name and not named:
        raise NameNeededError(
            "name_needed",
            gettext_noop("Many wrong codes have come from this network, so a code needs a name with it."),
        )
    try:
        yield needs_name
    except UnknownCodeError:
        if misses["everyone"] < MOST_RECORDED:
            _record(caller.network, caller.browser)
        raise


@dataclass(frozen=True)
class PasswordGuess:
    """One try at signing in, counted across names. django-axes counts the tries at each name."""

    caller: Caller
    username: str
    password: str = field(repr=False)

    def check(self) -> None:
        """Refuse a password, or a browser, that has been wrong too often. Never a whole address."""
        names = _recent(self._password_source).values("browser").distinct()
        by_browser = _recent(self._network_source).filter(browser=self.caller.browser)
        if names.count() >= MOST_NAMES_PER_PASSWORD or (
            self.caller.browser and by_browser.count() >= MOST_PASSWORDS_PER_BROWSER
        ):
            raise ThrottledError(
                "throttled",
                gettext_noop(
                    "Too many wrong passwords. Wait five minutes, or use a browser that has signed in before."
                ),
            )

    def record_as_wrong(self) -> None:
        _record(self._password_source, _hashed(self.username))
        _record(self._network_source, self.caller.browser)

    @property
    def _password_source(self) -> str:
        # So few digits that no password can be worked out from them: a wrong one is often nearly right.
        return f"password {_hashed(self.password)[:4]}"

    @property
    def _network_source(self) -> str:
        return _hashed(f"passwords from {self.caller.network}")


def is_first_in_window(what: str) -> bool:
    source = _hashed(what)
    if _recent(source).exists():
        return False
    _record(source)
    return True
