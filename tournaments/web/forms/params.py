"""Forms derived from declared parameters."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from django import forms
from django.utils.translation import gettext

from rulebook.messages import RuleError
from rulebook.params import Kind, Param
from tournaments.core.text import translated


def as_text(value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(map(str, value))
    return "" if value is None else str(value)


def _widget(param: Param, inherits: bool) -> forms.Widget:
    if param.kind is Kind.CHOICE:
        choices = [(str(value), translated(label)) for value, label in param.choices.items()]
        if inherits:
            usual = translated(param.choices.get(param.default, ""))
            choices.insert(0, ("", gettext("As usual (%(choice)s)") % {"choice": usual}))
        return forms.Select(choices=choices)
    attrs: dict[str, Any] = {"placeholder": as_text(param.default)} if inherits else {}
    if param.kind is Kind.INTEGER and not param.many:
        limits = {"min": param.minimum, "max": param.maximum}
        return forms.NumberInput(attrs | {name: limit for name, limit in limits.items() if limit is not None})
    return forms.TextInput(attrs)


def _field(param: Param, value: Any, inherits: bool) -> forms.Field:
    shared: dict[str, Any] = {
        "label": translated(param.label),
        "help_text": translated(param.help),
        "required": False,
    }
    if param.kind is Kind.BOOLEAN:
        return forms.BooleanField(initial=value, **shared)
    if param.kind is Kind.CHOICE and param.many:
        choices = [(str(choice), translated(label)) for choice, label in param.choices.items()]
        initial = [str(entry) for entry in value]
        return forms.MultipleChoiceField(
            choices=choices, initial=initial, widget=forms.CheckboxSelectMultiple, **shared
        )
    return forms.CharField(initial=as_text(value), widget=_widget(param, inherits), **shared)


def visible_when(field: forms.Field, values: Mapping[str, Any]) -> None:
    """Have scripts show the field only while the form's other fields hold these values."""
    field.widget.attrs["data-visible-when"] = json.dumps(values)


class ParamsForm(forms.Form):
    """One field for each parameter. Once valid, `values` holds what was entered, typed and checked."""

    inherits = False  # Whether a blank field means None: "as the event does".

    def __init__(self, params: Iterable[Param], current: Mapping[str, Any], data: Any = None) -> None:
        super().__init__(data)
        self.params = {param.name: param for param in params}
        self.values: dict[str, Any] = {}
        for name, param in self.params.items():
            value = current.get(name)
            value = param.default if value is None and not self.inherits else value
            self.fields[name] = _field(param, value, self.inherits)
            if param.visible_when:
                visible_when(self.fields[name], param.visible_when)

    def names_to_read(self) -> Iterable[str]:
        return self.params

    def clean(self) -> None:
        for name in self.names_to_read():
            if name in self.cleaned_data:
                try:
                    self.values[name] = self._read(name, self.cleaned_data[name])
                except RuleError as error:
                    self.add_error(name, translated(error.message))

    def _read(self, name: str, entered: Any) -> Any:
        param = replace(self.params[name], name=f"“{self.fields[name].label}”")  # For its refusals.
        if isinstance(entered, bool):
            return entered
        if isinstance(entered, list):
            # Ticked boxes have no order, so those that were ticked before keep theirs.
            still_ticked = [entry for entry in self.fields[name].initial if entry in entered]
            entered = " ".join(dict.fromkeys(still_ticked + entered))
        return None if self.inherits and not entered else param.parse(entered)
