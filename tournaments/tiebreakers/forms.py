"""The Tiebreakers page's form. Changes that are not saved yet stay in the page's URL."""

from collections.abc import Iterable
from typing import Any
from urllib.parse import urlencode

from django import forms
from django.http import QueryDict

from rulebook.params import Values
from scoring.chains import Chain
from scoring.tiebreakers.settings import choosing
from tournaments.tiebreakers.queries.choices import usual_chains
from tournaments.web.forms.changed_fields import ChangedFieldsMixin
from tournaments.web.forms.params import ParamsForm, as_text

_STEPS = {"up": -1, "down": 1}


def changes_in(query: QueryDict, saved: Chain) -> dict[str, Any]:
    return {name: param.parse(query.get(name, "")) for name, param in saved.params.items() if name in query}


def as_query(changes: Values) -> str:
    return urlencode({name: as_text(value).replace(" ", "") for name, value in changes.items()}, safe=",/")


class LimitsForm(ChangedFieldsMixin, ParamsForm):
    """Reads only what was typed, so that an old tab cannot put other values back."""

    def __init__(self, chain: Chain, data: Any = None) -> None:
        super().__init__(chain.limits, chain.values, data)

    def names_to_read(self) -> Iterable[str]:
        return self.changed_data if self.has_shown_values else [field.name for field in self if field.data]


class ButtonForm(forms.Form):
    """The button that was pressed, and what its page showed."""

    seen = forms.CharField(required=False)
    revision = forms.IntegerField(required=False)
    save = forms.ChoiceField(required=False, choices=[("previewed",) * 2, ("regardless",) * 2])
    usual = forms.CharField(required=False)
    add = forms.CharField(required=False)
    remove = forms.CharField(required=False)
    up = forms.CharField(required=False)
    down = forms.CharField(required=False)

    def applied_to(self, chain: Chain) -> Chain:
        """Return the chain as the button leaves it. One that no longer fits does nothing."""
        pressed, order = self.cleaned_data, chain.order
        for usual in usual_chains(chain) if pressed["usual"] else ():
            if usual.name == pressed["usual"]:
                return usual.chain
        if any(each.name == pressed["add"] for each in chain.unused):
            order.append(pressed["add"])
        if pressed["remove"] in order:
            order.remove(pressed["remove"])
        for button, step in _STEPS.items():
            if (key := pressed[button]) in order:
                place = order.index(key)
                order.insert(max(0, place + step), order.pop(place))
        return chain if order == chain.order else chain.with_values(choosing(order))

    @property
    def anchor(self) -> str:
        """Where the next page opens, so that a phone stays at what was changed."""
        pressed = self.cleaned_data
        if key := pressed["add"] or pressed["up"] or pressed["down"]:
            return f"tiebreaker-{key}"
        return "order" if pressed["remove"] or pressed["usual"] else "effect"
