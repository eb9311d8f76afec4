from django import forms
from django.utils.translation import gettext_lazy as _


class ImportForm(forms.Form):
    file = forms.FileField(label=_("File"), help_text=_("Podium tells the format from what is in the file."))
