from django import forms
from django.utils.translation import gettext_lazy as _

from tournaments.forms.players import CodeForm


class NamedCodeForm(CodeForm):
    name = forms.CharField(
        label=_("Name"),
        max_length=300,
        required=False,
        help_text=_("With a re-entry code, your name in the event. With a join code, the event's name."),
    )
