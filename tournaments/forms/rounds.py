from django import forms

from rulebook.limits import MAX_MINUTES


class LengthForm(forms.Form):
    n_rounds = forms.IntegerField()
    top_cut = forms.IntegerField()


class ClockForm(forms.Form):
    running = forms.NullBooleanField()
    add_minutes = forms.IntegerField(required=False, min_value=-MAX_MINUTES, max_value=MAX_MINUTES)
