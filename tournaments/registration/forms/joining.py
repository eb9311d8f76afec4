from django import forms
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext_lazy as _

from tournaments.core.limits import length_of
from tournaments.models import Player
from tournaments.registration.forms.players import CodeForm

_MAX_PATH_LENGTH = 100


class NamedCodeForm(CodeForm):
    name = forms.CharField(
        label=_("Name"),
        max_length=length_of(Player, "display_name"),
        required=False,
        help_text=_("With a code of your own, your name. With a join code, the event's name."),
    )
    next = forms.CharField(required=False, widget=forms.HiddenInput)  # Where a regular's code was typed.

    def clean_next(self) -> str:
        path: str = self.cleaned_data["next"][:_MAX_PATH_LENGTH]
        return path if path.startswith("/") and url_has_allowed_host_and_scheme(path, None) else ""
