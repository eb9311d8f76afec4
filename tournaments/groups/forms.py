from django import forms

from tournaments.rounds.forms import ClockForm


class TimerForm(ClockForm):
    name = forms.CharField(required=False, empty_value=None)
    shown = forms.CharField(required=False, empty_value=None)
