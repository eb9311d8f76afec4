"""A player handing in their deck. Staff change one by editing the player."""

from typing import Any

from rulebook.messages import Message, RuleError, gettext_noop
from rulebook.names import tidy
from rulebook.params import Values
from tournaments.core.access import Actor, Right
from tournaments.core.actions import Action
from tournaments.core.editing import editing
from tournaments.core.errors import ConflictError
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
) -> None:
    """Save a player's own deck. The list is stored as it came, and the history keeps each earlier one."""
    deck: dict[str, Any] = {"decklist": decklist, "commander": tidy(commander)}
    check_player_fields(**deck)
    if not any([*deck.values(), *(details or {}).values()]):
        raise RuleError("no_deck", gettext_noop("Paste your list or a link to it, or say what you play."))
    with editing(actor, tournament, Right.PLAY) as edit:
        player = edit.tournament.players.get(pk=actor.pk)
        fixed = fixed_choices(edit.tournament, player)
        # Leaving out what is fixed is no attempt to change it.
        deck["commander"] = deck["commander"] or fixed.get("commander", "")
        given = {name: value for name, value in (details or {}).items() if value or name not in fixed}
        deck["details"] = changed_details(edit.tournament, player, given)
        if all(getattr(player, name) == value for name, value in deck.items()):
            return  # Sent twice, perhaps either side of the deadline.
        refuse_if_closed(edit.tournament, player)
        if not fixed.items() <= {"commander": deck["commander"], **deck["details"]}.items():
            raise ConflictError(
                "deck_fixed",
                gettext_noop(
                    "The event has begun, so only staff can change what you play. Nothing was saved."
                ),
            )
        edit.update(player, **deck)
        message = Message(gettext_noop("Submitted a deck."))
        edit.record(Action.SUBMIT_DECK, message, players=[player], affects_play=False)


def refuse_if_closed(tournament: Tournament, player: Participant) -> None:
    if not may_submit(tournament, player):
        raise ConflictError(
            "decklists_closed", gettext_noop("Decklists are closed. Staff can still enter yours.")
        )
