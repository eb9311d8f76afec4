from django import forms
from django.utils.translation import gettext_lazy as _

from rulebook.limits import MAX_PLAYERS
from tournaments.models import Tournament


class CheckInStageForm(forms.Form):
    stage = forms.TypedChoiceField(choices=Tournament.CheckIn, coerce=Tournament.CheckIn)


class LineForm(forms.Form):
    points = forms.FloatField(label=_("Points needed"), required=False)
    top = forms.IntegerField(
        label=_("Or a place in the top"), required=False, min_value=1, max_value=MAX_PLAYERS
    )
    keep_ties = forms.BooleanField(label=_("Also keep those level on points with that place"), required=False)


class CutForm(LineForm):
    revision = forms.IntegerField()
