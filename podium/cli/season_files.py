"""The events of a season as files hold them: their order, and who is who across them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import click

from interchange.log.roster import PLACEHOLDER_NAME
from interchange.text import one_line
from podium.cli.files import for_each, shown, warn
from rulebook.messages import Message, RuleError
from rulebook.names import identity, labelled, tidy
from rulebook.snapshot import Player, TeamMember, Tournament
from scoring import Standings, compute_standings
from scoring.seasons import EventResults, results_of


@dataclass(frozen=True, slots=True)
class _File:
    path: str
    event: Tournament
    results: EventResults


def read_season(paths: Sequence[str]) -> tuple[list[EventResults], dict[str, str]]:
    """The events in order, with people matched by name, and each person's name as it was first written."""
    events: list[EventResults] = []
    names: dict[str, str] = {}
    for position, file in enumerate(_in_order(_read(paths))):
        written = _names(file)
        people = {uid: identity(name) for uid, name in written.items()}
        for uid, person in people.items():
            names.setdefault(person, written[uid])
        # Files made from one template share an id, so the position is the key.
        events.append(replace(file.results.renamed(people), key=f"{position:09}"))
    return events, names


def _read(paths: Sequence[str]) -> list[_File]:
    """Every file that adds an event. One bad file ends the command: a table without it would mislead."""
    files: list[_File] = []
    by_id: dict[str, list[_File]] = {}

    def add(path: str, event: Tournament) -> None:
        standings = _standings(path, event)
        file = _File(path, event, results_of(event, standings))
        same_id = by_id.setdefault(event.uid, [])
        if twin := next((other for other in same_id if _is_copy(file, other)), None):
            _say(path, f"Left out, as it is the same event as {shown(twin.path)}.")
            return
        if not file.results.placements:
            why = "its teams name no members" if file.results.teams else "nobody has played in it"
            _say(path, f"Left out, as {why}.")
            return
        if same_id:
            _say(path, f"It has the id of {shown(same_id[0].path)} but differs from it. Both count.")
        if waiting := sum(len(round_.pending_pods) for round_ in event.rounds):
            _say(path, f"It counts as it stands. Number of tables with no result: {waiting}.")
        if standings.estimate:
            warn(path, standings.notes)
        same_id.append(file)
        files.append(file)

    for_each(paths, add)
    return files


def _standings(path: str, event: Tournament) -> Standings:
    try:
        return compute_standings(event)
    except RuleError as error:
        # The other commands' way out is `--set`, which here names a season's settings.
        raise click.ClickException(f"{shown(path)}: {one_line(str(error))}") from error


def _is_copy(file: _File, other: _File) -> bool:
    def content(each: _File) -> tuple[object, ...]:
        members = {member.uid: member.name for team in each.event.players for member in team.members}
        return each.results, each.event.name, each.event.display_names, members

    return content(file) == content(other)


def _in_order(files: Sequence[_File]) -> list[_File]:
    """By date, then as given. A file with no date stays after the one that was given before it."""
    dated, date = [], ""
    for file in files:
        date = file.results.date or date
        dated.append((date, file))
    return [file for _, file in sorted(dated, key=lambda pair: pair[0])]


def _names(file: _File) -> Mapping[str, str]:
    """A name for everyone who attended. Namesakes in one event are different people, so theirs differ."""
    attended = {placement.person for placement in file.results.placements}
    players = file.event.players
    people: list[Player | TeamMember] = [*players, *(member for team in players for member in team.members)]
    names = {who.uid: _name(who, file.path) for who in people if who.uid in attended}
    taken = {identity(name) for name in names.values()}
    seen: Counter[str] = Counter()
    for uid, name in names.items():
        person = identity(name)
        seen[person] += 1
        if seen[person] > 1:
            while identity(f"{name} #{seen[person]}") in taken:
                seen[person] += 1
            names[uid] = f"{name} #{seen[person]}"
            _say(file.path, f"Another player is also named “{name}”, and is listed as “{names[uid]}”.")
    return names


def _name(player: Player | TeamMember, path: str) -> str:
    """Entries with no name are not one person across files, so each is labelled with its own."""
    is_nameless = player.name == PLACEHOLDER_NAME
    label = player.label if isinstance(player, Player) else ""
    return tidy(labelled(player.name, shown(path) if is_nameless else label))


def _say(path: str, text: str) -> None:
    warn(path, [Message(text)])
