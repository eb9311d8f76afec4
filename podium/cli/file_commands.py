"""The commands that work on files alone, with no database and no Django."""

import json
import secrets
import sys
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import click

from interchange import FORMATS, STANDINGS_FORMATS, standings_table, with_setting
from interchange.formats import format_for
from interchange.settings import SCORING_LOGIC
from pairing import add_round, simulate_event
from pairing.simulation import dealt_divisions
from podium.cli.files import about, for_each, load, save, shown, warn
from podium.cli.options import Settings, files_argument, set_option
from rulebook.config import Config
from rulebook.divisions import DIVISION_PAIRING, with_suggested_lengths
from rulebook.divisions.typed import NAMES, OWN_PREFIX, is_about_divisions
from rulebook.limits import MAX_PLAYERS, MAX_ROUNDS
from rulebook.phases import scoring_phases
from rulebook.presets import PRESETS, with_suggested_length
from rulebook.schedule import most_swiss_rounds, round_title, without_overlong_cut
from rulebook.snapshot import Tournament
from scoring import compute_standings, flat_rows
from scoring.chains import check_changed_limits
from tournaments.events.configuration.catalog import catalog
from tournaments.events.configuration.changing import with_typed_values
from tournaments.events.configuration.phase_changes import PREFIX

_output = click.option(
    "-o",
    "--output",
    metavar="OUT",
    required=True,
    help="The file to write: a log, unless its ending names another format.",
)
_seed = click.option(
    "--seed",
    type=click.IntRange(0, 2**63 - 1),
    metavar="N",
    default=lambda: secrets.randbits(32),
    help="The same seed gives the same file. By default it is drawn at random.",
)
_list_preset = click.option(
    "--preset",
    type=click.Choice(list(PRESETS), case_sensitive=False),
    help="For a list of players: the settings of their event.",
)
_list_choices = click.option(
    "--choice",
    "choices",
    multiple=True,
    metavar="NAME=VALUE",
    help="For a list of players that can be read in more than one way. May be repeated.",
)


def _with_settings(config: Config, settings: Settings) -> Config:
    before = config
    # The scoring and the list of divisions go first, since they decide which parameters exist.
    for name, text in sorted(settings, key=lambda setting: setting[0] not in (SCORING_LOGIC.name, NAMES)):
        config = with_setting(config, name, text)
    check_changed_limits(before, config)
    return config


@click.command()
@files_argument
@click.option("--round", "as_of", type=int, metavar="N", help="As of this round. By default, the last.")
@set_option("Score with another setting")
@click.option(
    "--format",
    "format_",
    type=click.Choice([*STANDINGS_FORMATS.values(), "jsonl"], case_sensitive=False),
    default="plain",
    show_default=True,
)
def standings(files: Sequence[str], as_of: int | None, settings: Settings, format_: str) -> None:
    """Print the standings of each event."""
    several = len(files) > 1

    def show(path: str, tournament: Tournament) -> None:
        tournament = replace(tournament, config=_with_settings(tournament.config, settings))
        table = compute_standings(tournament, as_of)
        if table.estimate:
            warn(path, table.notes)
        if format_ == "jsonl":
            rows = ({"file": path, **row} for row in flat_rows(tournament, table))
            click.echo("".join(f"{json.dumps(row)}\n" for row in rows), nl=False)
            return
        if several and format_ == "plain":
            click.echo(f"==> {shown(path)} <==")
        data = standings_table(tournament, table, format_)
        # One file into a pipe is the export to the byte, and two of the formats end without a newline.
        click.echo(data, nl=(several or sys.stdout.isatty()) and not data.endswith(b"\n"))

    for_each(files, show)


@click.command()
@click.argument("file")
@_seed
@_output
def pair(file: str, seed: int, output: str) -> None:
    """Write the event with its next round paired, Swiss or playoff."""
    with about(file):
        tournament = add_round(load(file), seed)
    save(output, tournament)
    last = tournament.rounds[-1]
    title = round_title(tournament.config, last.number, last.stage)
    click.echo(f"{shown(output)}: {title}; tables: {len(last.pods)}, byes: {len(last.byes)}, seed: {seed}")


@click.command()
@click.option("--preset", type=click.Choice(list(PRESETS), case_sensitive=False), required=True)
@click.option("--players", type=click.IntRange(2, MAX_PLAYERS), metavar="N", required=True)
@click.option(
    "--rounds",
    type=click.IntRange(0, MAX_ROUNDS),
    metavar="R",
    help="Rounds before the cut. By default, as suggested for this many players. The cut follows if it fits.",
)
@set_option("Play with another setting, such as top_cut=6 or phases.1.format=draft")
@click.option("--divisions", is_flag=True, help="Deal the players into the event's age divisions.")
@_seed
@_output
def simulate(
    preset: str, players: int, rounds: int | None, settings: Settings, divisions: bool, seed: int, output: str
) -> None:
    """Play a whole event with made-up players and random results."""
    config = with_suggested_length(PRESETS[preset].config, players)
    if not config.n_rounds and any(name.startswith(PREFIX) for name, _ in settings):
        config = PRESETS[preset].config  # A playoff alone is suggested, which leaves the phases no round.
    with about("--set"):
        config = _to_simulate(config, settings, players if divisions else 0)
    has_schedule = any(phase.format.keeps_schedule for phase in scoring_phases(config))
    if rounds is not None and not has_schedule:
        asked = replace(config, n_rounds=rounds)
        config = without_overlong_cut(asked)
        if config != asked:
            rounds_before = "others" if config.phase_settings else "Swiss rounds"
            click.echo(
                f"Warning: no cut is played. An event holds {MAX_ROUNDS} rounds, so the usual top "
                f"{asked.top_cut} can follow at most {most_swiss_rounds(asked)} {rounds_before}.",
                err=True,
            )
    with about(output):
        tournament = simulate_event(config, players, seed, divisions=divisions)
        if rounds is not None and has_schedule and rounds != (whole := tournament.config.n_rounds):
            played = "all of them are played" if rounds > whole else f"the event stops after {rounds}"
            click.echo(f"Warning: the schedule sets the number of rounds, {whole}, and {played}.", err=True)
            tournament = tournament if rounds > whole else simulate_event(config, players, seed, rounds)
    save(output, tournament)
    click.echo(f"{shown(output)}: {_size(tournament)}, seed: {seed}")


def _to_simulate(config: Config, settings: Settings, dealt: int) -> Config:
    """The list of divisions decides the suggested lengths, which every other setting may then change."""
    lists = [(name, text) for name, text in settings if name in (NAMES, DIVISION_PAIRING.name)]
    config = _with_settings(config, lists)
    if dealt and not config.divisions:
        raise click.UsageError("This preset has no divisions. Name them: --set divisions=Junior,Open")
    if dealt:
        config = with_suggested_lengths(config, Counter(dealt_divisions(config, dealt)))
    config = with_typed_values(
        config, {name: text for name, text in settings if not is_about_divisions(name)}
    )
    return _with_settings(config, [(name, text) for name, text in settings if name.startswith(OWN_PREFIX)])


@click.command()
@click.argument("source", metavar="IN")
@click.argument("output", metavar="OUT")
@click.option(
    "--to",
    type=click.Choice(list(FORMATS), case_sensitive=False),
    help="By default, the format that OUT's ending names, or else the log.",
)
@set_option("Write it with another setting")
@_list_preset
@_list_choices
def convert(
    source: str, output: str, to: str | None, settings: Settings, preset: str | None, choices: Sequence[str]
) -> None:
    """Write an event in another format, and warn of what that loses or ranks differently."""
    tournament, chosen = load(source, preset, choices), FORMATS[to] if to else format_for(output)
    with about("--set"):
        tournament = replace(tournament, config=_with_settings(tournament.config, settings))
    save(output, tournament, chosen)
    if chosen.holds_all:
        warn(output, chosen.losses(tournament))


@click.command()
@files_argument
@_list_preset
@_list_choices
def validate(files: Sequence[str], preset: str | None, choices: Sequence[str]) -> None:
    """Check that each file can be imported."""
    for_each(
        files,
        lambda path, tournament: click.echo(f"{shown(path)}: valid; {_size(tournament)}"),
        lambda path: load(path, preset, choices),
    )


@click.command()
def params() -> None:
    """Print every game, scoring, tiebreaker, pairing, format, preset and option, with parameters, as JSON."""
    click.echo(json.dumps(catalog(), indent=2))


def _size(tournament: Tournament) -> str:
    return f"players: {len(tournament.players)}, rounds: {len(tournament.rounds)}"


COMMANDS: list[click.Command] = [standings, pair, simulate, convert, validate, params]
