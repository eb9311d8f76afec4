from django import forms
from django.utils.translation import gettext_lazy as _

from tournaments.models.claim import MAX_TIMES


class ClaimForm(forms.Form):
    pod_uid = forms.CharField(label=_("Table"))
    achievement_uid = forms.CharField(label=_("Achievement"))
    player_uid = forms.CharField(label=_("Player"), required=False)
    occurrence = forms.IntegerField(label=_("Times"), min_value=1, max_value=MAX_TIMES)


class GiveForm(forms.Form):
    achievement_uid = forms.CharField(label=_("Achievement"))
    round_number = forms.IntegerField(label=_("Round"), required=False)
    times = forms.IntegerField(label=_("Times"), min_value=1, max_value=MAX_TIMES)
