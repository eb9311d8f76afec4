from typing import Any

from django import forms

from rulebook.messages import RuleError, gettext_noop


def cleaned(form: forms.BaseForm) -> dict[str, Any]:
    """Return the form's data, or raise its first error. For forms too small to show again with errors."""
    if form.is_valid():
        return form.cleaned_data
    name, errors = next(iter(form.errors.items()))
    raise RuleError(
        "invalid_form",
        gettext_noop("%(field)s: %(error)s"),
        field=str(form[name].label),
        error=str(errors[0]),
    )
