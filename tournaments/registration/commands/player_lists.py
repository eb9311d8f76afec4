"""Entering a list of players that has been read and previewed."""

from collections.abc import Container, Sequence
from contextlib import nullcontext

from django.db import transaction

from interchange.player_lists import Entry
from rulebook.config import Config
from rulebook.messages import gettext_noop
from tournaments.core.access import Right
from tournaments.core.editing import editing, refuse_if_shut
from tournaments.core.errors import ConflictError
from tournaments.core.store_editing import locked_store
from tournaments.events.commands.events import create_event
from tournaments.models import Account, Player, Store, Tournament
from tournaments.registration.commands.players import add_entries, edit_player
from tournaments.registration.queries.player_lists import awaiting_members, duplicates_among, new_decks
from tournaments.regulars.commands.contact_details import details_in, people_for
from tournaments.teams.commands.entering import fill_teams


@transaction.atomic
def add_list(
    actor: Account,
    tournament: Tournament,
    entries: Sequence[Entry],
    keep: Container[int] = (),
    update: Container[int] = (),
) -> Sequence[Player]:
    """Add a list's players. Duplicates are skipped unless `keep` has their position, so a repeat adds none.

    A skipped one whose position is in `update` gives its deck to the player of that name.
    A team that has only a name gets the members listed for it, and counts as added.
    Contact details go to the new players' people, and link a regular's entry to them.
    """
    has_details = not tournament.simulated and any(map(details_in, entries))
    with (
        locked_store(tournament.store) if has_details else nullcontext() as store_edit,
        editing(actor, tournament, Right.RUN) as edit,
    ):
        duplicates = duplicates_among(entries, edit.tournament)
        awaited = awaiting_members(entries, edit.tournament)
        others = ((at, entry) for at, entry in enumerate(entries, 1) if at not in awaited)
        new = [entry for at, entry in others if at not in duplicates or at in keep]
        decks = new_decks(entries, edit.tournament) if update else {}
        updated = [deck for at, deck in decks.items() if at in update and at not in keep]
        if not (new or updated or awaited):
            raise ConflictError(
                "all_duplicates",
                gettext_noop("Everyone on this list is in the event already. Keep a duplicate to add it."),
            )
        refuse_if_shut(edit.tournament)
        if store_edit:
            store_edit.actor = actor
        person_uids = people_for(store_edit, edit.tournament, new) if store_edit else ()
        added = [*add_entries(edit, new, person_uids)] if new else []
        if awaited:
            added += fill_teams(edit, {team: entries[at - 1] for at, team in awaited.items()})
    for deck in updated:
        edit_player(actor, tournament, deck.uid, **deck.changes)
    return added


@transaction.atomic
def create_from_list(
    owner: Account,
    name: str,
    config: Config,
    entries: Sequence[Entry],
    keep: Container[int] = (),
    *,
    store: Store | None = None,
) -> tuple[Tournament, Sequence[Player]]:
    tournament = create_event(owner, name, config, store=store)
    return tournament, add_list(owner, tournament, entries, keep)
