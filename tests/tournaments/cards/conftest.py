import pytest
from django.test import Client

from tests.scryfall import mock_scryfall
from tournaments.cards import storing
from tournaments.jobs import running, views, waiting
from tournaments.models import Account


def browser_of(account):
    client = Client(headers={"Accept": "text/html"})
    client.force_login(account)
    return client


@pytest.fixture
def first(db):
    """The server's first organizer. `owner` is any other."""
    return Account.objects.create(username="first", is_superuser=True)


@pytest.fixture
def first_browser(first):
    return browser_of(first)


@pytest.fixture
def owner_browser(owner):
    return browser_of(owner)


@pytest.fixture
def scryfall(settings):
    with mock_scryfall() as mock:
        settings.PODIUM_SCRYFALL_URL = mock.url
        yield mock


@pytest.fixture
def held(monkeypatch):
    """No worker comes until the test calls `run_jobs`."""
    monkeypatch.setattr(waiting.run_jobs, "apply_async", lambda *args, **options: None)
    monkeypatch.setattr(views, "MOMENT", views.MOMENT * 0)


@pytest.fixture
def after_each_card(monkeypatch):
    """Takes a function, which a load then calls between its steps of one card each."""
    monkeypatch.setattr(storing, "CARDS_AT_ONCE", 1)
    # On its runner's own connection, PostgreSQL's lock would look free and the runner dead.
    monkeypatch.setattr(waiting, "rescue", lambda job: None)
    monkeypatch.setattr(running, "_REPORT_SECONDS", 0)
    return lambda function: monkeypatch.setattr(storing, "let_others_write", lambda seconds: function())
