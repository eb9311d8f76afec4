"""An event's scorekeepers and judges, and the links that bring them in."""

from collections import defaultdict

from django.db.models import QuerySet
from django.urls import reverse

from rulebook.messages import Message, gettext_noop
from tournaments.accounts.commands import staff_links
from tournaments.accounts.commands.accounts import create_staff_account
from tournaments.core.access import Right, rights_of
from tournaments.core.actions import Action
from tournaments.core.editing import Edit, editing, locked
from tournaments.core.errors import ConflictError, MissingError
from tournaments.core.limits import check_choice
from tournaments.models import Account, JudgeCall, Player, Pod, Role, StaffMember, Tournament
from tournaments.registration.commands.joining import end_links_of_former_staff

INVITED_ROLES = (Role.JUDGE, Role.SCOREKEEPER)


def invite(actor: Account, tournament: Tournament, name: str, role: str) -> tuple[StaffMember, str]:
    """Add a member of staff. Return them and the path of their link, which cannot be shown again."""
    check_choice("role", role, INVITED_ROLES)
    with editing(actor, tournament, Right.OWN) as edit:
        name = staff_links.checked_name(
            StaffMember, name, edit.tournament.staff.values_list("name", flat=True)
        )
        (member,) = edit.add([StaffMember(tournament=edit.tournament, name=name, role=role)])
        _record(edit, Action.INVITE_STAFF, gettext_noop("Invited %(name)s as %(role)s."), member)
        return member, _new_link(member, actor)


def renew_link(actor: Account, tournament: Tournament, member_id: int) -> tuple[StaffMember, str]:
    """Replace a member's link, after a lost link or phone.

    Whoever had the old one loses their access, and the personal links that they issued end.
    """
    with editing(actor, tournament, Right.OWN) as edit:
        member = _find_member(edit, member_id)
        _unassign(edit, member)
        edit.update(member, account_id=None)
        _record(edit, Action.RENEW_STAFF_LINK, gettext_noop("Gave %(name)s a new staff link."), member)
        end_links_of_former_staff(edit)
        return member, _new_link(member, actor)


def change_role(actor: Account, tournament: Tournament, member_id: int, role: str) -> StaffMember:
    check_choice("role", role, INVITED_ROLES)
    with editing(actor, tournament, Right.OWN) as edit:
        member = _find_member(edit, member_id)
        if edit.update(member, role=role):
            _record(
                edit, Action.CHANGE_ROLE, gettext_noop("Changed the role of %(name)s to %(role)s."), member
            )
        return member


def remove_member(actor: Account, tournament: Tournament, member_id: int) -> None:
    """Remove a member of staff. The personal links that they issued end too, since they have seen them."""
    with editing(actor, tournament, Right.OWN) as edit:
        member = _find_member(edit, member_id)
        _unassign(edit, member)
        staff_links.end_link(member)
        edit.remove([member])
        _record(edit, Action.REMOVE_STAFF, gettext_noop("Removed %(name)s from the staff."), member)
        end_links_of_former_staff(edit)


def linked_by(member: StaffMember) -> QuerySet[Player]:
    """Return the players whose personal link would end with this member's access."""
    players = member.tournament.players.order_by("search_name").distinct()
    return players.filter(credentials__issuer=member.account_id) if member.account_id else players.none()


def linked_names(tournament: Tournament) -> dict[int, list[str]]:
    """Return the names of the players that `linked_by` gives, for all staff at once, by account id."""
    links = tournament.players.filter(credentials__issuer__isnull=False).order_by("search_name").distinct()
    names = defaultdict(list)
    for issuer, name in links.values_list("credentials__issuer", "display_name"):
        names[issuer].append(name)
    return dict(names)


def invited_by(token: str) -> QuerySet[StaffMember]:
    return staff_links.waiting_for(StaffMember, token).select_related("tournament")


def accept(tournament: Tournament, token: str, account: Account | None) -> Account:
    """Use up a staff link, and return the account that joined. Someone with no account gets one."""
    with locked(tournament) as edit:
        member = staff_links.first_invited(invited_by(token).filter(tournament=tournament))
        if account and rights_of(account, edit.tournament):
            raise ConflictError(
                "already_staff",
                gettext_noop("You are on this event's staff already. Pass the link on to %(name)s."),
                name=member.name,
            )
        edit.actor = account = account or create_staff_account(member.name)
        staff_links.end_link(member)
        edit.update(member, account_id=account.pk)
        _record(edit, Action.JOIN_STAFF, gettext_noop("%(name)s joined as %(role)s."), member)
        return account


def _find_member(edit: Edit, member_id: int) -> StaffMember:
    member = edit.tournament.staff.filter(pk=member_id).first()
    if member is None:
        raise MissingError("no_such_member", gettext_noop("That person is not on this event's staff."))
    return member


def _new_link(member: StaffMember, issuer: Account) -> str:
    return reverse("join-staff", args=[staff_links.new_link(member, issuer)])


def _unassign(edit: Edit, member: StaffMember) -> None:
    """Hand their calls and tables back to the desk."""
    if member.account_id:
        calls = JudgeCall.objects.filter(pod__round__tournament=edit.tournament, judge=member.account_id)
        pods = Pod.objects.filter(round__tournament=edit.tournament, judge=member.account_id, source="")
        for row in (*calls, *pods):
            edit.update(row, judge_id=None)


def _record(edit: Edit, action: Action, template: str, member: StaffMember) -> None:
    role = gettext_noop("judge") if member.role == Role.JUDGE else gettext_noop("scorekeeper")
    edit.record(action, Message(template, {"name": member.name, "role": Message(role)}), affects_play=False)
