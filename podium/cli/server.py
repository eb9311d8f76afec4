"""The commands that need the database. Each imports Django itself, so that the others start without it."""

import errno
import io
import os
import socket
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import urlsplit

import click

from interchange import write_atomically
from interchange.text import one_line
from podium.cli.files import about, shown
from rulebook.messages import RuleError
from tournaments.core import command_line

URL_FILE = "server-url"  # In the data folder: the address at which the server last ran.


@click.command()
@click.option("--host", default="0.0.0.0", show_default=True, help="The address to listen on.")
@click.option("--port", default=8000, show_default=True, type=click.IntRange(0, 65535), help="The port.")
@click.option(
    "--migrate/--no-migrate", default=True, help="Bring the database up to date first (the default)."
)
def serve(host: str, port: int, migrate: bool) -> None:
    """Run the server. Its data lives in PODIUM_DATA_DIR, by default your user's data folder."""
    from podium.network import urls_of

    # First, so that a second start changes nothing, the first organizer's link included.
    listener = _listen(host, port)
    configured = os.environ.get("PODIUM_URL")
    url, *other_urls = [configured] if configured else urls_of(*listener.getsockname()[:2])
    os.environ["PODIUM_URL"] = url
    with _django():
        from django.conf import settings

        from podium import server
        from podium.storage import locks
        from tournaments.accounts.commands.accounts import first_organizer_path

        with locks.changing_schema:
            click.get_current_context().with_resource(locks.only_server())
            (_upgrade if migrate else _require_upgraded)()
        invitation = first_organizer_path()
    with suppress(OSError):  # On a full disk, pages can still be read.
        write_atomically(settings.PODIUM_DATA_DIR / URL_FILE, settings.PODIUM_URL.encode())
    _show_address(settings.PODIUM_URL, other_urls)
    if invitation:
        click.echo("Create the first organizer with this link, which works once:")
        click.secho(f"  {settings.PODIUM_URL}{invitation}\n", bold=True)
    click.echo(f"Data folder: {settings.PODIUM_DATA_DIR}")
    click.echo(f"Forgotten password: {command_line.reset_command()}")
    click.echo("Press Ctrl+C to stop.")
    server.run(listener)


@click.command()
@click.argument("username")
def token(username: str) -> None:
    """Print a new API token for an organizer, who is created if needed."""
    with _django():
        from tournaments.accounts.commands.accounts import issue_api_token

        _upgrade()
        click.echo(issue_api_token(username))


@click.command("load-cards")
@click.argument("file")
def load_cards(file: str) -> None:
    """Make Scryfall's Oracle Cards FILE the card catalog. The server can go on running."""
    with _django():
        from tournaments.cards.commands import load_as_operator

        _upgrade()
        with about(file), Path(file).open("rb") as cards:
            click.echo(f"Cards in the catalog: {load_as_operator(cards, file).card_count:,}")


@click.command()
def migrate() -> None:
    """Bring the database up to date, backing it up first. `serve` does this too."""
    with _django():
        _upgrade()


@click.command()
@click.argument("file")
def backup(file: str) -> None:
    """Write every event and account to FILE. The server can go on running."""
    with _django(), about(file):
        from podium.storage.backups import back_up

        back_up(Path(file))
    click.echo(f"Backed up to {shown(file)}. It holds the server's secrets, so keep it private.")


@click.command()
@click.argument("file")
def restore(file: str) -> None:
    """Replace every event and account with those in FILE, keeping a backup of what was there.

    Stop the server first.
    """
    with _django(), about(file):
        from podium.storage import backups

        restored = backups.restore(Path(file))
    click.echo(f"Restored the backup of {one_line(restored.made_at)}. Events: {restored.events}.")
    if restored.kept:
        click.echo(f"What was there before is kept in {restored.kept}")
    if not restored.keeps_sessions:
        click.echo(
            "Warning: PODIUM_SECRET_KEY is not the backup's key, so staff must sign in again.", err=True
        )


def _upgrade() -> None:
    from podium.storage.upgrading import upgrade

    upgrade(lambda path: click.echo(f"Upgrading the database. It was first backed up to {path}", err=True))


def _require_upgraded() -> None:
    from podium.storage.databases import live
    from podium.storage.schema import Schema

    schema = Schema(live())
    schema.refuse_if_newer()
    if schema.pending:
        raise click.ClickException(
            f"The database is not up to date. Run “{command_line.command('migrate')}” first."
        )


@contextmanager
def _django() -> Iterator[None]:
    """Sets Django up, and turns what the operator can put right into one line."""
    import django
    from django.core.exceptions import ImproperlyConfigured
    from django.db import DatabaseError

    os.environ["DJANGO_SETTINGS_MODULE"] = "podium.settings"
    try:
        django.setup()
        yield
    except (ImproperlyConfigured, RuleError) as error:
        raise click.ClickException(str(error)) from error
    except (DatabaseError, sqlite3.DatabaseError) as error:
        cause = str(error).partition("\n")[0]
        way_out = (
            "Check DATABASE_URL."
            if os.environ.get("DATABASE_URL")
            else "Check PODIUM_DATA_DIR and its disk's free space. "
            f"If it is damaged, use “{command_line.command('restore', 'FILE')}”."
        )
        raise click.ClickException(f"Cannot use the database: {cause}. {way_out}") from error
    except OSError as error:
        raise click.ClickException(
            f"Cannot use the data folder: {error.strerror}. Check PODIUM_DATA_DIR and its disk's free space."
        ) from error


def _listen(host: str, port: int) -> socket.socket:
    from podium.network import listen

    try:
        return listen(host, port)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            problem = f"Port {port} is taken. Is Podium already running? Stop it, or choose another port."
        else:
            problem = f"Cannot listen on {host}, port {port}: {error.strerror}. Check --host and --port."
        raise click.ClickException(problem) from error


def _show_address(url: str, other_urls: list[str]) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # Not every encoding has the QR code's blocks.
    click.echo(f"\nPodium is running at {click.style(url, bold=True)}\n")
    if urlsplit(url).hostname in ("127.0.0.1", "::1", "localhost"):
        click.echo(
            "Only this computer can open it. For phones, join their network and start without --host.\n"
        )
        return
    click.echo(f"Phones can open that address or scan this code:\n\n{_qr_code(url)}\n")
    if other_urls:
        click.echo(f"If they cannot reach it, set PODIUM_URL to one of: {', '.join(other_urls)}\n")


def _qr_code(url: str) -> str:
    import segno

    drawing = io.StringIO()
    segno.make_qr(url).terminal(drawing, compact=True, border=2)
    # The blocks are the light modules, so the terminal's own colours could invert the code.
    lines = drawing.getvalue().splitlines()
    return "\n".join("  " + click.style(line, fg="bright_white", bg="black") for line in lines)


COMMANDS: list[click.Command] = [serve, token, load_cards, migrate, backup, restore]
