from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from rulebook.snapshot import MAX_NOTE
from tournaments.accounts.commands.staffing import INVITED_ROLES
from tournaments.core.limits import length_of
from tournaments.judging.commands.penalties import RULINGS
from tournaments.judging.commands.tables import MAX_EXTENSION
from tournaments.models import Extension, Penalty, Pod, StaffMember, Tournament


class RoleForm(forms.Form):
    role = forms.ChoiceField(label=_("Role"), choices=[(role.value, role.label) for role in INVITED_ROLES])


class InvitationForm(RoleForm):
    name = forms.CharField(label=_("Name"), max_length=length_of(StaffMember, "name"))
    field_order = ["name", "role"]


class PenaltyForm(forms.Form):
    kind = forms.ChoiceField(label=_("Penalty"), choices=[(kind, kind) for kind in RULINGS])
    infraction = forms.CharField(label=_("Infraction"), max_length=length_of(Penalty, "infraction"))
    note = forms.CharField(label=_("Private note"), required=False, max_length=MAX_NOTE)
    seen = forms.IntegerField(required=False)
    seen_round = forms.IntegerField(required=False)
    member = forms.CharField(required=False)


class TakeBackForm(forms.Form):
    def __init__(self, tournament: Tournament, data: QueryDict) -> None:
        super().__init__(data)
        self.fields["penalty"] = forms.ModelMultipleChoiceField(
            Penalty.objects.filter(player__tournament=tournament),
            label=_("Penalty"),
            error_messages={"invalid_choice": _("It has been taken back already.")},
        )


class TimeForm(forms.Form):
    minutes = forms.IntegerField(label=_("Minutes"), min_value=1, max_value=MAX_EXTENSION)
    reason = forms.CharField(label=_("Reason"), required=False, max_length=length_of(Extension, "reason"))
    deck_check = forms.BooleanField(required=False)
    team_seat = forms.IntegerField(required=False)
    seen = forms.IntegerField(required=False)

    def __init__(self, data: QueryDict) -> None:
        super().__init__(data)
        self.fields["minutes"].required = "minutes" in data  # A table with no clock is not asked for any.

    def clean_minutes(self) -> int:
        return self.cleaned_data["minutes"] or 0


class JudgeForm(forms.Form):
    judge = forms.IntegerField(label=_("Judge"), required=False)


class SightingForm(forms.Form):
    sighting = forms.ChoiceField(choices=Pod.Sighting.choices)
