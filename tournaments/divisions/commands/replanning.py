"""Taking the divisions along when an event's settings change."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from rulebook.config import Config
from rulebook.divisions import check_divisions, with_fields_fixed
from tournaments.core.editing import Edit
from tournaments.core.loading import load_snapshot
from tournaments.divisions.commands.players import free_mixed_tables
from tournaments.divisions.queries.changes import refuse_if_rewritten
from tournaments.divisions.queries.plans import turnout_of


def _shape(config: Config) -> tuple[object, ...]:
    return config.divisions, config.division_pairing, config.n_rounds, config.top_cut, config.phase_settings


@contextmanager
def fitting_divisions(edit: Edit, config: Config, renamed: Mapping[str, str]) -> Iterator[None]:
    """Wrap the storing of `config`. Players follow `renamed`, and what goes against play is refused."""
    tournament = edit.tournament
    if not (config.divisions or tournament.config.divisions) or _shape(config) == _shape(tournament.config):
        yield
        return
    before = load_snapshot(tournament.pk).event
    yield
    for player in tournament.players.filter(division__in=renamed):
        edit.update(player, division=renamed[player.division])
    check_divisions(config, turnout_of(tournament).entered)
    if before.rounds:
        fix_fields(edit)
        refuse_if_rewritten(before, load_snapshot(tournament.pk).event)
    free_mixed_tables(edit)


def fix_fields(edit: Edit) -> None:
    """Note who pairs with whom once round 1 is published, so that no drop or late entry regroups the room."""
    if edit.tournament.config.divisions:
        edit.set_config(with_fields_fixed(load_snapshot(edit.tournament.pk).event))
