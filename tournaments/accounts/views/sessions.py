"""Signing in and out."""

from typing import Any

from django.conf import settings
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.views import LoginView, LogoutView
from django.core.exceptions import NON_FIELD_ERRORS
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from tournaments.accounts.forms import SignInForm
from tournaments.accounts.security.sign_in import remember_browser
from tournaments.core.access import employers_of, staffed_by
from tournaments.models import Account


class SignIn(LoginView):
    form_class = SignInForm
    template_name = "accounts/sign_in.html"

    def get_context_data(self, **kwargs: object) -> dict[str, object]:
        extra = {"open_signup": settings.PODIUM_OPEN_SIGNUP, "has_accounts": Account.objects.exists()}
        return super().get_context_data(**kwargs) | extra

    def form_valid(self, form: AuthenticationForm) -> HttpResponse:
        return remember_browser(super().form_valid(form), form.get_user().get_username())

    def form_invalid(self, form: AuthenticationForm) -> HttpResponse:
        status = 429 if form.has_error(NON_FIELD_ERRORS, "throttled") else 200
        return self.render_to_response(self.get_context_data(form=form), status=status)


class SignOut(LogoutView):
    """Signs out, but asks first where this session is the only way into an event."""

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        user = request.user
        cannot_return = (
            user.is_authenticated
            and not user.has_usable_password()
            and (staffed_by(user).exists() or employers_of(user).exists())
        )
        if cannot_return and "confirmed" not in request.POST:
            return render(request, "accounts/sign_out.html")
        return super().post(request, *args, **kwargs)
