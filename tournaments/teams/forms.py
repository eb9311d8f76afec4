from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from rulebook.limits import MAX_NAME_LENGTH
from tournaments.core.limits import MAX_REASON_LENGTH
from tournaments.models import TeamMember
from tournaments.registration.commands.joining import MAX_CODE_LENGTH, MAX_OWN_NAME_LENGTH
from tournaments.registration.forms.players import CodeForm, DecklistField, JoinForm
from tournaments.web.forms.changed_fields import ChangedFieldsMixin


def _code_field(**options: Any) -> forms.CharField:
    widget = CodeForm.base_fields["code"].widget
    return forms.CharField(label=_("Team code"), max_length=MAX_CODE_LENGTH, widget=widget, **options)


class TeamJoinForm(JoinForm):
    team_code = _code_field(required=False, help_text=_("If a teammate has joined, it is on their phone."))
    team_name = forms.CharField(
        label=_("Or start a team, called"),
        max_length=MAX_OWN_NAME_LENGTH,
        required=False,
        help_text=_("With no team yet, leave both empty. You can find one afterwards."),
        widget=forms.TextInput({"autocomplete": "off"}),
    )


class TeamCodeForm(forms.Form):
    code = _code_field()


class TeamNameForm(forms.Form):
    name = forms.CharField(
        label=_("Team name"),
        max_length=MAX_OWN_NAME_LENGTH,
        required=False,
        help_text=_("With none, the team goes by its members' names."),
        widget=forms.TextInput({"autocomplete": "off"}),
    )


class SeatForm(forms.Form):
    seat = forms.IntegerField(label=_("Seat"))


class MemberForm(ChangedFieldsMixin, forms.Form):
    name = forms.CharField(
        label=_("Name"),
        max_length=MAX_NAME_LENGTH,
        help_text=_("To correct it. If someone else plays in their place, replace them instead."),
    )
    archetype = forms.CharField(label=_("Archetype"), required=False, max_length=MAX_NAME_LENGTH)
    decklist = DecklistField(rows=3, label=_("Decklist"))

    def __init__(self, data: QueryDict | None, member: TeamMember) -> None:
        super().__init__(
            data, initial={"name": member.name, "archetype": member.archetype, "decklist": member.decklist}
        )


class NewMemberForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=MAX_NAME_LENGTH)


class ReplacementForm(NewMemberForm):
    reason = forms.CharField(label=_("Reason"), required=False, max_length=MAX_REASON_LENGTH)


class MoveForm(forms.Form):
    member = forms.CharField(label=_("Player"))
    team = forms.CharField(required=False)
    seat = forms.IntegerField(label=_("Seat"), required=False)
    swap_with = forms.CharField(required=False)
