"""Divisions, as the `podium` key holds them."""

from dataclasses import asdict, replace

from interchange.document import Node
from interchange.imported import Warnings
from interchange.places import abridged
from rulebook.config import Division
from rulebook.divisions import DIVISION_ROUNDS, check_divisions, head_counts
from rulebook.divisions.settings import DIVISION_NAME, checked_names
from rulebook.limits import MAX_CUT, MAX_DIVISIONS
from rulebook.messages import RuleError, gettext_noop
from rulebook.names import fold, tidy
from rulebook.params import Values
from rulebook.snapshot import Tournament


def read_divisions(node: Node) -> tuple[Division, ...]:
    divisions = [
        Division(
            name=read_division_name(entry.take("name")),
            top_cut=entry.optional("top_cut").unless_null(_read_cut),
            n_rounds=entry.optional("n_rounds").param(DIVISION_ROUNDS),
            field=entry.optional("field", 0).integer(0, MAX_DIVISIONS),
        )
        for entry in node.entries(MAX_DIVISIONS)
    ]
    try:
        return checked_names(divisions)
    except RuleError:
        raise node.unexpected(gettext_noop("divisions that each have a name of their own")) from None


def read_division_name(node: Node) -> str:
    return tidy(node.param(DIVISION_NAME))


def _read_cut(node: Node) -> int:
    return node.integer(0, MAX_CUT) and node.integer(2, MAX_CUT)


def write_divisions(divisions: tuple[Division, ...]) -> list[Values]:
    return list(map(asdict, divisions))


def with_divisions_as_spelled(event: Tournament) -> Tournament:
    """Each player's division as the event spells it, whatever the case and accents in the file."""
    if not event.config.divisions:
        return event
    names = {fold(division.name): division.name for division in event.config.divisions}
    players = (replace(p, division=names.get(fold(p.division), p.division)) for p in event.players)
    return replace(event, players=tuple(players))


def warn_of_divisions(event: Tournament, warnings: Warnings) -> None:
    config, counts = event.config, head_counts(event.players)
    if not config.divisions:
        return
    if unknown := [name for name in counts if name and name != config.division_of(name)]:
        warnings.add(
            gettext_noop("podium.players: the event has no division %(names)s, so they count in %(last)s."),
            names=abridged(unknown),
            last=config.divisions[-1].name,
        )
    try:
        check_divisions(config, counts)
    except RuleError as error:
        warnings.add(gettext_noop("podium.divisions: %(problem)s"), problem=error.message)
