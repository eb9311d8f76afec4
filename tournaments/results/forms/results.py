from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from rulebook.limits import MAX_TABLE_NUMBER
from tournaments.core.limits import MAX_REASON_LENGTH, length_of
from tournaments.models import Pod, Report
from tournaments.results.queries.games import Games
from tournaments.results.queries.table_state import SEATING_LENGTH
from tournaments.results.queries.tables import Table
from tournaments.web.forms.params import ParamsForm
from tournaments.web.forms.validation import cleaned


def posted_games(table: Table, data: QueryDict) -> Games:
    """Return the games that a tapped button stands for, or else those in the form for other results."""
    if "result" in data:
        return table.parse(str(data["result"]))
    if "by_typing" in data:
        return table.parse(str(data.get("typed", "")))
    names = {uid: table.name_of(uid) for uid in table.players}
    form = ParamsForm(table.ruleset.report_params(table.match, names), {}, data)
    cleaned(form)
    return table.less_penalized(table.ruleset.games_from_params(table.match, form.values))


class SlipForm(forms.Form):
    table = forms.IntegerField(label=_("Table"), min_value=1, max_value=MAX_TABLE_NUMBER)
    result = forms.CharField(label=_("Result"), max_length=80)


class RulingForm(forms.Form):
    """The fields that come with any decision by staff."""

    version = forms.IntegerField(required=False)
    reason = forms.CharField(label=_("Reason"), required=False, max_length=MAX_REASON_LENGTH)


class ResultForm(RulingForm):
    seating = forms.CharField(required=False, max_length=SEATING_LENGTH)


class ClearingForm(RulingForm):
    team_seat = forms.IntegerField(required=False)

    def clean_team_seat(self) -> int:
        return self.cleaned_data["team_seat"] or 0


class ReportForm(forms.Form):
    """The fields that come with a player's report, beside its games."""

    key = forms.CharField(max_length=length_of(Report, "key"))
    pod = forms.CharField(max_length=length_of(Pod, "uid"))
    seating = forms.CharField(max_length=SEATING_LENGTH)
    seen = forms.CharField(required=False)
    author = forms.CharField(required=False)  # A saved report can outlast the phone's change of hands.
    stance = forms.ChoiceField(choices=Report.Stance.choices, required=False)
    drop = forms.BooleanField(required=False)
    leave_queue = forms.BooleanField(required=False)
