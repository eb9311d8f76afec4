"""A judge's word on a flagged list."""

from rulebook.messages import Message, gettext_noop
from tournaments.core.access import Right
from tournaments.core.actions import Action
from tournaments.core.editing import Edit, editing
from tournaments.core.errors import ConflictError
from tournaments.core.lookups import find_participant
from tournaments.decks.queries import review_of
from tournaments.models import Account, Participant, Tournament
from tournaments.models.team import about


def accept_list(actor: Account, tournament: Tournament, uid: str, seen: str = "") -> None:
    """Accept a list as fine in spite of its problems, until the list, the format or the problems change.

    `seen` is the fingerprint of the review that the judge read, so that no newer list is accepted unread.
    """
    with editing(actor, tournament, Right.JUDGE) as edit:
        participant = find_participant(edit.tournament, uid)
        review = review_of(edit.tournament, participant)
        if seen and seen != review.fingerprint:
            raise ConflictError(
                "stale_form",
                gettext_noop("The list of %(name)s or its problems changed just now. Read it again."),
                name=str(participant),
            )
        if not review.problems:
            raise ConflictError(
                "not_flagged", gettext_noop("%(name)s has no flagged list to accept."), name=str(participant)
            )
        _store(edit, participant, review.fingerprint, gettext_noop("Accepted the list of %(name)s as fine."))


def flag_list_again(actor: Account, tournament: Tournament, uid: str) -> None:
    """Take back the acceptance of a list."""
    with editing(actor, tournament, Right.JUDGE) as edit:
        participant = find_participant(edit.tournament, uid)
        _store(edit, participant, "", gettext_noop("Took back the acceptance of the list of %(name)s."))


def _store(edit: Edit, participant: Participant, fingerprint: str, template: str) -> None:
    if edit.update(participant, accepted_list=fingerprint):
        message = Message(template, {"name": str(participant), **about(participant)})
        edit.record(Action.RULE_ON_LIST, message, players=[participant.entry], affects_play=False)
