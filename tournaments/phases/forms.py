from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django import forms
from django.utils.translation import gettext

from rulebook.config import Config
from rulebook.formats import PLAYOFF
from rulebook.phases import phase_settings
from tournaments.events.configuration import declared, phase_params
from tournaments.events.forms.settings import SettingsForm

_SPARE_PHASES = 2  # How many can be added in one save.


@dataclass
class Card:
    title: str
    fields: list[forms.BoundField]
    spare: int = 0  # Counts, from 1, the phases that can be added. Each is folded inside the one before.
    is_open: bool = False
    closes: range = range(0)  # The folds that end with it.


class StructureForm(SettingsForm):
    """The phases and the cut. Each phase has the fields of every format, and reads those of its own."""

    def __init__(self, config: Config, data: Any = None) -> None:
        self._count = len(phase_settings(config))
        super().__init__(config, data)

    def declared_sections(self, config: Config) -> Sequence[declared.Section]:
        cut = declared.params_by_name(declared.event_sections(config)).get("top_cut")
        playoff = [declared.Section(PLAYOFF.label, (cut,))] if cut else []
        return [*phase_params.phase_sections(config, _SPARE_PHASES), *playoff]

    @property
    def cards(self) -> list[Card]:
        cards = [Card(title, fields) for title, fields in self.sections]
        spare = [card for card in cards[self._count :] if card.fields[0].name.endswith(".format")]
        for level, card in enumerate(spare, 1):
            card.spare = level
            card.is_open = any(later.fields[0].value() for later in spare[level - 1 :])
            card.closes = range(level if level == len(spare) else 0)
        return cards

    def names_to_read(self) -> list[str]:
        return [name for name in super().names_to_read() if self._applies(name)]

    def _applies(self, name: str) -> bool:
        """Return whether the field is one of the format that is chosen beside it."""
        return all(
            self.data.get(other, self.fields[other].initial) in wanted
            for other, wanted in self.params[name].visible_when.items()
            if other.endswith(".format")
        )

    def clean(self) -> None:
        formats = (self[name] for name in self.fields if name.endswith(".format"))
        # Fields go by the phases' numbers, which adding or removing one changes.
        if any(self.data.get(field.html_initial_name, field.initial) != field.initial for field in formats):
            raise forms.ValidationError(
                gettext("The phases were changed after this page was opened. Open it again.")
            )
        super().clean()


class BeginForm(forms.Form):
    revision = forms.IntegerField(required=False)
