from django import forms

from rulebook.limits import MAX_MINUTES, MAX_PLAYERS


class LengthForm(forms.Form):
    n_rounds = forms.IntegerField()
    top_cut = forms.IntegerField(required=False)


class TieForm(forms.Form):
    top = forms.IntegerField(required=False, min_value=1, max_value=MAX_PLAYERS)
    revision = forms.IntegerField(required=False)


class FinishForm(forms.Form):
    winner = forms.CharField(required=False, empty_value=None)
    shown = forms.CharField(required=False, empty_value=None)


class ClockForm(forms.Form):
    running = forms.NullBooleanField()
    add_minutes = forms.IntegerField(required=False, min_value=-MAX_MINUTES, max_value=MAX_MINUTES)
