"""The owner's list of members, and the page that a member's link opens."""

from contextlib import suppress

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.cache import add_never_cache_headers
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from rulebook.messages import RuleError
from tournaments.accounts.views.accounts import start_session
from tournaments.core.access import Right, rights_in_store
from tournaments.models import StoreMember
from tournaments.stores.commands import members
from tournaments.stores.forms import MemberForm, StoreRoleForm
from tournaments.web.errors import refusals_on, status_for
from tournaments.web.forms.validation import cleaned
from tournaments.web.store_visits import StoreVisit, store_action, store_page


@store_page(Right.OWN)
def member_list(visit: StoreVisit) -> HttpResponse:
    form = MemberForm(visit.request.POST or None)
    if form.is_valid():
        with refusals_on(form, "name"):
            return _show_link(visit, *members.invite(visit.account, visit.store, **form.cleaned_data))
    rows = visit.store.members.select_related("account").order_by("-role", "name")
    context = {"form": form, "members": rows, "roles": StoreMember.Role.choices}
    return visit.render("stores/members.html", context, status_for(form))


def _show_link(visit: StoreVisit, member: StoreMember, path: str) -> HttpResponse:
    response = visit.render("stores/member_link.html", {"member": member, "path": path})
    add_never_cache_headers(response)
    return response


@store_action(Right.OWN)
def renew_link(visit: StoreVisit, store_member_id: int) -> HttpResponse:
    return _show_link(visit, *members.renew_link(visit.account, visit.store, store_member_id))


@store_action(Right.OWN)
def change_role(visit: StoreVisit, store_member_id: int) -> HttpResponse:
    role = cleaned(StoreRoleForm(visit.request.POST))["role"]
    members.change_role(visit.account, visit.store, store_member_id, role)
    visit.say(_("Saved."))
    return _back_to_list(visit)


@store_action(Right.OWN)
def remove_member(visit: StoreVisit, store_member_id: int) -> HttpResponse:
    members.remove_member(visit.account, visit.store, store_member_id)
    visit.say(_("Removed. Their access has ended."))
    return _back_to_list(visit)


def _back_to_list(visit: StoreVisit) -> HttpResponse:
    """Go back to the members, unless the owner has just given up their own role."""
    return (
        visit.go("members") if Right.OWN in rights_in_store(visit.account, visit.store) else redirect("home")
    )


@never_cache
def join(request: HttpRequest, token: str) -> HttpResponse:
    """Show an invitation, and accept it on POST. Chat apps open a link to preview it."""
    member = members.invited_by(token).first()
    account = request.user if request.user.is_authenticated else None
    if member is None:
        return render(request, "stores/link_used.html", status=404)
    if request.method == "POST":
        with suppress(RuleError):
            joined = members.accept(member.store, token, account)
            if account is None:
                start_session(request, joined)
            return redirect("store:front", member.store_id)
        return redirect(request.path)  # Which says why.
    context = {"member": member, "already_staff": account and rights_in_store(account, member.store)}
    return render(request, "stores/join.html", context)
