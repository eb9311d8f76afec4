from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from rulebook.limits import MAX_TABLE_NUMBER
from rulebook.rulesets import ruleset_for
from tournaments.forms.checking import cleaned
from tournaments.forms.params import ParamsForm
from tournaments.models import Report
from tournaments.queries.games import Games
from tournaments.queries.tables import Table


def posted_games(table: Table, data: QueryDict) -> Games:
    """The games behind a tapped button, or else behind the form for other results."""
    if "result" in data:
        return table.parse(str(data["result"]))
    names = {uid: player.display_name for uid, player in table.players.items()}
    form = ParamsForm(ruleset_for(table.config).report_params(table.match, names), {}, data)
    cleaned(form)
    return table.less_penalized(ruleset_for(table.config).games_from_params(table.match, form.values))


class SlipForm(forms.Form):
    table = forms.IntegerField(label=_("Table"), min_value=1, max_value=MAX_TABLE_NUMBER)
    result = forms.CharField(label=_("Result"), max_length=20)


class RulingForm(forms.Form):
    """What accompanies a decision by staff."""

    version = forms.IntegerField(required=False)
    reason = forms.CharField(label=_("Reason"), required=False, max_length=500)


class ReportForm(forms.Form):
    """What accompanies a player's report."""

    key = forms.CharField(max_length=64)
    pod = forms.CharField(max_length=36)
    seating = forms.CharField(max_length=12)
    seen = forms.CharField(required=False)
    author = forms.CharField(required=False)  # A saved report can outlast the phone's change of hands.
    stance = forms.ChoiceField(choices=Report.Stance.choices, required=False)
    drop = forms.BooleanField(required=False)
