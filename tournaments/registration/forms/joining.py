from django import forms
from django.utils.translation import gettext_lazy as _

from tournaments.core.limits import length_of
from tournaments.models import Player
from tournaments.registration.forms.players import CodeForm


class NamedCodeForm(CodeForm):
    name = forms.CharField(
        label=_("Name"),
        max_length=length_of(Player, "display_name"),
        required=False,
        help_text=_("With a re-entry code, your name in the event. With a join code, the event's name."),
    )
