"""Forms that save only what the person changed, so that a page left open overwrites nothing newer."""

from typing import Any

from django import forms
from django.utils.datastructures import MultiValueDict


class ChangedFieldsMixin(forms.BaseForm):
    """Each field goes out with a hidden copy of the value shown, to compare with what comes back.

    List it before `Form` or `ModelForm`, and save `changed_values` instead of `cleaned_data`.
    """

    def __getitem__(self, name: str) -> forms.BoundField:
        # Here rather than in `__init__`, since many forms add fields after that.
        bound = super().__getitem__(name)
        bound.field.show_hidden_initial = not self.is_bound or self.has_shown_values
        return bound

    @property
    def has_shown_values(self) -> bool:
        """Whether the post holds the hidden copies. One from a script does not."""
        return any(self.add_initial_prefix(name) in self.data for name in self.fields)

    @property
    def changed_values(self) -> dict[str, Any]:
        """The cleaned values that differ from what the page showed, or all if the post does not say."""
        if not self.has_shown_values:
            return self.cleaned_data
        return {name: self.cleaned_data[name] for name in self.changed_data}

    def full_clean(self) -> None:
        if isinstance(self.data, MultiValueDict) and self.has_shown_values:
            # An empty list sends no hidden copy. Shown again, the form would take what was typed for it.
            self.data = data = self.data.copy()
            for name in self.fields:
                data.setlistdefault(self.add_initial_prefix(name))
        super().full_clean()
