"""A player handing in their deck. Staff change one by editing the player."""

from typing import Any

from rulebook.messages import Message, RuleError, gettext_noop
from rulebook.names import tidy
from rulebook.params import Values
from tournaments.access import Actor, Right
from tournaments.commands.details import changed_details
from tournaments.commands.editing import editing
from tournaments.errors import ConflictError
from tournaments.models import Tournament
from tournaments.queries.decklists import fixed_choices, may_submit


def submit_deck(
    actor: Actor,
    tournament: Tournament,
    decklist: str | None,
    commander: str = "",
    details: Values | None = None,
) -> None:
    """The list is stored as it came, and the history keeps each earlier one."""
    deck: dict[str, Any] = {"decklist": decklist, "commander": tidy(commander)}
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
        if not may_submit(edit.tournament, player):
            raise ConflictError(
                "decklists_closed", gettext_noop("Decklists are closed. Staff can still enter yours.")
            )
        if not fixed.items() <= {"commander": deck["commander"], **deck["details"]}.items():
            raise ConflictError(
                "deck_fixed",
                gettext_noop(
                    "The event has begun, so only staff can change what you play. Nothing was saved."
                ),
            )
        edit.update(player, **deck)
        message = Message(gettext_noop("Submitted a deck."))
        edit.record("submit_deck", message, players=[player], affects_play=False)
