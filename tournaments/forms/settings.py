from collections.abc import Iterable, Sequence
from typing import Any

from django import forms

from rulebook.config import Config
from tournaments.configuration import declared, setting_paths
from tournaments.forms.params import ParamsForm
from tournaments.wording import translated


class SettingsForm(ParamsForm):
    """Reads only what the organizer changed, so that an old tab cannot put other settings back."""

    def __init__(self, config: Config, data: Any = None) -> None:
        self._sections = self.declared_sections(config)
        params = declared.params_by_name(self._sections)
        super().__init__(params.values(), {path: setting_paths.read(config, path) for path in params}, data)
        for field in self.fields.values():
            field.show_hidden_initial = True

    def declared_sections(self, config: Config) -> Sequence[declared.Section]:
        return declared.event_sections(config)

    def names_to_read(self) -> Iterable[str]:
        return self.changed_data

    @property
    def sections(self) -> list[tuple[str, list[forms.BoundField]]]:
        return [
            (translated(s.title), [self[param.name] for param in s.params])
            for s in self._sections
            if s.params
        ]


class RoundSettingsForm(SettingsForm):
    inherits = True

    def declared_sections(self, config: Config) -> Sequence[declared.Section]:
        return declared.round_sections(config)
