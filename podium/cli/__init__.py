"""The `podium` command."""

from typing import Any

import click

from interchange.text import one_line
from podium.cli import accounts, deck, file_commands, season, server


class _OneLineUsageError(click.ClickException):
    exit_code = click.UsageError.exit_code


class _Group(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except click.UsageError as error:
            command = (error.ctx or ctx).command_path
            raise _OneLineUsageError(f"{one_line(error.format_message())} (See {command} --help.)") from None


@click.group(
    cls=_Group,
    commands=[
        *file_commands.COMMANDS,
        *season.COMMANDS,
        *deck.COMMANDS,
        *server.COMMANDS,
        *accounts.COMMANDS,
    ],
)
@click.version_option(package_name="podium")
def main() -> None:
    """Run card-game tournaments. Only the commands for the server need a database."""
