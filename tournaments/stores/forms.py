from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from tournaments.core.limits import length_of
from tournaments.core.time_zones import zone_choices
from tournaments.models import Store, StoreMember
from tournaments.stores.accents import DEFAULT_ACCENT
from tournaments.stores.commands.settings import DETAILS
from tournaments.stores.logos import LOGO_FORMATS, MAX_LOGO_MIB
from tournaments.web.forms.changed_fields import ChangedFieldsMixin


class StoreForm(ChangedFieldsMixin, forms.ModelForm[Store]):
    time_zone = forms.ChoiceField(label=_("Time zone"), choices=zone_choices)
    # A browser's colour picker cannot be emptied.
    no_accent = forms.BooleanField(label=_("Go back to Podium's colours"), required=False)

    field_order = ["name", "location", "time_zone", "currency", "accent", "no_accent"]

    class Meta:
        model = Store
        fields = DETAILS
        widgets = {"accent": forms.ColorInput, "announcement": forms.Textarea({"rows": 4})}
        help_texts = {
            "name": _("Players see it, at the counter and on seasons' pages."),
            "location": _("New events start with it."),
            "currency": _("Shown with entry fees, such as € or USD."),
            "accent": _("It is made lighter or darker wherever text would be hard to read."),
            "announcement": _(
                "For the public pages. Markdown works: **bold**, - lists, [links](https://example.com)."
            ),
            "public": _(
                "Anyone with its link sees the description, and the events and seasons that you list."
            ),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not self.instance.accent:
            self.initial["accent"] = DEFAULT_ACCENT
            del self.fields["no_accent"]

    @property
    def changed_values(self) -> dict[str, Any]:
        values = dict(super().changed_values)
        return values | {"accent": ""} if values.pop("no_accent", False) else values


class LogoForm(forms.Form):
    file = forms.FileField(
        label=_("Picture"),
        widget=forms.FileInput({"accept": ",".join(f"image/{name.lower()}" for name in LOGO_FORMATS)}),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["file"].help_text = _("PNG, JPEG, WebP, GIF or BMP, up to %(limit)s MiB.") % {
            "limit": MAX_LOGO_MIB
        }


class StoreRoleForm(forms.Form):
    role = forms.ChoiceField(label=_("Role"), choices=StoreMember.Role, initial=StoreMember.Role.MANAGER)


class MemberForm(StoreRoleForm):
    name = forms.CharField(label=_("Name"), max_length=length_of(StoreMember, "name"))
    field_order = ["name", "role"]
