"""Form fields for the details that a game asks for about a deck."""

from collections.abc import Collection
from typing import Any

from django import forms
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from tournaments.core.text import translated
from tournaments.models import Player, Tournament

_PREFIX = "details."


class SuggestingInput(forms.TextInput):
    def __init__(self, suggestions: list[str]) -> None:
        super().__init__()
        self.suggestions = suggestions

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        field = super().render(name, value, {**(attrs or {}), "list": f"{name}.list"}, renderer)
        options = format_html_join("", '<option value="{}">', ([text] for text in self.suggestions))
        return format_html('{}<datalist id="{}.list">{}</datalist>', field, name, options)


def ask_for_details(form: forms.BaseForm, tournament: Tournament, player: Player) -> None:
    """Add a field for each of the game's details.

    With no commanders that field goes, unless it has been filled in and no format is named.
    """
    params = tournament.ruleset.player_params if tournament.ruleset else ()
    if params or not (tournament.has_commanders or (player.commander and not tournament.named_deck_format)):
        del form.fields["commander"]
    for param in params:
        form.fields[_PREFIX + param.name] = forms.CharField(
            label=translated(param.label),
            required=False,
            max_length=int(param.maximum or 0) or None,
            initial=player.details.get(param.name, ""),
            widget=SuggestingInput(list(param.choices)) if param.choices else None,
        )
    form.fields["decklist"] = form.fields.pop("decklist")  # The long field comes last.


def asks_for_archetype(tournament: Tournament) -> bool:
    """Return whether players are asked what their deck is called, since nothing else would say what it is."""
    has_details = bool(tournament.ruleset and tournament.ruleset.player_params)
    return tournament.has_decks and not (has_details or tournament.has_commanders)


def make_read_only(form: forms.BaseForm, names: Collection[str]) -> None:
    """Make these fields read-only.

    They are not disabled: a change from an older page has to reach the command, which says why it is refused.
    """
    for name, field in form.fields.items():
        if name.removeprefix(_PREFIX) in names:
            field.widget.attrs["readonly"] = True
            field.help_text = _("Only staff can change this now.")


def with_details_gathered(values: dict[str, Any]) -> dict[str, Any]:
    """Return a form's values as commands take them, with the details in one dictionary."""
    details = {key.removeprefix(_PREFIX): value for key, value in values.items() if key.startswith(_PREFIX)}
    rest = {key: value for key, value in values.items() if not key.startswith(_PREFIX)}
    return rest | {"details": details} if details else rest
