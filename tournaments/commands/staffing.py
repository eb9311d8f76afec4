"""An event's scorekeepers and judges, and the links that bring them in."""

from django.db.models import QuerySet
from django.urls import reverse

from rulebook.messages import Message, RuleError, gettext_noop
from rulebook.names import identity, tidy
from tournaments.access import Right, rights_of
from tournaments.commands.accounts import create_staff_account
from tournaments.commands.editing import Edit, editing, locked
from tournaments.commands.joining import end_links_of_former_staff
from tournaments.credentials import digest, new_token
from tournaments.errors import ConflictError, MissingError
from tournaments.models import Account, JudgeCall, Player, Pod, Role, StaffMember, Tournament

INVITED_ROLES = (Role.JUDGE, Role.SCOREKEEPER)


def invite(actor: Account, tournament: Tournament, name: str, role: str) -> tuple[StaffMember, str]:
    """The new member, and the path of their link, which cannot be shown again."""
    name = tidy(name)
    with editing(actor, tournament, Right.OWN) as edit:
        if not name:
            raise RuleError("no_name", gettext_noop("A member of staff needs a name."))
        if identity(name) in map(identity, edit.tournament.staff.values_list("name", flat=True)):
            raise ConflictError(
                "name_taken",
                gettext_noop("%(name)s is on the staff already. Give them a new link, or add an initial."),
                name=name,
            )
        (member,) = edit.add([StaffMember(tournament=edit.tournament, name=name, role=role)])
        _record(edit, "invite_staff", gettext_noop("Invited %(name)s as %(role)s."), member)
        return member, _new_link(member)


def renew_link(actor: Account, tournament: Tournament, member_id: int) -> tuple[StaffMember, str]:
    """For a lost link or phone. Whoever had the old one loses their access, and the links they issued end."""
    with editing(actor, tournament, Right.OWN) as edit:
        member = _find_member(edit, member_id)
        _relieve(edit, member)
        edit.update(member, account_id=None)
        _record(edit, "renew_staff_link", gettext_noop("Gave %(name)s a new staff link."), member)
        end_links_of_former_staff(edit)
        return member, _new_link(member)


def change_role(actor: Account, tournament: Tournament, member_id: int, role: str) -> StaffMember:
    with editing(actor, tournament, Right.OWN) as edit:
        member = _find_member(edit, member_id)
        if edit.update(member, role=role):
            _record(edit, "change_role", gettext_noop("Changed the role of %(name)s to %(role)s."), member)
        return member


def remove_member(actor: Account, tournament: Tournament, member_id: int) -> None:
    """The personal links that they issued end too, since they have seen them."""
    with editing(actor, tournament, Right.OWN) as edit:
        member = _find_member(edit, member_id)
        _relieve(edit, member)
        _set_digest(member, "")
        edit.remove([member])
        _record(edit, "remove_staff", gettext_noop("Removed %(name)s from the staff."), member)
        end_links_of_former_staff(edit)


def linked_by(member: StaffMember) -> QuerySet[Player]:
    """The players whose personal link would end with this member's access."""
    players = member.tournament.players.order_by("search_name").distinct()
    return players.filter(credentials__issuer=member.account_id) if member.account_id else players.none()


def invited_by(token: str) -> QuerySet[StaffMember]:
    waiting = StaffMember.objects.filter(account=None, invitation_digest=digest(token))
    return waiting.select_related("tournament")


def accept(tournament: Tournament, token: str, account: Account | None) -> Account:
    """Use up the link. Someone with no account gets one."""
    with locked(tournament) as edit:
        member = invited_by(token).filter(tournament=tournament).first()
        if member is None:
            raise MissingError("invitation_used", gettext_noop("This link has been used or has expired."))
        if account and rights_of(account, edit.tournament):
            raise ConflictError(
                "already_staff",
                gettext_noop("You are on this event's staff already. Pass the link on to %(name)s."),
                name=member.name,
            )
        edit.actor = account = account or create_staff_account(member.name)
        _set_digest(member, "")
        edit.update(member, account_id=account.pk)
        _record(edit, "join_staff", gettext_noop("%(name)s joined as %(role)s."), member)
        return account


def _find_member(edit: Edit, member_id: int) -> StaffMember:
    member = edit.tournament.staff.filter(pk=member_id).first()
    if member is None:
        raise MissingError("no_such_member", gettext_noop("That person is not on this event's staff."))
    return member


def _new_link(member: StaffMember) -> str:
    token = new_token()
    _set_digest(member, digest(token))
    return reverse("join-staff", args=[token])


def _set_digest(member: StaffMember, value: str) -> None:
    """Not through the edit, which would copy it into the history."""
    member.invitation_digest = value
    member.save(update_fields=["invitation_digest"])


def _relieve(edit: Edit, member: StaffMember) -> None:
    """Hand their calls and tables back to the desk."""
    if member.account_id:
        calls = JudgeCall.objects.filter(pod__round__tournament=edit.tournament, judge=member.account_id)
        pods = Pod.objects.filter(round__tournament=edit.tournament, judge=member.account_id, source="")
        for row in (*calls, *pods):
            edit.update(row, judge_id=None)


def _record(edit: Edit, action: str, template: str, member: StaffMember) -> None:
    role = gettext_noop("judge") if member.role == Role.JUDGE else gettext_noop("scorekeeper")
    edit.record(action, Message(template, {"name": member.name, "role": Message(role)}), affects_play=False)
