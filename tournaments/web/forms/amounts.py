from typing import Any

from django import forms


class AmountField(forms.DecimalField):
    """A sum of money, typed as 12.50 or 12,50. A browser's number box can turn the second into 1250."""

    widget = forms.TextInput({"inputmode": "decimal", "autocomplete": "off"})

    def __init__(self, **options: Any) -> None:
        options["localize"] = True
        super().__init__(**options)

    def to_python(self, value: Any) -> Any:
        return super().to_python(value.replace(",", ".") if isinstance(value, str) else value)
