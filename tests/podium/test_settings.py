import logging
import secrets
import sqlite3
import stat
from contextlib import closing

import pytest
from django.contrib.auth import authenticate
from django.core.exceptions import ImproperlyConfigured
from django.db import OperationalError, connection
from django.urls import include, path

from podium import environment
from podium.logs import HidePaths
from tests.servers import laptop_environment, run_python


def test_the_secret_key_is_private_and_the_same_for_everyone_who_starts_together(tmp_path, monkeypatch):
    keys = []

    def overtaken(length):
        monkeypatch.undo()
        keys.append(environment.secret_key(tmp_path))
        return secrets.token_urlsafe(length)

    monkeypatch.setattr(secrets, "token_urlsafe", overtaken)
    key = environment.secret_key(tmp_path)
    assert keys == [key]
    assert len(key) >= 50
    assert stat.S_IMODE((tmp_path / "secret-key").stat().st_mode) == 0o600


def test_an_emptied_key_file_gets_a_new_key(tmp_path):
    (tmp_path / "secret-key").touch()
    assert environment.secret_key(tmp_path)


def test_a_data_folder_that_cannot_be_made_is_named(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("PODIUM_DATA_DIR", str(tmp_path / "file" / "data"))
    with pytest.raises(ImproperlyConfigured, match="PODIUM_DATA_DIR"):
        environment.data_folder()


def test_the_url_loses_its_last_slash(monkeypatch):
    monkeypatch.setenv("PODIUM_URL", "HTTPS://podium.test/")
    assert environment.public_url() == "https://podium.test"


@pytest.mark.parametrize(
    "url", ["podium.test", "podium.test:80", "ftp://a", "http://", "http://a/b", "http://["]
)
def test_a_url_that_phones_could_not_use_is_refused(monkeypatch, url):
    monkeypatch.setenv("PODIUM_URL", url)
    with pytest.raises(ImproperlyConfigured, match="PODIUM_URL"):
        environment.public_url()


def test_a_database_other_than_postgresql_is_refused(tmp_path, monkeypatch):
    monkeypatch.setenv("DATABASE_URL", "mysql:///podium")
    with pytest.raises(ImproperlyConfigured, match="postgresql://"):
        environment.database(tmp_path)


@pytest.mark.parametrize(("version", "journal"), [((3, 51, 2), "DELETE"), ((3, 51, 3), "WAL")])
def test_sqlite_writes_ahead_only_where_that_is_safe(tmp_path, monkeypatch, version, journal):
    monkeypatch.delenv("DATABASE_URL", raising=False)
    monkeypatch.setattr(sqlite3, "sqlite_version_info", version)
    assert f"journal_mode={journal};" in environment.database(tmp_path)["OPTIONS"]["init_command"]


def test_a_commit_on_sqlite_is_synced_down_to_its_folder(tmp_path, monkeypatch):
    monkeypatch.delenv("DATABASE_URL", raising=False)
    with closing(sqlite3.connect(tmp_path / "any.sqlite3")) as database:
        database.executescript(environment.database(tmp_path)["OPTIONS"]["init_command"])
        assert database.execute("PRAGMA synchronous").fetchone() == (3,)  # EXTRA


def test_behind_https_the_deployment_checks_pass(tmp_path):
    https = laptop_environment(tmp_path, PODIUM_URL="https://podium.test")
    done = run_python(https, "manage.py", "check", "--deploy", "--tag", "security", "--fail-level", "WARNING")
    assert done.returncode == 0, done.stderr


@pytest.mark.django_db
def test_wrong_passwords_lock_out_one_name_at_one_address(rf, settings, django_user_model):
    def signs_in(name, address, password="right"):
        return bool(authenticate(rf.post("/", REMOTE_ADDR=address), username=name, password=password))

    for name in "ab":
        django_user_model.objects.create_user(name, password="right")
    for _ in range(settings.AXES_FAILURE_LIMIT):
        signs_in("a", "127.0.0.1", "wrong")
    assert not signs_in("a", "127.0.0.1")
    assert signs_in("b", "127.0.0.1")
    assert signs_in("a", "127.0.0.2")


@pytest.mark.django_db
def test_healthz_answers_under_any_name(client, settings):
    settings.CELERY_BROKER_URL = ""
    answer = client.get("/healthz", headers={"host": "judges-laptop.local:8000"})
    assert (answer.status_code, answer.json()) == (200, {"database": "ok", "broker": "none"})
    assert "default-src 'self'" in answer["Content-Security-Policy"]


@pytest.mark.django_db
def test_healthz_reports_a_database_that_is_down(client):
    def down(*query):
        raise OperationalError

    with connection.execute_wrapper(down):
        assert client.get("/healthz").status_code == 503


def test_static_files_are_compressed_and_not_sent_twice(client):
    url, gzip = "/static/rest_framework/css/default.css", {"accept-encoding": "gzip"}
    first = client.get(url, headers=gzip)
    assert first["Content-Encoding"] == "gzip"
    again = client.get(url, headers={**gzip, "if-none-match": first["ETag"]})
    assert (again.status_code, again.getvalue()) == (304, b"")


def broken_view(request, token):
    raise ValueError("broken")


urlpatterns = [path("p/<token>/", broken_view), path("", include("podium.urls"))]


@pytest.mark.urls(__name__)
def test_a_failed_request_is_logged_by_its_route_and_not_its_path(client, caplog):
    assert any(isinstance(each, HidePaths) for handler in logging.root.handlers for each in handler.filters)
    client.raise_request_exception = False
    client.get("/p/s3cret/")
    assert "GET /p/<token>/ answered 500" in caplog.text
    assert "ValueError: broken" in caplog.text
    assert "s3cret" not in caplog.text
