from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

from tournaments.models import Announcement
from tournaments.models.announcement import MAX_MINUTES, USUAL_MINUTES

_OFFERED_MINUTES = (2, 5, USUAL_MINUTES, 30, 60, MAX_MINUTES)
_MINUTES = ngettext_lazy("%(count)s minute", "%(count)s minutes", "count")


def _durations() -> list[tuple[int, str]]:
    return [(minutes, _MINUTES % {"count": minutes}) for minutes in _OFFERED_MINUTES]


class AnnouncementForm(forms.ModelForm[Announcement]):
    minutes = forms.TypedChoiceField(
        label=_("Show it for"), choices=_durations, coerce=int, initial=USUAL_MINUTES
    )

    class Meta:
        model = Announcement
        fields = ["text", "minutes"]
        widgets = {"text": forms.TextInput({"autofocus": True, "enterkeyhint": "send"})}
