"""Entering a list of players that has been read and previewed."""

from collections.abc import Container, Sequence

from django.db import transaction

from interchange.player_lists import Entry
from rulebook.config import Config
from rulebook.messages import gettext_noop
from tournaments.access import Right
from tournaments.commands.editing import editing
from tournaments.commands.events import create_event
from tournaments.commands.players import add_entries
from tournaments.errors import ConflictError
from tournaments.models import Account, Player, Tournament
from tournaments.queries.player_lists import duplicates_among


def add_list(
    actor: Account, tournament: Tournament, entries: Sequence[Entry], keep: Container[int] = ()
) -> Sequence[Player]:
    """Duplicates are skipped unless `keep` has their position, so a list that is sent twice counts once."""
    with editing(actor, tournament, Right.RUN) as edit:
        duplicates = duplicates_among(entries, edit.tournament)
        new = [entry for at, entry in enumerate(entries, 1) if at not in duplicates or at in keep]
        if not new:
            raise ConflictError(
                "all_duplicates",
                gettext_noop("Everyone on this list is in the event already. Keep a duplicate to add it."),
            )
        return add_entries(edit, new)


@transaction.atomic
def create_from_list(
    owner: Account, name: str, config: Config, entries: Sequence[Entry], keep: Container[int] = ()
) -> tuple[Tournament, Sequence[Player]]:
    tournament = create_event(owner, name, config)
    return tournament, add_list(owner, tournament, entries, keep)
