"""How the file commands read, write and complain."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import click

from interchange import read_event, write_atomically
from interchange.formats import Format, format_for
from interchange.player_lists import list_as_event, may_be_list, parse_choices
from interchange.text import one_line
from rulebook.limits import MAX_FILE_BYTES
from rulebook.messages import Message, RuleError
from rulebook.snapshot import Tournament


def shown(path: str) -> str:
    return one_line(click.format_filename(path))


@contextmanager
def about(path: str) -> Iterator[None]:
    """Turn a refusal, ours or the system's, into one line that names the file."""
    try:
        yield
    except BrokenPipeError:
        raise  # The reader has seen enough, and click leaves quietly.
    except (RuleError, OSError) as error:
        cause = f"{error.strerror}." if isinstance(error, OSError) else _with_way_out(error)
        raise click.ClickException(f"{shown(path)}: {one_line(cause)}") from error


def _with_way_out(error: RuleError) -> str:
    if error.code == "unknown_scoring":
        return f"{error} For standings alone, add --set scoring_logic=NAME."
    if error.code == "not_an_event":
        return f"{error} The commands convert and validate take --preset NAME."
    return str(error)


def warn(path: str, messages: Sequence[Message], lead: str = "") -> None:
    for message in messages:
        click.echo(f"Warning: {shown(path)}: {lead}{one_line(str(message))}", err=True)


def load(path: str, preset: str | None = None, choices: Sequence[str] = ()) -> Tournament:
    """The `preset` and `choices` are for a list of players."""
    with about(path), Path(path).open("rb") as file:
        # One byte past the limit is enough for the reader to refuse it.
        data = file.read(MAX_FILE_BYTES + 1)
        if may_be_list(data, path):
            imported = list_as_event(data, path, preset, parse_choices(choices))
        else:
            imported = read_event(data)
    warn(path, imported.warnings)
    return imported.tournament


def save(path: str, tournament: Tournament, chosen: Format | None = None) -> None:
    """In the chosen format, or else the one that the file's ending names."""
    chosen = chosen or format_for(path)
    with about(path):
        write_atomically(path, chosen.export(tournament))
    if not chosen.holds_all:
        warn(path, chosen.losses(tournament), lead="Not kept: ")


def for_each(
    paths: Sequence[str], work: Callable[[str, Tournament], None], read: Callable[[str], Tournament] = load
) -> None:
    """Work through every file, and fail at the end if any of them was bad."""
    failed = False
    for path in paths:
        try:
            with about(path):
                work(path, read(path))
        except click.ClickException as error:
            error.show()
            failed = True
    if failed:
        raise click.exceptions.Exit(1)
