from django import forms
from django.utils.translation import gettext_lazy as _

from pairing.open_play import Offer
from rulebook.names import tidy


class BracketForm(forms.Form):
    bracket = forms.IntegerField(label=_("Power bracket"), required=False)


class OfferForm(forms.Form):
    offer = forms.ChoiceField(choices=[(offer.value, offer.value) for offer in Offer])


class SpacedIntegerField(forms.IntegerField):
    """A number that people may type in groups, as it is shown."""

    def to_python(self, value: object) -> int | None:
        return super().to_python(tidy(str(value or "")).replace(" ", "").replace("-", ""))


class PartyForm(forms.Form):
    code = SpacedIntegerField(label=_("Your friend's code"))
