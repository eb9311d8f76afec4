"""What the server's operator can do for an account."""

import click

from podium.cli.server import _django


@click.command("reset-password")
@click.argument("username")
@click.option(
    "--port",
    default=8000,
    show_default=True,
    type=click.IntRange(1, 65535),
    help="The port that Podium runs on, where PODIUM_URL is not set.",
)
def reset_password(username: str, port: int) -> None:
    """Print a link at which an account's holder chooses a new password. It works once, within an hour."""
    with _django():
        from django.conf import settings

        from tournaments.commands.passwords import reset_path

        click.echo((settings.PODIUM_URL or f"http://localhost:{port}") + reset_path(username))


COMMANDS: list[click.Command] = [reset_password]
