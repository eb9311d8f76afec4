from collections.abc import Iterable, Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext

from rulebook.config import Config
from rulebook.phases import scoring_phases
from tournaments.core.text import translated
from tournaments.events.configuration import declared, phase_params, setting_paths
from tournaments.web.forms.changed_fields import ChangedFieldsMixin
from tournaments.web.forms.params import ParamsForm


class SettingsForm(ChangedFieldsMixin, ParamsForm):
    """Reads only what the organizer changed, so that an old tab cannot put other settings back."""

    def __init__(self, config: Config, data: Any = None) -> None:
        self._sections = self.declared_sections(config)
        # The field sets a schedule's length, so the stored number may be out of date.
        has_schedule = any(phase.format.keeps_schedule for phase in scoring_phases(config))
        self._unshown = {"n_rounds"} if has_schedule else set()
        self._unshown.update(declared.ON_TIEBREAKERS_PAGE)
        params = declared.params_by_name(self._sections)
        super().__init__(params.values(), {path: setting_paths.read(config, path) for path in params}, data)

    def declared_sections(self, config: Config) -> Sequence[declared.Section]:
        first, *others = declared.event_sections(config)
        return [first, *phase_params.format_sections(config), *others]

    def names_to_read(self) -> Iterable[str]:
        if self.has_shown_values:
            return self.changed_data
        return [field.name for field in self if field.data]

    def clean(self) -> None:
        super().clean()
        if self._changes_a_removed_setting():
            raise forms.ValidationError(
                gettext("A setting that you changed no longer applies, since others changed meanwhile.")
            )

    def _changes_a_removed_setting(self) -> bool:
        """Return whether the post changes a setting that no longer exists.

        An old tab can hold another scoring's settings, or those of a round that is no longer planned.
        """
        prefix = self.add_initial_prefix("")
        shown = {key.removeprefix(prefix): self.data[key] for key in self.data if key.startswith(prefix)}
        # Only settings have a dot in their names. A box sends "on" or nothing, beside "True" or "False".
        lost = {name: value for name, value in shown.items() if "." in name and name not in self.fields}
        boxes = {"True": "on", "False": ""}
        return any(self.data.get(name, "") not in (value, boxes.get(value)) for name, value in lost.items())

    @property
    def sections(self) -> list[tuple[str, list[forms.BoundField]]]:
        return [
            (translated(s.title), [self[param.name] for param in s.params if param.name not in self._unshown])
            for s in self._sections
            if s.params
        ]


class RoundSettingsForm(SettingsForm):
    inherits = True

    def declared_sections(self, config: Config) -> Sequence[declared.Section]:
        return declared.round_sections(config)
