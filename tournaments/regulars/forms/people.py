from typing import TYPE_CHECKING

from django import forms
from django.utils.translation import gettext_lazy as _

from tournaments.core.limits import length_of
from tournaments.models import Person
from tournaments.web.forms.changed_fields import ChangedFieldsMixin

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


def _text(
    name: str, label: "StrOrPromise", input_type: str = "text", *, required: bool = False
) -> forms.CharField:
    # The browser would offer the details of whoever is at the desk.
    widget = forms.TextInput({"type": input_type, "autocomplete": "off"})
    return forms.CharField(label=label, max_length=length_of(Person, name), required=required, widget=widget)


class NewPersonForm(forms.Form):
    name = _text("name", _("Name"), required=True)
    email = _text("email", _("E-mail"))
    phone = _text("phone", _("Phone"), "tel")
    publisher_id = _text("publisher_id", _("Publisher ID"))


class PersonForm(ChangedFieldsMixin, NewPersonForm):
    private = forms.BooleanField(
        label=_("Private page"), required=False, help_text=_("Only they and the store's staff can open it.")
    )
