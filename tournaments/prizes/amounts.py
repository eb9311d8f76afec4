"""Amounts of money and prizes, and their words."""

from dataclasses import dataclass
from decimal import Decimal

from django.template.defaultfilters import floatformat
from django.utils.translation import gettext as _

from scoring.prizes.table import ZERO, Unit


def in_currency(amount: Decimal, currency: str) -> str:
    number = floatformat(amount, "-2g")
    return f"{currency}{number}" if currency.endswith(("$", "£", "¥")) else f"{number}\xa0{currency}".strip()


@dataclass(frozen=True, slots=True)
class Prize:
    """An amount of one thing, and whatever the note adds."""

    amount: Decimal = ZERO
    unit: Unit = Unit.MONEY
    item: str = ""
    note: str = ""

    def in_words(self, currency: str) -> str:
        if self.unit is Unit.ITEMS:
            # An organizer's own word cannot be put in the singular.
            amount = f"{floatformat(self.amount, '-2g')} \N{MULTIPLICATION SIGN} {self.item}"
        elif self.unit is Unit.CREDIT:
            amount = _("%(amount)s store credit") % {"amount": in_currency(self.amount, currency)}
        else:
            amount = in_currency(self.amount, currency)
        return " + ".join(filter(None, (amount if self.amount or not self.note else "", self.note)))
