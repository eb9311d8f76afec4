"""Taking the divisions along when an event's settings change."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from django.db.models import QuerySet

from rulebook.config import Config
from rulebook.divisions import check_divisions, with_fields_fixed
from rulebook.messages import gettext_noop
from rulebook.phases import has_more_than_swiss
from tournaments.core.actions import Action
from tournaments.core.editing import Edit
from tournaments.core.errors import ConflictError
from tournaments.core.loading import load_snapshot
from tournaments.divisions.commands.players import free_mixed_tables
from tournaments.divisions.queries.changes import refuse_if_cuts_differ, refuse_if_rewritten
from tournaments.divisions.queries.plans import plan_in, turnout_of
from tournaments.models import Player, Tournament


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
    if not has_more_than_swiss(config):
        check_divisions(config, turnout_of(tournament).entered)
    elif not has_more_than_swiss(before.config):
        # Once, as the structure changes. Those who wait count too, since they come in unasked.
        check_divisions(config, Counter(tournament.players.values_list("division", flat=True)))
    if before.rounds:
        fix_fields(edit)
        refuse_if_rewritten(before, load_snapshot(tournament.pk).event)
    free_mixed_tables(edit)


@contextmanager
def undoing_soundly(edit: Edit, action: Action, steps: Sequence[Mapping[str, Any]]) -> Iterator[None]:
    """Wrap an undo, to hold it to the same rules as a change of divisions that is made by hand."""
    tournament = edit.tournament
    sides = [side for step in steps for side in (step["before"], step["after"]) if side]
    has_divisions = tournament.config.divisions or any(
        side.get("division") or "divisions" in side.get("settings", ()) for side in sides
    )
    if not has_divisions:
        yield
        return
    before, strays = load_snapshot(tournament.pk).event, set(_strays(tournament))
    yield
    for player in _strays(tournament):
        if player not in strays:
            template = gettext_noop(
                "%(name)s is in %(division)s, which the event would not have. Change that first."
            )
            raise ConflictError("undo_blocked", template, name=str(player), division=player.division)
    if action is Action.CHANGE_SETTINGS:
        refuse_if_rewritten(before, load_snapshot(tournament.pk).event)
    elif action not in (Action.MERGE, Action.RESTORE) and any("division" in side for side in sides):
        refuse_if_cuts_differ(before, load_snapshot(tournament.pk).event)
    free_mixed_tables(edit)


def _strays(tournament: Tournament) -> QuerySet[Player]:
    """Return the players whose division the event does not have."""
    return tournament.players.exclude(division__in=["", *(each.name for each in tournament.config.divisions)])


def fix_fields(edit: Edit, *, afresh: bool = False) -> None:
    """Note who pairs with whom, so that nothing regroups the room. Call it just before publishing a round.

    Round 1 does so `afresh`, since a note may be left from one that was taken back.
    """
    tournament = edit.tournament
    if plan_in(tournament) or any(division.field for division in tournament.config.divisions):
        edit.set_config(with_fields_fixed(load_snapshot(tournament.pk).event, afresh=afresh))
