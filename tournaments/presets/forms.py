from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from rulebook.config import Config
from rulebook.games import is_unnamed
from rulebook.options import GAME_NAME
from tournaments.core.limits import length_of
from tournaments.core.text import translated
from tournaments.models import SavedPreset
from tournaments.presets.queries import Groups, with_game_name
from tournaments.web.forms.params import visible_when


class StartForm(forms.Form):
    """Asks what an event starts from and, where that leaves it open, for the name of the game."""

    start_field: str

    def offer(self, groups: Groups) -> None:
        """Add the two fields. The first of the groups' entries is chosen to begin with."""
        self.groups = groups
        self.starts = {start.key: start for _title, starts in groups for start in starts}
        self.fields[self.start_field] = forms.ChoiceField(
            label=_("Format"),
            choices=[(title, [(start.key, start.label) for start in starts]) for title, starts in groups],
            initial=next(iter(self.starts)),
            error_messages={"invalid_choice": _("What you chose is no longer on offer. Choose again.")},
        )
        self.fields["game_name"] = forms.CharField(
            label=translated(GAME_NAME.label),
            help_text=_(
                "Only for a game that is not listed. Players see it wherever the event is announced."
            ),
            required=False,
            max_length=int(GAME_NAME.maximum or 0),
        )
        unnamed = [key for key, start in self.starts.items() if is_unnamed(start.config)]
        visible_when(self.fields["game_name"], {self.start_field: unnamed})

    @property
    def chosen_config(self) -> Config:
        """The settings of what is chosen, or of the first on offer, whether or not the form is valid."""
        return self.starts.get(self[self.start_field].value(), next(iter(self.starts.values()))).config

    def clean(self) -> dict[str, Any] | None:
        """Put the new event's settings under `config`."""
        config = self.chosen_config
        if is_unnamed(config) and "game_name" in self.cleaned_data:
            config = with_game_name(config, self.cleaned_data["game_name"])
            if is_unnamed(config):
                self.add_error("game_name", gettext("Say which game it is."))
        self.cleaned_data["config"] = config
        return super().clean()


class PresetNameForm(forms.Form):
    name = forms.CharField(label=_("Name of the preset"), max_length=length_of(SavedPreset, "name"))


class SourceForm(forms.Form):
    event = forms.IntegerField(label=_("Event"), min_value=1)
