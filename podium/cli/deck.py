"""`podium deck`: decklists counted and checked, from files alone."""

import json
from collections.abc import Sequence
from pathlib import Path

import click

from interchange.decks.cards import MemoryCatalog
from interchange.decks.checking import check_decks
from interchange.decks.model import CheckedDeck
from interchange.decks.reading import read_decklist
from interchange.decks.scryfall import read_cards
from interchange.text import decoded
from podium.cli.files import about, shown
from podium.cli.options import files_argument
from rulebook.deck_formats import DECK_FORMATS

_MAX_BYTES = 2**20


@click.command()
@files_argument
@click.option(
    "--rules",
    type=click.Choice(list(DECK_FORMATS), case_sensitive=False),
    required=True,
    help="The format that the decks are for.",
)
@click.option("--cards", metavar="FILE", help="Scryfall's Oracle Cards file, to check Magic cards against.")
def deck(files: Sequence[str], rules: str, cards: str | None) -> None:
    """Print the counts and problems of each decklist, as one JSON object a line."""
    deck_format = DECK_FORMATS[rules]
    catalog = None if cards is None else _catalog(cards)
    paths, decks = [], []
    for path in files:
        try:
            decks.append(read_decklist(_text(path), deck_format))
            paths.append(path)
        except click.ClickException as error:
            error.show()
    click.echo("".join(map(_as_line, paths, check_decks(decks, deck_format, catalog))), nl=False)
    if len(paths) < len(files):
        raise click.exceptions.Exit(1)


def _catalog(path: str) -> MemoryCatalog:
    with about(path), Path(path).open("rb") as file:
        return MemoryCatalog(read_cards(file))


def _text(path: str) -> str:
    with about(path), Path(path).open("rb") as file:
        data = file.read(_MAX_BYTES + 1)
    if len(data) > _MAX_BYTES:
        raise click.ClickException(f"{shown(path)}: The file is over 1 MiB, which is too long for one deck.")
    if (text := decoded(data)) is None:
        raise click.ClickException(f"{shown(path)}: This is not a text file. Export the deck as text.")
    return str(text)


def _as_line(path: str, checked: CheckedDeck) -> str:
    row = {
        "file": path,
        "main": checked.deck.main_count,
        "sideboard": checked.deck.sideboard_count,
        "commanders": checked.commanders,
        "problems": [str(problem.message) for problem in checked.problems],
    }
    return f"{json.dumps(row)}\n"


COMMANDS: list[click.Command] = [deck]
