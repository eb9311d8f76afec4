import pytest
from django.test import Client

from tournaments.history import jobs as history_jobs
from tournaments.jobs import sizes, views, waiting
from tournaments.registration import jobs as registration_jobs


@pytest.fixture
def all_big(monkeypatch):
    """Makes a job of the smallest work."""
    for name in ("BIG_TO_WRITE", "BIG_TO_READ", "BIG_FILE_BYTES", "BIG_LIST_BYTES"):
        monkeypatch.setattr(sizes, name, 0)
    monkeypatch.setattr(history_jobs, "_BIG_CHANGE_ROWS", 0)
    monkeypatch.setattr(registration_jobs, "_LONG_LIST", 0)


@pytest.fixture
def held(all_big, monkeypatch):
    """No worker comes until the test calls `run_jobs`."""
    monkeypatch.setattr(waiting.run_jobs, "apply_async", lambda *args, **options: None)
    monkeypatch.setattr(views, "MOMENT", views.MOMENT * 0)


@pytest.fixture
def browser(owner):
    """The owner's. Unlike a program, it asks for HTML."""
    client = Client(headers={"Accept": "text/html,*/*;q=0.8"})
    client.force_login(owner)
    return client
