"""Who may do what in a store and in an event. Every check of ownership is here."""

from collections.abc import Collection
from enum import Enum, auto

from django.conf import settings
from django.db.models import Q, QuerySet

from rulebook.messages import gettext_noop
from tournaments.core.errors import ForbiddenError
from tournaments.models import Account, Player, Role, Store, StoreMember, Tournament

Actor = Account | Player


class Right(Enum):
    """What an actor may do in an event. The last three also grade what a member may do in a store."""

    PLAY = auto()  # Act for oneself.
    JUDGE = auto()  # See what is private; results, penalties and drops in the round being played.
    RUN = auto()  # Players, pairings, the clock and earlier rounds. In a store: events, seasons and regulars.
    OWN = auto()  # Settings, staff and the event itself. In a store: its settings, its members, and erasing.


_RIGHTS = {
    Role.OWNER: frozenset({Right.JUDGE, Right.RUN, Right.OWN}),
    Role.SCOREKEEPER: frozenset({Right.JUDGE, Right.RUN}),
    Role.JUDGE: frozenset({Right.JUDGE}),
}
_IN_STORE = {
    StoreMember.Role.OWNER: frozenset({Right.JUDGE, Right.RUN, Right.OWN}),
    StoreMember.Role.MANAGER: frozenset({Right.JUDGE, Right.RUN}),
    StoreMember.Role.JUDGE: frozenset({Right.JUDGE}),
}
# A manager creates events, and so must be able to set them up.
_IN_EVENTS = {
    StoreMember.Role.OWNER: _RIGHTS[Role.OWNER],
    StoreMember.Role.MANAGER: _RIGHTS[Role.OWNER],
    StoreMember.Role.JUDGE: _RIGHTS[Role.JUDGE],
}


def stores_of(account: Account, right: Right = Right.JUDGE) -> QuerySet[Store]:
    """Return the stores in which the account has this right."""
    return Store.objects.filter(Q(founder=account) | Q(pk__in=_memberships(account, right)))


def employers_of(account: Account) -> QuerySet[Store]:
    """Return the stores that invited the account, in the order that they did."""
    return Store.objects.filter(members__account=account).order_by("members__pk")


def _memberships(account: Account, right: Right) -> QuerySet[StoreMember, dict[str, int]]:
    roles = [role for role, rights in _IN_STORE.items() if right in rights]
    return account.memberships.filter(role__in=roles).values("store")  # type: ignore[return-value]


def _through_store(account: Account, right: Right) -> Q:
    return Q(owner=account) | Q(store__in=_memberships(account, right))


def staffed_by(account: Account) -> QuerySet[Tournament]:
    own = _through_store(account, Right.JUDGE)
    return Tournament.objects.filter(own | Q(pk__in=account.posts.values("tournament")))


def owned_by(account: Account) -> QuerySet[Tournament]:
    """Return the events in which the account has `Right.OWN`, deleted ones included."""
    return Tournament.with_deleted.filter(_through_store(account, Right.RUN))


def erasable_by(account: Account) -> QuerySet[Tournament]:
    """Return the events that the account may erase for good, deleted ones included."""
    return Tournament.with_deleted.filter(_through_store(account, Right.OWN))


def staff_accounts(slugs: Collection[str]) -> set[tuple[str, int]]:
    """Return each of these events' slugs with the id of each account that has a right in it, in one query."""
    events = Tournament.objects.filter(slug__in=slugs)
    rows = events.values_list("slug", "owner", "staff__account", "store__members__account")
    return {(slug, account) for slug, *accounts in rows for account in accounts if account}


def staff_names(tournament: Tournament) -> dict[int, str]:
    """Return the names of everyone who has a right in the event, by account id."""
    members = StoreMember.objects.filter(store=tournament.store_id).exclude(account=None)
    staff = tournament.staff.exclude(account=None)
    named = members.values_list("account", "name").union(staff.values_list("account", "name"))
    return {tournament.owner_id: tournament.owner.username, **dict(named.order_by("name"))}


def rights_of(actor: Actor, tournament: Tournament) -> frozenset[Right]:
    if isinstance(actor, Player):
        return frozenset({Right.PLAY} if actor.tournament_id == tournament.pk else ())
    if tournament.owner_id == actor.pk:
        return _RIGHTS[Role.OWNER]
    member = _role_in(actor, tournament.store_id)
    role = tournament.staff.filter(account=actor).values_list("role", flat=True).first()
    return (_IN_EVENTS[member] if member else frozenset()) | (_RIGHTS[Role(role)] if role else frozenset())


def rights_in_store(account: Account, store: Store) -> frozenset[Right]:
    role = StoreMember.Role.OWNER if store.founder_id == account.pk else _role_in(account, store.pk)
    return _IN_STORE[role] if role else frozenset()


def _role_in(account: Account, store_id: int) -> StoreMember.Role | None:
    role = account.memberships.filter(store=store_id).values_list("role", flat=True).first()
    return StoreMember.Role(role) if role else None


def may_have_store(account: Account) -> bool:
    """Return whether the account may have its own store. A staff link must not get around closed sign-up."""
    return account.is_organizer or settings.PODIUM_OPEN_SIGNUP


def has_store(account: Account) -> bool:
    """Return whether the account has a store to open. Its own may be one that is yet to be made."""
    return may_have_store(account) or stores_of(account).exists()


def may_organize(account: Account) -> bool:
    """Return whether the account may create events, in its own store or in one that it manages."""
    return may_have_store(account) or stores_of(account, Right.RUN).exists()


def require_organizer(account: Account) -> None:
    if not may_organize(account):
        raise ForbiddenError(
            "not_an_organizer",
            gettext_noop(
                "This account is for staffing events. To run your own, ask for an organizer's invitation."
            ),
        )


def store_for_new_event(account: Account, store: Store | None = None) -> Store:
    """Return the store that the account's new event goes into, and refuse if it may create none there.

    Without `store`, that is an organizer's own, or the one that an account made by a staff link manages.
    """
    if store:
        require_in_store(account, store, Right.RUN)
        return store
    require_organizer(account)
    managed = None if account.is_organizer else stores_of(account, Right.RUN).order_by("pk").first()
    return managed or Store.objects.founded_by(account)


def require(actor: Actor, tournament: Tournament, right: Right) -> None:
    if right not in rights_of(actor, tournament):
        raise ForbiddenError(
            "forbidden", gettext_noop("Your role in this event does not allow that. Ask its owner.")
        )


def require_in_store(account: Account, store: Store, right: Right) -> None:
    if right not in rights_in_store(account, store):
        raise ForbiddenError(
            "forbidden", gettext_noop("Your role in this store does not allow that. Ask its owner.")
        )
