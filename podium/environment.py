"""Turns what the operator configures into settings, or into a message that names the variable."""

import secrets
import sqlite3
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ
import platformdirs
from django.core.exceptions import ImproperlyConfigured

# Earlier versions can, rarely, corrupt a write-ahead log that several connections share.
FIRST_SAFE_WAL = (3, 51, 3)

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
    path = folder / "secret-key"
    if not path.exists():
        # Linked into place when whole, so processes that start together all read the same key.
        with tempfile.NamedTemporaryFile("w", dir=folder) as draft, suppress(FileExistsError):
            print(secrets.token_urlsafe(50), file=draft, flush=True)
            path.hardlink_to(draft.name)
    return path.read_text().strip()


def public_url() -> str:
    url = env.str("PODIUM_URL", "")
    parts = urlsplit(url)
    if url and not (parts.scheme in ("http", "https") and parts.hostname and parts.path in ("", "/")):
        raise ImproperlyConfigured(
            f"PODIUM_URL is {url!r}. It needs a scheme and a host, and no path: https://podium.example.org"
        )
    return f"{parts.scheme}://{parts.netloc}" if url else ""


def database(folder: Path) -> dict[str, Any]:
    url = env.str("DATABASE_URL", "")
    if url and urlsplit(url).scheme not in ("postgres", "postgresql"):
        raise ImproperlyConfigured("DATABASE_URL must begin with postgresql://. Unset it to use SQLite.")
    # Pages run on a fixed set of threads, so a connection kept per thread is already a pool.
    kept = {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}
    return (_postgresql(url) if url else _sqlite(folder / "podium.sqlite3")) | kept


def _postgresql(url: str) -> dict[str, Any]:
    config: dict[str, Any] = env.db_url_config(url)
    config.setdefault("OPTIONS", {}).setdefault("connect_timeout", 5)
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
            "init_command": f"PRAGMA journal_mode={journal}; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON",
        },
    }
