from typing import Any

from django.contrib.auth.forms import PasswordChangeForm, SetPasswordForm, UserCreationForm
from django.utils.translation import gettext_lazy as _

from tournaments.models import Account


class NewAccountForm(UserCreationForm[Account]):
    class Meta:
        model = Account
        fields = ["username"]
        help_texts = {"username": ""}

    def __init__(self, *args: object, **kwargs: object) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password1"].help_text = _("At least 8 characters, and not a common password.")
        self.fields["password2"].help_text = ""


def password_form(account: Account, data: Any = None) -> "SetPasswordForm[Account]":
    """An account that was made by accepting a staff link has no old password to ask for."""
    if not account.has_usable_password():
        return SetPasswordForm(account, data)
    form = PasswordChangeForm(account, data)
    form.fields["old_password"].widget.attrs.pop("autofocus")
    return form
