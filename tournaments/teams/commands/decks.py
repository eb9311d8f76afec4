"""A member handing in their own deck."""

from rulebook.limits import MAX_DECKLIST_LENGTH
from rulebook.messages import Message, RuleError, gettext_noop
from rulebook.names import tidy
from tournaments.core.actions import Action
from tournaments.core.limits import check_fields, check_text
from tournaments.models import TeamMember, Tournament
from tournaments.registration.commands.decklists import refuse_if_changed, refuse_if_closed
from tournaments.registration.queries.decklists import fixed_choices
from tournaments.teams.commands.own_team import editing_own


def submit_member_deck(
    member: TeamMember, tournament: Tournament, decklist: str | None, archetype: str | None = None
) -> None:
    """Save a member's own deck. With no `archetype`, the stored one stays."""
    given = {} if archetype is None else {"archetype": tidy(archetype)}
    check_text("decklist", decklist, MAX_DECKLIST_LENGTH)
    check_fields(TeamMember, **given)
    if not (decklist or given.get("archetype")):
        raise RuleError("no_deck", gettext_noop("Paste your list or a link to it."))
    with editing_own(member, tournament) as (edit, member):
        fixed = fixed_choices(edit.tournament, member)
        name = given.get("archetype", member.archetype) or fixed.get("archetype", "")
        deck = {"decklist": decklist or "", "archetype": name}
        if all(getattr(member, column) == value for column, value in deck.items()):
            return  # Sent twice, perhaps either side of the deadline.
        refuse_if_closed(edit.tournament, member)
        refuse_if_changed(fixed, deck)
        edit.update(member, **deck)
        message = Message(gettext_noop("Submitted a deck."))
        edit.record(Action.SUBMIT_DECK, message, players=[member.player], affects_play=False)
