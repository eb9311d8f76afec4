import json
from decimal import Decimal
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from scoring.prizes.table import (
    MAX_AMOUNT,
    MAX_LINES,
    MAX_TEXT_LENGTH,
    MAX_WHO_LENGTH,
    Basis,
    PrizeTable,
    Unit,
)
from tournaments.models import Tournament
from tournaments.prizes.queries.tables import table_key, table_of
from tournaments.web.forms.amounts import AmountField

_SPARE_LINES = 3
_COLUMNS = ("who", "amount", "note")


def _amount(label: Any, maximum: int = MAX_AMOUNT, **attrs: str) -> AmountField:
    field = AmountField(label=label, required=False, min_value=0, max_value=maximum, decimal_places=2)
    field.widget.attrs |= attrs
    return field


def _shown_for(*units: Unit) -> dict[str, str]:
    return {"data-visible-when": json.dumps({"unit": units})}


def _plain(amount: Decimal) -> Decimal | None:
    return Decimal(f"{amount:.2f}".removesuffix(".00")) or None


class PaidForm(forms.Form):
    fee = forms.DecimalField(required=False)


class PrizeTableForm(forms.Form):
    """The whole table. It has a few empty lines more than are filled in, so a preview makes room."""

    seen = forms.CharField(required=False, widget=forms.HiddenInput)
    basis = forms.ChoiceField(
        label=_("Prizes go by"),
        choices=[
            (Basis.SHARE.value, _("Share of the pool")),
            (Basis.PLACE.value, _("Place")),
            (Basis.RECORD.value, _("Record, such as 3-0")),
            (Basis.WINS.value, _("Number of wins")),
            (Basis.POINTS.value, _("Points")),
        ],
    )
    unit = forms.ChoiceField(
        label=_("Paid in"),
        choices=[
            (Unit.CREDIT.value, _("Store credit")),
            (Unit.MONEY.value, _("Money")),
            (Unit.ITEMS.value, _("Items, such as packs")),
        ],
    )
    item = forms.CharField(
        label=_("Name of the items"),
        required=False,
        max_length=MAX_TEXT_LENGTH,
        widget=forms.TextInput(_shown_for(Unit.ITEMS)),
    )
    fee_percent = _amount(_("Percentage of the entry fees"), 100, **_shown_for(Unit.MONEY, Unit.CREDIT))
    per_entry = _amount(_("Amount per entry"))
    added = _amount(_("Fixed sum"))
    no_cents = forms.BooleanField(
        label=_("Whole amounts, with no cents"),
        required=False,
        widget=forms.CheckboxInput(_shown_for(Unit.MONEY, Unit.CREDIT)),
    )
    ties_share = forms.BooleanField(
        label=_("Level players share their places' prizes"),
        required=False,
        initial=True,
        help_text=_("After an exact tie or a drawn final. Otherwise the standings' order decides."),
    )

    def __init__(self, data: QueryDict | None, tournament: Tournament) -> None:
        table = table_of(tournament)
        super().__init__(data, initial={"seen": table_key(tournament), **(_initial(table) if table else {})})
        shown = data or self.initial
        filled = [n for n in range(MAX_LINES) if any(shown.get(f"{column}_{n}") for column in _COLUMNS)]
        self._line_count = min(max(filled, default=0) + 1 + _SPARE_LINES, MAX_LINES)
        for n in range(self._line_count):
            self.fields |= {
                f"who_{n}": forms.CharField(label=_("Who"), required=False, max_length=MAX_WHO_LENGTH),
                f"amount_{n}": _amount(_("Each gets")),
                f"note_{n}": forms.CharField(label=_("And also"), required=False, max_length=MAX_TEXT_LENGTH),
            }
            for column in _COLUMNS:
                field = self.fields[f"{column}_{n}"]
                field.widget.attrs["aria-label"] = f"{field.label} {n + 1}"

    @property
    def lines(self) -> list[list[forms.BoundField]]:
        return [[self[f"{column}_{n}"] for column in _COLUMNS] for n in range(self._line_count)]

    def clean(self) -> None:
        for n in range(self._line_count):
            who, amount, note = (self.cleaned_data.get(f"{column}_{n}") for column in _COLUMNS)
            if who == "" and (amount or note):
                self.add_error(f"who_{n}", gettext("Say who gets this."))

    def table(self) -> PrizeTable:
        data = self.cleaned_data
        lines = [{column: data[f"{column}_{n}"] for column in _COLUMNS} for n in range(self._line_count)]
        hidden = {"fee_percent": 0} if data["unit"] == Unit.ITEMS else {}
        return PrizeTable.from_json(data | hidden | {"lines": [line for line in lines if line["who"]]})


def _initial(table: PrizeTable) -> dict[str, Any]:
    initial = table.to_json()
    initial |= {name: _plain(getattr(table, name)) for name in ("added", "per_entry", "fee_percent")}
    for n, line in enumerate(table.lines):
        initial |= {f"who_{n}": line.who, f"amount_{n}": _plain(line.amount), f"note_{n}": line.note}
    return initial
