"""What the server's operator can do for an account."""

import click

from podium.cli.server import URL_FILE, _django


@click.command("reset-password")
@click.argument("username")
@click.option(
    "--port",
    type=click.IntRange(1, 65535),
    help="Link to this port on localhost, not to the address at which Podium last ran. PODIUM_URL wins.",
)
def reset_password(username: str, port: int | None) -> None:
    """Print a link at which an account's holder chooses a new password. It works once, within an hour."""
    with _django():
        from tournaments.accounts.commands.passwords import reset_path

        click.echo(_server_url(port) + reset_path(username))


def _server_url(port: int | None) -> str:
    from django.conf import settings

    noted = settings.PODIUM_DATA_DIR / URL_FILE
    if settings.PODIUM_URL:
        return settings.PODIUM_URL
    if port is None and noted.exists():
        return noted.read_text(encoding="utf-8")
    return f"http://localhost:{port or 8000}"


COMMANDS: list[click.Command] = [reset_password]
