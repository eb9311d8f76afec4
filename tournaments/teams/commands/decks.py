"""A member handing in their own deck."""

from rulebook.limits import MAX_DECKLIST_LENGTH
from rulebook.messages import Message, RuleError, gettext_noop
from tournaments.core.actions import Action
from tournaments.core.limits import check_text
from tournaments.models import TeamMember, Tournament
from tournaments.registration.commands.decklists import refuse_if_closed
from tournaments.teams.commands.own_team import editing_own


def submit_member_deck(member: TeamMember, tournament: Tournament, decklist: str | None) -> None:
    check_text("decklist", decklist, MAX_DECKLIST_LENGTH)
    if not decklist:
        raise RuleError("no_deck", gettext_noop("Paste your list or a link to it."))
    with editing_own(member, tournament) as (edit, member):
        if member.decklist == decklist:
            return  # Sent twice, perhaps either side of the deadline.
        refuse_if_closed(edit.tournament, member)
        edit.update(member, decklist=decklist)
        message = Message(gettext_noop("Submitted a deck."))
        edit.record(Action.SUBMIT_DECK, message, players=[member.player], affects_play=False)
