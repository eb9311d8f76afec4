import re

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from rulebook.limits import MAX_TABLE_NUMBER
from tournaments.core.limits import MAX_REASON_LENGTH
from tournaments.registration.forms.players import NamesForm

_RANGE = re.compile(r"([0-9]{1,6})(?:[-–]([0-9]{1,6}))?")


class TablesForm(forms.Form):
    """`tables` becomes a set of numbers, or None where the button for all of them was pressed."""

    all = forms.BooleanField(required=False)
    tables = forms.CharField(label=gettext_lazy("Tables"), required=False, max_length=500)

    def clean_tables(self) -> set[int] | None:
        if self.cleaned_data["all"]:
            return None
        text = re.sub(r"\s*([-–])\s*", r"\1", self.cleaned_data["tables"])
        found = [_RANGE.fullmatch(part) for part in re.findall(r"[^\s,;]+", text)]
        spans = [sorted((int(match[1]), int(match[2] or match[1]))) for match in found if match]
        if not spans or len(spans) < len(found) or any(last > MAX_TABLE_NUMBER for _first, last in spans):
            raise forms.ValidationError(_("Type table numbers, such as “3, 7, 10-14”."))
        return {table for first, last in spans for table in range(first, last + 1)}


class ArrivalForm(NamesForm):
    names = forms.CharField(
        label=gettext_lazy("New players, one per line"),
        required=False,
        max_length=2000,
        widget=forms.Textarea({"rows": 2, "spellcheck": "false"}),
    )
    division = forms.CharField(required=False)
    missed_as_losses = forms.BooleanField(
        label=gettext_lazy("Count the earlier rounds they missed as losses"), required=False
    )


class ApplyForm(forms.Form):
    proposal = forms.CharField(label=gettext_lazy("Proposal"))
    reason = forms.CharField(label=gettext_lazy("Reason"), required=False, max_length=MAX_REASON_LENGTH)
