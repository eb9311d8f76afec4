"""Turns what the operator configures into settings, or into a message that names the variable."""

import re
import secrets
import sqlite3
from pathlib import Path
from typing import Any

import environ
import platformdirs
from django.core.exceptions import ImproperlyConfigured

from interchange import write_atomically

# Earlier versions can, rarely, corrupt a write-ahead log that several connections share.
FIRST_SAFE_WAL = (3, 51, 3)
ORIGIN = re.compile(r"https?://([\w.-]+|\[[0-9a-f:]+\])(:\d+)?/?", re.IGNORECASE)
SQLITE_FILE = "podium.sqlite3"
SECRET_KEY_FILE = "secret-key"
APPLICATION_NAME = "podium"  # How PostgreSQL lists our connections.

env = environ.Env()


def data_folder() -> Path:
    folder = Path(env.str("PODIUM_DATA_DIR", "") or platformdirs.user_data_dir("podium", appauthor=False))
    folder = folder.expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot create the data folder {folder}: {error.strerror}. Set PODIUM_DATA_DIR to another."
        ) from error
    return folder


def secret_key(folder: Path) -> str:
    """Generated once and kept, so that a restart signs nobody out."""
    if key := env.str("PODIUM_SECRET_KEY", ""):
        return str(key)
    path = folder / SECRET_KEY_FILE
    path.touch(mode=0o600)
    if not path.read_bytes().strip():
        # Appended, so processes that start together all end up reading the same first line.
        with path.open("a") as file:
            file.write(secrets.token_urlsafe(50) + "\n")
    return path.read_text(encoding="utf-8").strip().splitlines()[0]


def keep_secret_key(folder: Path, key: str) -> None:
    path = folder / SECRET_KEY_FILE
    path.touch(mode=0o600)
    write_atomically(path, f"{key}\n".encode())


def public_url() -> str:
    url: str = env.str("PODIUM_URL", "")
    if url and not ORIGIN.fullmatch(url):
        raise ImproperlyConfigured(
            f"PODIUM_URL is {url!r}. It needs a scheme and a host, and no path: https://podium.example.org"
        )
    return url.lower().removesuffix("/")


def database(folder: Path) -> dict[str, Any]:
    url = env.str("DATABASE_URL", "")
    if url and not url.startswith(("postgres://", "postgresql://")):
        raise ImproperlyConfigured("DATABASE_URL must begin with postgresql://. Unset it to use SQLite.")
    # Pages run on a fixed set of threads, so a connection kept per thread is already a pool.
    kept = {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}
    return (_postgresql(url) if url else _sqlite(folder / SQLITE_FILE)) | kept


def _postgresql(url: str) -> dict[str, Any]:
    config: dict[str, Any] = env.db_url_config(url)
    config["OPTIONS"] = {
        "connect_timeout": 5,
        **config.get("OPTIONS", {}),
        "application_name": APPLICATION_NAME,
    }
    return config


def _sqlite(path: Path) -> dict[str, Any]:
    journal = "WAL" if sqlite3.sqlite_version_info >= FIRST_SAFE_WAL else "DELETE"
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": path,
        "OPTIONS": {
            # A transaction that asks for the write lock halfway fails at once instead of waiting its turn.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            # FULL does not sync the journal's removal, so a power cut could undo the latest commit.
            "init_command": f"PRAGMA journal_mode={journal}; PRAGMA synchronous=EXTRA; PRAGMA fullfsync=ON",
        },
    }
