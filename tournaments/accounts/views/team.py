"""The owner's list of staff, and the page that a staff link opens."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.cache import add_never_cache_headers
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from rulebook.messages import RuleError
from tournaments.accounts.commands import staffing
from tournaments.accounts.views.accounts import start_session
from tournaments.core.access import Right, rights_in_store, rights_of
from tournaments.core.text import listed
from tournaments.judging.forms import InvitationForm, RoleForm
from tournaments.models import Role, StaffMember
from tournaments.web.errors import refusals_on, status_for
from tournaments.web.forms.validation import cleaned
from tournaments.web.visits import Visit, action, page


@page(Right.OWN)
def team(visit: Visit) -> HttpResponse:
    form = InvitationForm(visit.request.POST or None)
    if form.is_valid():
        with refusals_on(form, "name"):
            return _show_link(visit, *staffing.invite(visit.account, visit.tournament, **form.cleaned_data))
    members = visit.tournament.staff.select_related("account").order_by("-role", "name")
    linked = staffing.linked_names(visit.tournament)
    rows = [(member, listed(linked.get(member.account_id or 0, []))) for member in members]
    store = visit.tournament.store
    context = {
        "form": form,
        "members": rows,
        "store_members": list(store.members.exclude(account=None).order_by("name")),
        "owns_store": Right.OWN in rights_in_store(visit.account, store),
    }
    return visit.render("accounts/team.html", context, status_for(form))


def _show_link(visit: Visit, member: StaffMember, path: str) -> HttpResponse:
    response = visit.render("accounts/team_link.html", {"member": member, "path": path})
    add_never_cache_headers(response)
    return response


@action(Right.OWN)
def renew_link(visit: Visit, member_id: int) -> HttpResponse:
    return _show_link(visit, *staffing.renew_link(visit.account, visit.tournament, member_id))


@action(Right.OWN)
def change_role(visit: Visit, member_id: int) -> None:
    staffing.change_role(visit.account, visit.tournament, member_id, **cleaned(RoleForm(visit.request.POST)))


@action(Right.OWN)
def remove_member(visit: Visit, member_id: int) -> None:
    staffing.remove_member(visit.account, visit.tournament, member_id)
    visit.say(_("Removed. Their access has ended."))


@never_cache
def join(request: HttpRequest, token: str) -> HttpResponse:
    """Show a staff invitation, and accept it on POST.

    Only the button uses up the link, since chat apps open a link to preview it.
    """
    member = staffing.invited_by(token).first()
    account = request.user if request.user.is_authenticated else None
    if member is None:
        return render(request, "accounts/staff_link_used.html", status=404)
    if request.method == "POST":
        try:
            joined = staffing.accept(member.tournament, token, account)
        except RuleError:
            return redirect(request.path)  # Which says why.
        if account is None:
            start_session(request, joined)
        return redirect("staff:desk" if member.role == Role.JUDGE else "staff:console", member.tournament_id)
    context = {"member": member, "already_staff": account and rights_of(account, member.tournament)}
    return render(request, "accounts/join_staff.html", context)
