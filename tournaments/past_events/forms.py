"""The form for uploading past events."""

import json
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from rulebook.limits import MAX_FILE_BYTES
from scoring.seasons import DEFAULT_SEASON_PRESET, SEASON_PRESETS
from tournaments.core.limits import MAX_FILES_AT_ONCE, length_of
from tournaments.models import Season, Store
from tournaments.past_events.commands.uploading import Destination
from tournaments.seasons.queries.lookups import seasons_of


class _FilesInput(forms.FileInput):
    allow_multiple_selected = True


class _FilesField(forms.FileField):
    """Django's field takes one file. This one's value is a list."""

    widget = _FilesInput

    def clean(self, data: Any, initial: Any = None) -> list[Any]:
        clean_one = super().clean
        return [clean_one(file, initial) for file in data or [None]]


class PastEventsForm(forms.Form):
    # An empty file is named in the report, so that it does not hold up the others.
    file = _FilesField(label=_("Files"), allow_empty_file=True)
    season = forms.TypedChoiceField(label=_("Season"), required=False, coerce=int, empty_value=None)
    name = forms.CharField(label=_("Name of the new season"), max_length=length_of(Season, "name"))
    preset = forms.ChoiceField(
        choices=[(name, name) for name in SEASON_PRESETS], required=False, initial=DEFAULT_SEASON_PRESET
    )

    def __init__(self, store: Store, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.seasons = list(seasons_of(store).values_list("pk", "name"))
        self.fields["season"].choices = [("", gettext("A new season")), *self.seasons]  # type: ignore[attr-defined]
        if self.seasons:
            self.fields["name"].required = False
            self.fields["name"].widget.attrs["data-visible-when"] = json.dumps({"season": ""})
        limits = gettext("Up to %(count)s files and %(size)s MiB at a time. You can add more afterwards.") % {
            "count": MAX_FILES_AT_ONCE,
            "size": MAX_FILE_BYTES // 2**20,
        }
        self.fields["file"].help_text = limits
        self.fields["file"].widget.attrs |= {
            "data-most-files": MAX_FILES_AT_ONCE,
            "data-most-bytes": MAX_FILE_BYTES,
            "data-too-much": limits,
        }

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if not name and not self.data.get("season"):
            raise forms.ValidationError(gettext("Type a name for the new season, or choose a season."))
        return name

    @property
    def destination(self) -> Destination:
        if season_id := self.cleaned_data["season"]:
            return Destination(season_id)
        return Destination(
            None, self.cleaned_data["name"], self.cleaned_data["preset"] or DEFAULT_SEASON_PRESET
        )
