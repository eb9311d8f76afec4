from collections.abc import Mapping, Sequence

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from rulebook.limits import MAX_MINUTES, MAX_PLAYERS
from tournaments.models import Player
from tournaments.web.forms.changed_fields import ChangedFieldsMixin


class LengthForm(forms.Form):
    n_rounds = forms.IntegerField()
    top_cut = forms.IntegerField(required=False)


class TieForm(forms.Form):
    top = forms.IntegerField(required=False, min_value=1, max_value=MAX_PLAYERS)
    revision = forms.IntegerField(required=False)
    division = forms.CharField(required=False)


class FinishForm(forms.Form):
    winner = forms.Field(required=False, widget=forms.MultipleHiddenInput)  # One for each division.
    shown = forms.CharField(required=False, empty_value=None)

    def clean_winner(self) -> str | None:
        return forms.CharField(required=False).clean(",".join(self.cleaned_data["winner"])) or None


class ClockForm(forms.Form):
    running = forms.NullBooleanField()
    add_minutes = forms.IntegerField(required=False, min_value=-MAX_MINUTES, max_value=MAX_MINUTES)


class SeedSeasonForm(forms.Form):
    season = forms.IntegerField(label=_("Season"))


class SeedsForm(ChangedFieldsMixin, forms.Form):
    """A number for each of these players, named by their UID."""

    def __init__(
        self, players: Sequence[Player], seeds: Mapping[str, int], data: QueryDict | None = None
    ) -> None:
        super().__init__(data)
        self.players = players
        for player in players:
            self.fields[player.uid] = forms.IntegerField(
                required=False, min_value=1, max_value=MAX_PLAYERS, initial=seeds.get(player.uid)
            )

    @property
    def lines(self) -> list[tuple[Player, forms.BoundField]]:
        return [(player, self[player.uid]) for player in self.players]
