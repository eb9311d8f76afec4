"""A store's owners, managers and judges, and the links that bring them in."""

from django.db.models import QuerySet
from django.urls import reverse

from rulebook.messages import Message, gettext_noop
from tournaments.accounts.commands import staff_links
from tournaments.accounts.commands.accounts import create_staff_account
from tournaments.core.access import Right, rights_in_store
from tournaments.core.actions import Action
from tournaments.core.editing import locked
from tournaments.core.errors import ConflictError, MissingError
from tournaments.core.limits import check_choice
from tournaments.core.store_editing import StoreEdit, editing_store, locked_store
from tournaments.judging.commands.assignments import relieve_former_staff
from tournaments.models import (
    Account,
    Credential,
    JudgeCall,
    Pod,
    StaffMember,
    Store,
    StoreMember,
    Tournament,
)
from tournaments.registration.commands.joining import end_links_of_former_staff

_ROLE_NAMES = {
    StoreMember.Role.OWNER.value: gettext_noop("owner"),
    StoreMember.Role.MANAGER.value: gettext_noop("manager"),
    StoreMember.Role.JUDGE.value: gettext_noop("judge"),
}


def invite(actor: Account, store: Store, name: str, role: str) -> tuple[StoreMember, str]:
    """Add a member. Return them and the path of their link, which cannot be shown again."""
    check_choice("role", role, _ROLE_NAMES)
    with editing_store(actor, store, Right.OWN) as edit:
        name = staff_links.checked_name(StoreMember, name, store.members.values_list("name", flat=True))
        member = edit.store.members.create(name=name, role=role)
        _record(edit, gettext_noop("Invited %(name)s as %(role)s."), member)
        return member, _new_link(member, actor)


def renew_link(actor: Account, store: Store, member_id: int) -> tuple[StoreMember, str]:
    """Replace a member's link, after a lost link or phone. Whoever used the old one loses their access."""
    with editing_store(actor, store, Right.OWN) as edit:
        member = _find_member(edit, member_id)
        former, member.account = member.account, None
        member.save(update_fields=["account"])
        _record(edit, gettext_noop("Gave %(name)s a new staff link."), member)
        _end_access(edit, former, member.name)
        return member, _new_link(member, actor)


def change_role(actor: Account, store: Store, member_id: int, role: str) -> StoreMember:
    check_choice("role", role, _ROLE_NAMES)
    with editing_store(actor, store, Right.OWN) as edit:
        member = _find_member(edit, member_id)
        if member.role != role:
            member.role = role
            member.save(update_fields=["role"])
            _record(edit, gettext_noop("Changed the role of %(name)s to %(role)s."), member)
            if member.account:
                _end_invitations(edit.store, member.account)
        return member


def remove_member(actor: Account, store: Store, member_id: int) -> None:
    with editing_store(actor, store, Right.OWN) as edit:
        member = _find_member(edit, member_id)
        member.delete()
        _record(edit, gettext_noop("Removed %(name)s from the store."), member)
        _end_access(edit, member.account, member.name)


def invited_by(token: str) -> QuerySet[StoreMember]:
    return staff_links.waiting_for(StoreMember, token).select_related("store")


def accept(store: Store, token: str, account: Account | None) -> Account:
    """Use up a member's link, and return the account that joined. Someone with no account gets one."""
    with locked_store(store) as edit:
        member = staff_links.first_invited(invited_by(token).filter(store=store))
        if account and rights_in_store(account, edit.store):
            raise ConflictError(
                "already_staff",
                gettext_noop("You are a member of this store already. Pass the link on to %(name)s."),
                name=member.name,
            )
        edit.actor = member.account = account = account or create_staff_account(member.name)
        member.save(update_fields=["account"])
        staff_links.end_link(member)
        _record(edit, gettext_noop("%(name)s joined as %(role)s."), member)
        return account


def _find_member(edit: StoreEdit, member_id: int) -> StoreMember:
    member = edit.store.members.select_related("account").filter(pk=member_id).first()
    if member is None:
        raise MissingError("no_such_member", gettext_noop("That person is not a member of this store."))
    return member


def _new_link(member: StoreMember, issuer: Account) -> str:
    return reverse("join-store", args=[staff_links.new_link(member, issuer)])


def _end_access(edit: StoreEdit, former: Account | None, name: str) -> None:
    """End what a former member still holds in the store's events: posts, calls, tables and links.

    Deleted events count too, since they can be brought back.
    """
    if former is None:
        return
    _end_invitations(edit.store, former)
    holdings = (
        former.posts.values_list("tournament"),
        JudgeCall.objects.filter(judge=former).values_list("pod__round__tournament"),
        Pod.objects.filter(judge=former, source="").values_list("round__tournament"),
        Credential.objects.filter(issuer=former).values_list("tournament"),
    )
    ids = {event_id for rows in holdings for (event_id,) in rows.order_by().distinct()}
    message = Message(gettext_noop("Removed %(name)s from the staff."), {"name": name})
    for tournament in Tournament.with_deleted.filter(store=edit.store, pk__in=ids).order_by("pk"):
        with locked(tournament, even_frozen=True, even_deleted=True) as event:
            event.actor = edit.actor
            event.remove(event.tournament.staff.filter(account=former))
            relieve_former_staff(event)
            event.record(Action.REMOVE_STAFF, message, affects_play=False)
            end_links_of_former_staff(event)


def _end_invitations(store: Store, issuer: Account) -> None:
    """End the unused links that the account could not issue now. It has seen them, and could use them."""
    rights = rights_in_store(issuer, store)
    if Right.OWN not in rights:
        store.members.filter(issuer=issuer).update(invitation_digest="", issuer=None)
    if Right.RUN not in rights:
        invited = StaffMember.objects.filter(tournament__store=store, issuer=issuer)
        invited.update(invitation_digest="", issuer=None)


def _record(edit: StoreEdit, template: str, member: StoreMember) -> None:
    edit.record(Message(template, {"name": member.name, "role": Message(_ROLE_NAMES[member.role])}))
