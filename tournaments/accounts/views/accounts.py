"""Becoming an organizer, and an organizer's own account."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login, update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.contrib.auth.forms import SetPasswordForm
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from tournaments.accounts.commands import accounts
from tournaments.accounts.forms import EmailForm, NewAccountForm, password_form
from tournaments.accounts.security.sign_in import remember_browser
from tournaments.models import Account
from tournaments.web.errors import refusals_on, status_for
from tournaments.web.visits import account_of

BACKEND = "django.contrib.auth.backends.ModelBackend"


def start_session(request: HttpRequest, account: Account) -> None:
    login(request, account, backend=BACKEND)


def sign_up(request: HttpRequest, token: str = "") -> HttpResponse:
    if not token and not settings.PODIUM_OPEN_SIGNUP:
        raise Http404
    if token and not accounts.valid_invitations(token).exists():
        return render(request, "accounts/link_used.html", status=404)
    form = NewAccountForm(request.POST or None)
    if form.is_valid():
        with refusals_on(form):
            account = form.save(commit=not token)
            if token:
                accounts.accept_invitation(token, account)
            start_session(request, account)
            return remember_browser(redirect("home"), account.username)
    return render(request, "accounts/sign_up.html", {"form": form}, status=status_for(form))


def _account_page(
    request: HttpRequest,
    form: "SetPasswordForm[Account] | None" = None,
    email_form: EmailForm | None = None,
    /,
    **shown_once: str,
) -> HttpResponse:
    holder = account_of(request)
    form, email_form = form or password_form(holder), email_form or EmailForm(holder)
    context = {
        "form": form,
        "email_form": email_form if settings.PODIUM_SENDS_MAIL and holder.has_usable_password() else None,
        "tokens": holder.api_tokens.order_by("pk"),
        **shown_once,
    }
    return render(request, "accounts/account.html", context, status=status_for(form, email_form))


@login_required
def account(request: HttpRequest) -> HttpResponse:
    form = password_form(account_of(request), request.POST or None)
    if form.is_valid():
        update_session_auth_hash(request, form.save())
        messages.success(request, _("Your password is changed, and other devices are signed out."))
        return remember_browser(redirect("account"), form.user.username)
    return _account_page(request, form)


@require_POST
@login_required
def set_email(request: HttpRequest) -> HttpResponse:
    form = EmailForm(account_of(request), request.POST)
    if not form.is_valid():
        return _account_page(request, None, form)
    form.save()
    messages.success(request, _("Your address is saved."))
    return redirect("account")


@require_POST
@never_cache
@login_required
def invite_organizer(request: HttpRequest) -> HttpResponse:
    if not account_of(request).is_superuser:
        raise PermissionDenied
    return _account_page(request, invitation_path=accounts.invite_organizer(account_of(request)))


@require_POST
@never_cache
@login_required
def create_token(request: HttpRequest) -> HttpResponse:
    return _account_page(request, new_token=accounts.create_api_token(account_of(request)))


@require_POST
@login_required
def revoke_token(request: HttpRequest, token_id: int) -> HttpResponse:
    accounts.revoke_api_token(account_of(request), token_id)
    messages.success(request, _("The token no longer works."))
    return redirect("account")
