"""`podium season`: a season's table and ratings, from files alone."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

import click

from interchange.spreadsheets import csv_bytes
from interchange.text import aligned, one_line
from podium.cli.options import Settings, files_argument, set_option
from podium.cli.season_files import read_season
from rulebook.messages import RuleError
from rulebook.params import Values
from scoring.seasons import (
    DEFAULT_SEASON_PRESET,
    SEASON_PRESETS,
    STARTING_RATING,
    EventResults,
    SeasonRow,
    rate,
    season_param,
    season_table,
    shown,
)


@click.command()
@files_argument
@click.option(
    "--preset",
    type=click.Choice(list(SEASON_PRESETS), case_sensitive=False),
    default=DEFAULT_SEASON_PRESET,
    show_default=True,
    help="The settings to start from.",
)
@set_option("Change one of the season's settings")
@click.option(
    "--format",
    "format_",
    type=click.Choice(["plain", "csv", "jsonl"], case_sensitive=False),
    default="plain",
    show_default=True,
)
def season(files: Sequence[str], preset: str, settings: Settings, format_: str) -> None:
    """Print the table of a season made of these events, with ratings."""
    rules = _rules(preset, settings)
    events, names = read_season(files)
    table, ratings = season_table(rules, events), _ratings(events)
    if format_ == "jsonl":
        rows = (_as_json(row, names, ratings) for row in table)
        click.echo("".join(f"{json.dumps(row)}\n" for row in rows), nl=False)
        return
    cells = _as_text(table, names, ratings, with_qualified=rules["minimum_events"] > 0)
    click.echo(csv_bytes(cells) if format_ == "csv" else f"{aligned(cells)}\n".encode(), nl=False)


def _rules(preset: str, settings: Settings) -> Values:
    try:
        changed = {name: season_param(name).parse(text) for name, text in settings}
    except RuleError as error:
        raise click.ClickException(one_line(str(error))) from error
    return {**SEASON_PRESETS[preset].rules, **changed}


def _ratings(events: Sequence[EventResults]) -> dict[str, float]:
    """Each person's rating in the game of which they have played the most matches."""
    games = rate(events)
    if len(games) > 1:
        click.echo(
            "Warning: these events are of several games. Each rating is for the person's most played game.",
            err=True,
        )
    ratings = [(person, rating) for game in games.values() for person, rating in game.items()]
    return {person: rating.value for person, rating in sorted(ratings, key=lambda pair: pair[1].matches)}


def _as_json(row: SeasonRow, names: Mapping[str, str], ratings: Mapping[str, float]) -> dict[str, Any]:
    return {
        "rank": row.rank,
        "name": names[row.person],
        "points": int(row.total) if row.total == int(row.total) else float(row.total),
        "events": row.events,
        "rating": ratings.get(row.person, STARTING_RATING),
        "events_won": row.events_won,
        "qualified": row.qualified,
    }


def _as_text(
    table: Sequence[SeasonRow], names: Mapping[str, str], ratings: Mapping[str, float], with_qualified: bool
) -> list[list[str]]:
    """The header, then the rows."""
    lines = [["rank", "name", "points", "events", "rating", "events_won", "qualified"]]
    for row in table:
        rating = round(ratings.get(row.person, STARTING_RATING))
        values = (row.rank, names[row.person], shown(row.total), row.events, rating, row.events_won)
        lines.append([*map(str, values), "yes" if row.qualified else "no"])
    return lines if with_qualified else [line[:-1] for line in lines]


COMMANDS: list[click.Command] = [season]
