"""A player handing in their deck. Staff change one by editing the player."""

from collections.abc import Mapping
from typing import Any

from rulebook.messages import Message, RuleError, gettext_noop
from rulebook.names import tidy
from rulebook.params import Values
from tournaments.core.access import Actor, Right
from tournaments.core.actions import Action
from tournaments.core.editing import editing
from tournaments.core.errors import ConflictError
from tournaments.decks.commanders import own_commander_with
from tournaments.models import Participant, Tournament
from tournaments.registration.commands.deck_details import changed_details
from tournaments.registration.commands.validation import check_player_fields
from tournaments.registration.queries.decklists import fixed_choices, may_submit


def submit_deck(
    actor: Actor,
    tournament: Tournament,
    decklist: str | None,
    commander: str = "",
    details: Values | None = None,
    archetype: str | None = None,
) -> None:
    """Save a player's own deck. The list is stored as it came, and the history keeps each earlier one.

    A list with problems is saved like any other. With no `archetype`, the stored one stays.
    """
    deck: dict[str, Any] = {"decklist": decklist, "commander": tidy(commander)}
    if archetype is not None:
        deck["archetype"] = tidy(archetype)
    check_player_fields(**deck)
    if not any([*deck.values(), *(details or {}).values()]):
        raise RuleError("no_deck", gettext_noop("Paste your list or a link to it, or say what you play."))
    with editing(actor, tournament, Right.PLAY) as edit:
        player = edit.tournament.players.get(pk=actor.pk)
        fixed = fixed_choices(edit.tournament, player)
        # Leaving out what is fixed is no attempt to change it.
        deck["commander"] = own_commander_with(edit.tournament, player, decklist, commander)
        deck["archetype"] = deck.get("archetype", player.archetype) or fixed.get("archetype", "")
        given = {name: value for name, value in (details or {}).items() if value or name not in fixed}
        deck["details"] = changed_details(edit.tournament, player, given)
        if all(getattr(player, name) == value for name, value in deck.items()):
            return  # Sent twice, perhaps either side of the deadline.
        refuse_if_closed(edit.tournament, player)
        refuse_if_changed(fixed, deck | deck["details"])
        edit.update(player, **deck)
        message = Message(gettext_noop("Submitted a deck."))
        edit.record(Action.SUBMIT_DECK, message, players=[player], affects_play=False)


def refuse_if_changed(fixed: Mapping[str, str], deck: Mapping[str, Any]) -> None:
    if any(deck.get(name) != value for name, value in fixed.items()):
        raise ConflictError(
            "deck_fixed",
            gettext_noop("The event has begun, so only staff can change what you play. Nothing was saved."),
        )


def refuse_if_closed(tournament: Tournament, player: Participant) -> None:
    if not may_submit(tournament, player):
        raise ConflictError(
            "decklists_closed", gettext_noop("Decklists are closed. Staff can still enter yours.")
        )
