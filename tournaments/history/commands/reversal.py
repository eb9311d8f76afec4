"""Reverting the row changes that one entry of the history recorded."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from django.apps import apps
from django.core.exceptions import FieldDoesNotExist
from django.db import IntegrityError, models

from rulebook.messages import gettext_noop
from tournaments.core.editing import Edit, collected
from tournaments.core.encoding import RowEncoder
from tournaments.core.errors import ConflictError
from tournaments.events.queries.seated import refuse_other_tables
from tournaments.models import StaffMember, Tournament

RowKey = tuple[str, int]
Step = dict[str, Any]  # One of `Change.rows`.

# Kept up by Podium as a side effect, so a difference in them is nobody's later decision.
_DERIVED = {"display_name", "search_name", "paired_at_revision", "invitation_digest", "issuer_id"}


@dataclass
class InTheWayError(Exception):
    rows: set[RowKey]


def put_back(edit: Edit, steps: Sequence[Step]) -> None:
    """Revert an entry's row changes, last first, so that every constraint holds at each step."""
    kinds = groupby(
        reversed(steps), lambda step: (step["model"], step["before"] is None, step["after"] is None)
    )
    restored: list[models.Model] = []
    for (name, was_added, was_removed), group in kinds:
        batch = list(group)
        model = _model(name, batch)
        if was_removed:
            restored += _add_again(edit, model, batch)
            continue
        rows = model._base_manager.in_bulk([step["pk"] for step in batch])
        rows = {edit.tournament.pk: edit.tournament} if model is Tournament else rows
        for step in batch:
            if model is Tournament and "settings" in step["after"]:
                step = _with_own_part_of_settings(edit.tournament, step)
                refuse_other_tables(edit.tournament, step["before"]["settings"]["ruleset"])
            _require_as_left(rows.get(step["pk"]), step)
            if not was_added:
                _update_again(edit, rows[step["pk"]], step)
        if was_added:
            _remove_again(edit, list(rows.values()))
    _require_parents(restored)


def _model(name: str, steps: Iterable[Step]) -> type[models.Model]:
    try:
        model: type[models.Model] = apps.get_model("tournaments", name)
        for field in {field for step in steps for field in step["before"] or step["after"]}:
            model._meta.get_field(field)
    except (LookupError, FieldDoesNotExist) as error:
        raise ConflictError(
            "too_old", gettext_noop("An earlier version of Podium made this entry.")
        ) from error
    return model


def _with_own_part_of_settings(tournament: Tournament, step: Step) -> Step:
    """Return the step with today's value for the phases, or for the other settings, if it left those alone.

    A cut is kept among the phases, and must not stand in the way of undoing a change of the clock.
    """
    now = _parts(json.loads(json.dumps(tournament.settings)))
    before, after = (_parts(step[side]["settings"]) for side in ("before", "after"))
    own = {"before": dict(step["before"], settings={}), "after": dict(step["after"], settings={})}
    for today, old, new in zip(now, before, after, strict=True):
        own["before"]["settings"] |= today if old == new else old
        own["after"]["settings"] |= today if old == new else new
    return step | own


def _parts(settings: dict[str, Any]) -> tuple[dict[str, Any], dict[str, Any]]:
    phases = {key: value for key, value in settings.items() if key == "phase_settings"}
    return phases, {key: value for key, value in settings.items() if key not in phases}


def _typed(model: type[models.Model], values: dict[str, Any]) -> dict[str, Any]:
    fields = {field.attname: field for field in model._meta.concrete_fields}
    return {name: fields[name].to_python(value) for name, value in values.items()}


def _require_as_left(row: models.Model | None, step: Step) -> None:
    left = {name: value for name, value in step["after"].items() if name not in _DERIVED}
    if row is None or left != json.loads(
        json.dumps({name: getattr(row, name) for name in left}, cls=RowEncoder)
    ):
        raise InTheWayError({(step["model"], step["pk"])})


def _update_again(edit: Edit, row: models.Model, step: Step) -> None:
    try:
        edit.update(row, **_typed(type(row), step["before"]))
    except IntegrityError as error:
        raise InTheWayError(
            _parents_named(type(row), [step["before"]]) | {(step["model"], step["pk"])}
        ) from error


def _add_again(edit: Edit, model: type[models.Model], steps: Sequence[Step]) -> Sequence[models.Model]:
    try:
        return edit.add([model(**_typed(model, step["before"])) for step in steps])
    except IntegrityError as error:
        raise InTheWayError(_parents_named(model, [step["before"] for step in steps])) from error


def _remove_again(edit: Edit, rows: Sequence[models.Model]) -> None:
    """Delete rows that the entry added. Refuse if anything but the history now refers to them."""
    try:
        resting = [
            row for found in collected(rows).data.values() for row in found if type(row) is not type(rows[0])
        ]
    except models.RestrictedError as error:
        resting = list(error.restricted_objects)
    if keys := {_key(row) for row in resting if not row._meta.auto_created}:
        raise InTheWayError(keys)
    for row in rows:
        if isinstance(row, StaffMember):
            # The history must not keep the link, nor a redo bring it back.
            row.invitation_digest, row.issuer = "", None
    edit.remove(rows)


def _key(row: models.Model) -> RowKey:
    return str(row._meta.model_name), row.pk


def _parents_named(model: type[models.Model], rows: Iterable[dict[str, Any]]) -> set[RowKey]:
    links = [field for field in model._meta.concrete_fields if isinstance(field, models.ForeignKey)]
    return {
        (str(link.target_field.model._meta.model_name), values[link.attname])
        for values in rows
        for link in links
        if values.get(link.attname) is not None
    }


def _require_parents(rows: Sequence[models.Model]) -> None:
    """Refuse rows whose parent is gone. The database would notice only on commit, without naming it."""
    named = set().union(*(_parents_named(model, map(vars, group)) for model, group in groupby(rows, type)))
    for name, group in groupby(sorted(named), lambda key: key[0]):
        ids = {pk for _, pk in group}
        found = (
            apps.get_model("tournaments", name)._base_manager.filter(pk__in=ids).values_list("pk", flat=True)
        )
        if gone := ids - set(found):
            raise InTheWayError({(name, pk) for pk in gone})
