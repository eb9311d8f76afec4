from collections.abc import Iterable
from typing import Any
from urllib.parse import urlsplit

from django import forms
from django.conf import settings
from django.contrib.auth.forms import (
    AuthenticationForm,
    PasswordChangeForm,
    PasswordResetForm,
    SetPasswordForm,
    UserCreationForm,
)
from django.utils.translation import gettext_lazy as _

from tournaments.accounts.security.sign_in import known_browser
from tournaments.accounts.security.throttling import Caller, PasswordGuess, ThrottledError, is_first_in_window
from tournaments.core.limits import length_of
from tournaments.core.text import translated
from tournaments.models import Account

_EMAIL_HELP = _("Optional. It is used only to reset a forgotten password.")


def _shorten_password_help(form: forms.BaseForm, first: str, second: str) -> None:
    form.fields[first].help_text = _("At least 8 characters, and not a common password.")
    form.fields[second].help_text = ""


class SignInForm(AuthenticationForm):
    def clean(self) -> dict[str, Any]:
        username, password = self.cleaned_data.get("username"), self.cleaned_data.get("password")
        if not (self.request and username and password) or known_browser(self.request, username):
            return super().clean()
        guess = PasswordGuess(Caller.of(self.request), username, password)
        try:
            guess.check()
            return super().clean()
        except ThrottledError as error:
            raise forms.ValidationError(translated(error.message), code=error.code) from error
        except forms.ValidationError:
            guess.record_as_wrong()
            raise


class NewAccountForm(UserCreationForm[Account]):
    class Meta:
        model = Account
        fields = ["username", "email"]
        help_texts = {"username": "", "email": _EMAIL_HELP}

    def __init__(self, *args: object, **kwargs: object) -> None:
        super().__init__(*args, **kwargs)
        _shorten_password_help(self, "password1", "password2")
        if not settings.PODIUM_SENDS_MAIL:
            del self.fields["email"]


class NewPasswordForm(SetPasswordForm):  # type: ignore[type-arg]  # Generic only in the stubs.
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _shorten_password_help(self, "new_password1", "new_password2")


def password_form(account: Account, data: Any = None) -> "SetPasswordForm[Account]":
    """Return the form to change a password.

    An account made by a staff link has no old password to ask for.
    """
    if not account.has_usable_password():
        return NewPasswordForm(account, data)
    form = PasswordChangeForm(account, data)
    form.fields["old_password"].widget.attrs.pop("autofocus")
    _shorten_password_help(form, "new_password1", "new_password2")
    return form


class EmailForm(forms.Form):
    """Changes the email address.

    It asks for the password, since the address can reset it and a browser may be left signed in.
    """

    email = forms.EmailField(
        label=_("Email address"),
        max_length=length_of(Account, "email"),
        required=False,
        help_text=_EMAIL_HELP,
    )
    password = forms.CharField(
        label=_("Your password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, account: Account, data: Any = None) -> None:
        super().__init__(data, initial={"email": account.email})
        self.account = account

    def clean_password(self) -> None:
        if not self.account.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError(_("That is not your password. Type it again."))

    def save(self) -> None:
        self.account.email = self.cleaned_data["email"]
        self.account.save(update_fields=["email"])


class ResetForm(PasswordResetForm):
    def get_users(self, email: str) -> Iterable[Any]:
        """Leave out accounts that got a mail in the last five minutes.

        Otherwise the form could fill an inbox.
        """
        return [user for user in super().get_users(email) if is_first_in_window(f"reset {user.pk}")]

    def send_links(self) -> None:
        """Mail reset links to this server's configured URL.

        The request's Host header is the sender's to choose.
        """
        self.save(
            domain_override=urlsplit(settings.PODIUM_URL).netloc,
            use_https=settings.PODIUM_URL.startswith("https:"),
            subject_template_name="accounts/reset_subject.txt",
            email_template_name="accounts/reset_mail.txt",
        )
