from django import forms
from django.utils.translation import gettext_lazy as _


class ImportForm(forms.Form):
    file = forms.FileField(label=_("File"), help_text=_("Podium tells the format from what is in the file."))


class LogFileForm(forms.Form):
    file = forms.FileField(
        label=_("Tournament log"),
        help_text=_("A .json log of version 1.0 to 1.4, from Podium or EDH_matchmaker."),
        widget=forms.FileInput({"accept": ".json,application/json"}),
    )
