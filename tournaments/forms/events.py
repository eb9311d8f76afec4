from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from rulebook.presets import PRESETS
from tournaments.models import Account, Tournament

_COPIES_OFFERED = 6


class DetailsForm(forms.ModelForm[Tournament]):
    class Meta:
        model = Tournament
        fields = ["name", "date"]
        widgets = {"date": forms.DateInput({"type": "date"}, format="%Y-%m-%d")}


class NewEventForm(DetailsForm):
    """`start_from` is a preset's name, or the id of one of the organizer's events."""

    start_from = forms.ChoiceField(initial=next(iter(PRESETS)))

    def __init__(self, owner: Account, *args: Any, copy_of: str = "", **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["name"].widget.attrs["autofocus"] = True
        own = owner.tournaments.order_by("-created_at")
        asked_for = own.filter(pk=copy_of) if copy_of.isdecimal() else own.none()
        earlier = [*asked_for, *own.filter(simulated=False)[:_COPIES_OFFERED]]
        self.earlier = {str(event.pk): event for event in earlier}
        self.fields["start_from"].choices = [(key, key) for key in (*PRESETS, *self.earlier)]  # type: ignore[attr-defined]
        if copy_of in self.earlier:
            self.initial.update(start_from=copy_of, name=self.earlier[copy_of].name)


class LogFileForm(forms.Form):
    file = forms.FileField(
        label=_("Tournament log"),
        help_text=_("A .json log of version 1.0 to 1.4, from Podium or EDH_matchmaker."),
        widget=forms.FileInput({"accept": ".json,application/json"}),
    )
