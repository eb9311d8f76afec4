"""Taking the divisions along when an event's settings change."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from typing import Any

from rulebook.config import Config
from rulebook.divisions import check_divisions, with_fields_fixed
from tournaments.core.actions import Action
from tournaments.core.editing import Edit
from tournaments.core.loading import load_snapshot
from tournaments.divisions.commands.players import free_mixed_tables, keeping_cuts
from tournaments.divisions.queries.changes import refuse_if_rewritten
from tournaments.divisions.queries.plans import plan_in, turnout_of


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


@contextmanager
def undoing_soundly(edit: Edit, action: Action, steps: Sequence[Mapping[str, Any]]) -> Iterator[None]:
    """Wrap an undo, to hold it to the same rules as a change of divisions that is made by hand."""
    tournament = edit.tournament
    if action is Action.CHANGE_SETTINGS:
        before = load_snapshot(tournament.pk).event
        yield
        after = load_snapshot(tournament.pk).event
        if before.rounds and (before.config.divisions or after.config.divisions):
            refuse_if_rewritten(before, after)
    else:
        has_players = any("division" in (step["before"] or step["after"]) for step in steps)
        with (
            keeping_cuts(tournament)
            if has_players and action not in (Action.MERGE, Action.RESTORE)
            else nullcontext()
        ):
            yield
    free_mixed_tables(edit)


def fix_fields(edit: Edit) -> None:
    """Note who pairs with whom, so that nothing regroups the room. Call it just before publishing a round."""
    tournament = edit.tournament
    if plan_in(tournament) or any(division.field for division in tournament.config.divisions):
        edit.set_config(with_fields_fixed(load_snapshot(tournament.pk).event))
