"""Who may do what in an event."""

from enum import Enum, auto

from django.conf import settings
from django.db.models import Q, QuerySet

from rulebook.messages import gettext_noop
from tournaments.core.errors import ForbiddenError
from tournaments.models import Account, Player, Role, Tournament

Actor = Account | Player


class Right(Enum):
    PLAY = auto()  # Act for oneself.
    JUDGE = auto()  # See what is private; results, penalties and drops in the round being played.
    RUN = auto()  # Players, pairings, the clock and earlier rounds.
    OWN = auto()  # Settings, staff and the event itself.


_RIGHTS = {
    Role.OWNER: frozenset({Right.JUDGE, Right.RUN, Right.OWN}),
    Role.SCOREKEEPER: frozenset({Right.JUDGE, Right.RUN}),
    Role.JUDGE: frozenset({Right.JUDGE}),
}


def staffed_by(account: Account) -> QuerySet[Tournament]:
    return Tournament.objects.filter(Q(owner=account) | Q(pk__in=account.posts.values("tournament")))


def rights_of(actor: Actor, tournament: Tournament) -> frozenset[Right]:
    if isinstance(actor, Player):
        return frozenset({Right.PLAY} if actor.tournament_id == tournament.pk else ())
    if tournament.owner_id == actor.pk:
        return _RIGHTS[Role.OWNER]
    role = tournament.staff.filter(account=actor).values_list("role", flat=True).first()
    return _RIGHTS[Role(role)] if role else frozenset()


def may_organize(account: Account) -> bool:
    """Return whether the account may own events. A staff link must not be a way around closed sign-up."""
    return account.is_organizer or settings.PODIUM_OPEN_SIGNUP


def require_organizer(account: Account) -> None:
    if not may_organize(account):
        raise ForbiddenError(
            "not_an_organizer",
            gettext_noop(
                "This account is for staffing events. To run your own, ask for an organizer's invitation."
            ),
        )


def require(actor: Actor, tournament: Tournament, right: Right) -> None:
    if right not in rights_of(actor, tournament):
        raise ForbiddenError(
            "forbidden", gettext_noop("Your role in this event does not allow that. Ask its owner.")
        )
