"""Arguments and options that several commands take."""

from collections.abc import Callable, Sequence
from typing import Any

import click

Settings = Sequence[tuple[str, str]]
Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]

files_argument = click.argument("files", metavar="FILE...", nargs=-1, required=True)


def set_option(purpose: str) -> Decorator:
    return click.option(
        "--set",
        "settings",
        multiple=True,
        metavar="PARAM=VALUE",
        callback=_split_settings,
        help=f"{purpose}; `podium params` lists them. May be repeated.",
    )


def _split_settings(context: click.Context, option: click.Parameter, texts: Sequence[str]) -> Settings:
    parts = [text.partition("=") for text in texts]
    for name, equals, _ in parts:
        if not equals:
            raise click.ClickException(f"--set takes PARAM=VALUE, such as win_points=5, not {name!r}.")
    return [(name.strip(), value) for name, _, value in parts]
