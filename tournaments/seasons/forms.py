from collections.abc import Iterable
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from scoring.seasons import DEFAULT_SEASON_PRESET, SEASON_PARAMS, SEASON_PRESETS
from scoring.seasons.points import as_decimal, in_full
from tournaments.core.limits import length_of
from tournaments.models import Achievement, Season, SeasonAdjustment, Tournament
from tournaments.models.season import MAX_SEASON_POINTS, MAX_WEIGHT
from tournaments.seasons.queries.lookups import seasons_of
from tournaments.web.forms.changed_fields import ChangedFieldsMixin
from tournaments.web.forms.params import ParamsForm

# The rest are folded away until a season uses one.
_USUAL_RULES = ("place_points", "match_points_factor", "attendance_points", "best", "minimum_events")


def _points(help_text: Any = "") -> forms.DecimalField:
    limits: dict[str, Any] = {"min_value": -MAX_SEASON_POINTS, "max_value": MAX_SEASON_POINTS}
    return forms.DecimalField(label=_("Points"), decimal_places=2, help_text=help_text, **limits)


def _weight(help_text: Any = "") -> forms.DecimalField:
    return forms.DecimalField(
        label=_("Weight"), min_value=0, max_value=MAX_WEIGHT, decimal_places=2, help_text=help_text
    )


def _as_typed(value: Any) -> Any:
    """Return a rule's value with 10 for the 10.0 that reading it from a form stored."""
    if isinstance(value, list):
        return list(map(_as_typed, value))
    return in_full(as_decimal(value)) if isinstance(value, float) else value


class NewSeasonForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=length_of(Season, "name"))
    preset = forms.ChoiceField(
        choices=[(name, name) for name in SEASON_PRESETS], initial=DEFAULT_SEASON_PRESET
    )


class SeasonForm(ChangedFieldsMixin, ParamsForm):
    """A season's name, listing and rules. `values` holds only the rules that were changed."""

    name = forms.CharField(label=_("Name"), max_length=length_of(Season, "name"))
    listed = forms.BooleanField(
        label=_("List on the store's public page"),
        help_text=_("Listed or not, anyone with the season's link can see its table."),
        required=False,
    )

    def __init__(self, season: Season, data: Any = None) -> None:
        super().__init__(
            SEASON_PARAMS, {name: _as_typed(value) for name, value in season.rules.items()}, data
        )
        self.initial = {"name": season.name, "listed": season.listed}
        self._rules = season.rules

    def names_to_read(self) -> Iterable[str]:
        if self.has_shown_values:
            return [name for name in self.changed_data if name in self.params]
        return [name for name in self.params if self[name].data]

    @property
    def changes(self) -> dict[str, Any]:
        """The arguments for `change_season`."""
        details = {name: value for name, value in self.changed_values.items() if name not in self.params}
        return {**details, "rules": self.values}

    @property
    def usual_rules(self) -> list[forms.BoundField]:
        return [self[name] for name in _USUAL_RULES]

    @property
    def more_rules(self) -> list[forms.BoundField]:
        return [self[name] for name in self.params if name not in _USUAL_RULES]

    @property
    def uses_more_rules(self) -> bool:
        return any(field.errors or self._rules.get(field.name) for field in self.more_rules)


class AchievementForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=length_of(Achievement, "name"))
    points = _points(_("Negative for what the league discourages."))


class AchievementChangeForm(ChangedFieldsMixin, AchievementForm):
    def __init__(self, achievement: Achievement, data: Any = None) -> None:
        initial = {"name": achievement.name, "points": in_full(achievement.points)}
        super().__init__(data, initial=initial, auto_id=f"achievement-{achievement.pk}-%s")
        self.achievement = achievement
        self.fields["points"].help_text = ""


class AdjustmentForm(forms.Form):
    person = forms.CharField(label=_("Person"), error_messages={"required": _("Choose a person.")})
    points = _points(_("Negative to take points away."))
    reason = forms.CharField(
        label=_("Reason"),
        max_length=length_of(SeasonAdjustment, "reason"),
        help_text=_("Everyone who can see the table can read it."),
    )


class WeightForm(forms.Form):
    weight = _weight()


class EventSeasonForm(ChangedFieldsMixin, forms.Form):
    """The season that an event is in, among the event's own settings."""

    season = forms.TypedChoiceField(
        label=_("Season"),
        coerce=int,
        empty_value=None,
        required=False,
        help_text=_("The event counts in it once it is finished."),
    )
    weight = _weight(_("Its scores are multiplied by this. With 2, it counts double."))

    def __init__(self, tournament: Tournament, data: Any = None) -> None:
        seasons = dict(seasons_of(tournament.store).values_list("pk", "name"))
        current = tournament.season_id if tournament.season_id in seasons else ""
        super().__init__(data, initial={"season": current, "weight": in_full(tournament.weight)})
        self.fields["season"].choices = [("", gettext("No season")), *seasons.items()]  # type: ignore[attr-defined]
