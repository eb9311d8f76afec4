"""A forgotten password. Django makes and checks the links."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.views import PasswordResetConfirmView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.utils.translation import gettext as _

from tournaments.accounts.forms import NewPasswordForm, ResetForm
from tournaments.accounts.security.sign_in import remember_browser
from tournaments.accounts.views.accounts import BACKEND
from tournaments.core import command_line
from tournaments.web.errors import status_for


def forgotten(request: HttpRequest) -> HttpResponse:
    if not settings.PODIUM_SENDS_MAIL:
        return render(request, "accounts/forgotten.html", _reset_command_context(request))
    form = ResetForm(request.POST or None)
    if form.is_valid():
        form.send_links()
        messages.success(
            request, _("If an account has that address, a link is on its way. It works for one hour.")
        )
        return redirect("sign-in")
    context = {"form": form, **_reset_command_context(request)}
    return render(request, "accounts/forgotten.html", context, status=status_for(form))


def _reset_command_context(request: HttpRequest) -> dict[str, Any]:
    """Return the context that shows the reset command.

    It holds the server's paths, so not every visitor gets it.
    """
    if not (command_line.stated_command() or _is_from_this_computer(request)):
        return {}
    return {"command": command_line.reset_command(), "variables": command_line.variables_to_repeat()}


def _is_from_this_computer(request: HttpRequest) -> bool:
    """Return whether the browser runs on the server.

    SERVER_NAME is the address that the connection came in on, not what the browser asked for.
    """
    own = ("127.0.0.1", "::1", request.META["SERVER_NAME"])
    return request.META.get("REMOTE_ADDR") in own and "X-Forwarded-For" not in request.headers


class ChoosePassword(PasswordResetConfirmView):
    template_name = "accounts/choose_password.html"
    form_class = NewPasswordForm
    success_url = reverse_lazy("home")
    post_reset_login = True
    post_reset_login_backend = BACKEND

    def form_valid(self, form: Any) -> HttpResponse:
        messages.success(self.request, _("Your password is changed, and other devices are signed out."))
        return remember_browser(super().form_valid(form), form.user.username)

    def render_to_response(self, context: dict[str, Any], **response_kwargs: Any) -> HttpResponse:
        if not self.validlink:
            return render(self.request, "accounts/reset_link_used.html", status=404)
        return super().render_to_response(context, status=status_for(context["form"]))
