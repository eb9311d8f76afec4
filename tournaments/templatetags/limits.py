"""Limits for inputs that a template writes by hand, taken from the form that reads them."""

from django import forms, template
from django.forms.utils import flatatt
from django.utils.safestring import SafeString

from tournaments.judging.forms import PenaltyForm, TimeForm
from tournaments.repair.forms import TablesForm
from tournaments.results.forms.results import RulingForm
from tournaments.teams.forms import NewMemberForm

register = template.Library()

_FORMS: dict[str, type[forms.Form]] = {
    form.__name__: form for form in (NewMemberForm, PenaltyForm, RulingForm, TablesForm, TimeForm)
}


@register.simple_tag
def limits_of(form: str, field: str) -> SafeString:
    """Render a field's `maxlength`, `min` and `max` attributes, with a leading space."""
    return flatatt(_FORMS[form].base_fields[field].widget.attrs)
