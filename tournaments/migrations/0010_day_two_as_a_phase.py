from typing import Any

from django.db import migrations
from django.db.models import Q

_MOST_PHASES = 12
_SWISS = {
    "format": "swiss",
    "rounds": 0,
    "params": {},
    "advancement": None,
    "carries_points": True,
    "has_advanced": False,
    "unplanned": False,
}


def split_at_cuts(apps: Any, schema_editor: Any) -> None:
    """Make each cut to day two the end of a phase. Its rule is the top so many as went on."""
    events, players = (
        apps.get_model("tournaments", name)._base_manager.using(schema_editor.connection.alias)
        for name in ("Tournament", "Player")
    )
    for event in events.filter(pk__in=players.exclude(cut_after=None).values("tournament")):
        if not event.settings.get("phase_settings") and (phases := _phases_of(event, players)):
            events.filter(pk=event.pk).update(settings=event.settings | {"phase_settings": phases})
            _keep_undoable(event, phases)


def _phases_of(event: Any, players: Any) -> list[dict[str, Any]]:
    own = players.filter(tournament=event)
    cuts = own.filter(cut_after__gt=0, cut_after__lt=event.settings["n_rounds"])
    phases, start = [], 0
    for after in sorted(set(cuts.values_list("cut_after", flat=True)))[: _MOST_PHASES - 1]:
        played_on = Q(seats__round__number__gt=after, seats__round__draft=False)
        went_on = own.filter(Q(status="active") | Q(cut_after__gt=after) | played_on).distinct().count()
        rule = {"points": None, "top": max(1, went_on), "keep_ties": False}
        made = {"rounds": after - start, "advancement": rule, "has_advanced": True, "unplanned": True}
        phases.append(_SWISS | made)
        start = after
    return [*phases, _SWISS] if phases else []


def _keep_undoable(event: Any, phases: list[dict[str, Any]]) -> None:
    """Add each split to the history's entry for its cut, so that undoing the cut joins the phases again."""
    before, played = event.settings, 0
    for count, phase in enumerate(phases[:-1], 1):
        played += phase["rounds"]
        after = event.settings | {"phase_settings": [*phases[:count], _SWISS]}
        change = event.changes.filter(action="day_two_cut", round_number=played).order_by("pk").last()
        if change and change.rows:
            sides = {"before": {"settings": before}, "after": {"settings": after}}
            change.rows.append({"model": "tournament", "pk": event.pk, **sides})
            change.row_count += 1
            change.save(update_fields=["rows", "row_count"])
        before = after


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0009_phases_and_teams")]

    operations = [migrations.RunPython(split_at_cuts, migrations.RunPython.noop)]
