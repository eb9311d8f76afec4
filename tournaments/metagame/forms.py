"""Naming each player's deck, and renaming decks."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from scoring.metagame import deck_names
from tournaments.metagame.commands import MAX_DECK_NAME_LENGTH
from tournaments.metagame.queries.finishers import MAX_TOP
from tournaments.metagame.queries.played import Played
from tournaments.web.forms.changed_fields import ChangedFieldsMixin


class DeckNamesForm(ChangedFieldsMixin, forms.Form):
    """A field for each person and side. Sent back, it has the fields of whoever was on the page."""

    def __init__(self, people: Sequence[Played], sides: Sequence[str], data: QueryDict | None = None) -> None:
        super().__init__(data)
        self._people = [each for each in people if data is None or self._field_name(each, 0) in data]
        self._sides = sides
        self._places: dict[str, tuple[str, int]] = {}
        for played in self._people:
            for side, name in enumerate(deck_names(played.who.archetype, [""] * len(sides))):
                key = self._field_name(played, side)
                if data is not None and key not in data:
                    continue
                hint = played.without_archetype[side] or (sides[side] and _(sides[side]))
                label = f"{played.who.display_name} {sides[side] and _(sides[side])}".strip()
                attributes = {"list": f"decks-{side}", "placeholder": hint, "aria-label": label}
                self._places[key] = played.who.uid, side
                self.fields[key] = forms.CharField(
                    required=False,
                    initial=name,
                    max_length=MAX_DECK_NAME_LENGTH,
                    widget=forms.TextInput({**attributes, "autocomplete": "off"}),
                )

    @staticmethod
    def _field_name(played: Played, side: int) -> str:
        return f"deck-{side}-{played.who.uid}"

    @property
    def lines(self) -> list[tuple[Played, list[forms.BoundField]]]:
        keys = ([self._field_name(each, side) for side in range(len(self._sides))] for each in self._people)
        fields = ([self[key] for key in own if key in self.fields] for own in keys)
        return list(zip(self._people, fields, strict=True))

    @property
    def names(self) -> dict[str, dict[int, str]]:
        """The names that were changed, as `name_decks` takes them."""
        names: defaultdict[str, dict[int, str]] = defaultdict(dict)
        for key, name in self.changed_values.items():
            uid, side = self._places[key]
            names[uid][side] = name
        return names


def renaming_in(data: QueryDict) -> dict[str, Any]:
    """Return a rename's arguments, which its command checks."""
    side = 1 if data.get("side") == "1" else 0
    return {"old": data.getlist("old"), "new": data.get("new", ""), "side": side}


class FinishersForm(forms.Form):
    top = forms.IntegerField(label=gettext_lazy("How many"), required=False, min_value=1, max_value=MAX_TOP)
    format = forms.CharField(label=gettext_lazy("Format"), required=False)
    staff_copy = forms.BooleanField(required=False)
