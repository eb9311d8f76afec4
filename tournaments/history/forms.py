from django import forms
from django.utils.translation import gettext_lazy as _

from rulebook.limits import MAX_ROUNDS, MAX_TABLE_NUMBER
from tournaments.history.queries.history import MAX_PLAYER_FILTER_LENGTH
from tournaments.models import Change


class HistoryFilterForm(forms.Form):
    player = forms.CharField(label=_("Player"), required=False, max_length=MAX_PLAYER_FILTER_LENGTH)
    round_number = forms.IntegerField(label=_("Round"), required=False, min_value=1, max_value=MAX_ROUNDS)
    table = forms.IntegerField(label=_("Table"), required=False, min_value=1, max_value=MAX_TABLE_NUMBER)
    severity = forms.ChoiceField(
        label=_("Kind"), required=False, choices=[("", _("Any")), *Change.Severity.choices]
    )
