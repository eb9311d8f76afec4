from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from rulebook.config import Config, Division
from rulebook.divisions import DIVISION_PAIRING, division_cut_param
from rulebook.limits import MAX_DIVISION_NAME, MAX_DIVISIONS, MAX_ROUNDS
from tournaments.core.text import translated
from tournaments.divisions.commands.settings import Wanted, version_of

_SPARE_ROWS = 3  # In an event with no divisions. One that has some gets one more.


def _cut_field(config: Config, initial: int | None, *, may_follow: bool) -> forms.Field:
    cuts = [(size, translated(label)) for size, label in division_cut_param(config).choices.items()]
    return forms.TypedChoiceField(
        label=_("Cut"),
        choices=[("", gettext("As the event"))] * may_follow + cuts,
        coerce=int,
        empty_value=None,
        required=False,
        initial=initial,
    )


class DivisionsForm(forms.Form):
    """The whole list at once, with a row of fields for each division and some to spare."""

    seen = forms.CharField(widget=forms.HiddenInput, required=False, empty_value=None)
    n_rounds = forms.IntegerField(
        label=_("Swiss rounds"),
        min_value=0,
        max_value=MAX_ROUNDS,
        required=False,
        help_text=_("The most that any division plays."),
    )

    def __init__(self, config: Config, data: Any = None) -> None:
        initial = {
            "seen": version_of(config),
            "pairing": config.division_pairing,
            "n_rounds": config.n_rounds,
        }
        super().__init__(data, initial=initial)
        self.fields["pairing"] = forms.ChoiceField(
            label=translated(DIVISION_PAIRING.label),
            help_text=translated(DIVISION_PAIRING.help),
            choices=[(value, translated(label)) for value, label in DIVISION_PAIRING.choices.items()],
            widget=forms.RadioSelect,
            required=False,
        )
        self.fields["top_cut"] = _cut_field(config, config.top_cut, may_follow=False)
        spare = [Division("")] * (1 if config.divisions else _SPARE_ROWS)
        self._shown = [*config.divisions, *spare][:MAX_DIVISIONS]
        for row, division in enumerate(self._shown):
            self._add_row(row, division, config)

    def _add_row(self, row: int, division: Division, config: Config) -> None:
        self.fields[f"{row}-place"] = forms.IntegerField(label=_("Order"), required=False, initial=row + 1)
        self.fields[f"{row}-name"] = forms.CharField(
            label=_("Name"), max_length=MAX_DIVISION_NAME, required=False, initial=division.name
        )
        self.fields[f"{row}-n_rounds"] = forms.IntegerField(
            label=_("Swiss rounds"),
            min_value=1,
            max_value=MAX_ROUNDS,
            required=False,
            initial=division.n_rounds,
            widget=forms.NumberInput({"placeholder": gettext("As the event")}),
        )
        self.fields[f"{row}-top_cut"] = _cut_field(config, division.top_cut, may_follow=True)

    @property
    def rows(self) -> list[tuple[str, list[forms.BoundField]]]:
        """Each division's stored name, which is blank in a spare row, and its fields."""
        names = ("place", "name", "n_rounds", "top_cut")
        return [
            (each.name, [self[f"{row}-{name}"] for name in names]) for row, each in enumerate(self._shown)
        ]

    @property
    def values(self) -> dict[str, Any]:
        """The arguments of `change_divisions`. A row with no name is left out."""
        typed = self.cleaned_data
        rows = sorted(  # One that was given another's number goes ahead of it, or behind it if it moves down.
            range(len(self._shown)),
            key=lambda row: (place := typed[f"{row}-place"] or row + 1, place - row),
        )
        return {
            "divisions": [
                Wanted(name, self._shown[row].name, typed[f"{row}-n_rounds"], typed[f"{row}-top_cut"])
                for row in rows
                if (name := typed[f"{row}-name"])
            ],
            "pairing": typed["pairing"] or None,
            **{name: typed[name] for name in ("n_rounds", "top_cut", "seen")},
        }


class DivisionForm(forms.Form):
    division = forms.CharField(label=_("Division"), required=False, max_length=MAX_DIVISION_NAME)
