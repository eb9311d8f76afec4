"""Undoing any entry of the history, by putting back the rows that it changed."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import groupby, islice
from typing import Any

from django.apps import apps
from django.core.exceptions import FieldDoesNotExist
from django.db import IntegrityError, models, transaction

from rulebook.messages import Message, RuleError, gettext_noop
from tournaments.access import Right, require
from tournaments.commands.editing import Edit, collected, editing
from tournaments.commands.storing import tell_names_apart
from tournaments.encoding import RowEncoder
from tournaments.errors import ConflictError, MissingError
from tournaments.models import Account, Change, Credential, Round, Tournament
from tournaments.queries.faults import faults

RowKey = tuple[str, int]
Step = dict[str, Any]  # One of `Change.rows`.

# Kept up by Podium as a side effect, so a difference in them is nobody's later decision.
_DERIVED = {"display_name", "search_name", "paired_at_revision"}
# The event's fields that a scorekeeper may change. The rest are the owner's.
_RUN_FIELDS = {"finished", "joining_open", "check_in", "archived"}
_MOST_BLOCKERS = 5


class BlockedError(ConflictError):
    """`blockers` are the later entries that touched the same rows, newest first."""

    blockers: Sequence[Change] = ()


@dataclass
class _InTheWayError(Exception):
    rows: set[RowKey]


def find_change(tournament: Tournament, change_id: int) -> Change:
    change = tournament.changes.filter(pk=change_id).first()
    if change is None:
        raise MissingError("no_such_change", gettext_noop("The history has no such entry."))
    return change


def undo(actor: Account, tournament: Tournament, change_id: int, reason: str = "") -> Change:
    """The entry that records the undoing, which can be undone in its turn."""
    with editing(actor, tournament, Right.RUN) as edit:
        change = find_change(edit.tournament, change_id)
        _check_undoable(actor, edit.tournament, change)
        # A late entry has no place until staff give them one. Stepping straight back to that is fine.
        find_faults = partial(faults, unplaced_too=change.play_revision != edit.tournament.play_revision)
        known_faults = set(map(_identity, find_faults(edit.tournament)))
        try:
            with transaction.atomic():
                _put_back(edit, change.rows)
        except _InTheWayError as found:
            raise _blocked(change, found.rows) from found
        tell_names_apart(edit)
        if new_faults := [
            fault for fault in find_faults(edit.tournament) if _identity(fault) not in known_faults
        ]:
            raise BlockedError("undo_blocked", new_faults[0].template, **new_faults[0].params)
        _keep_draft_current(edit, change)
        undoing = edit.record(
            "undo",
            Message(gettext_noop("Undid: %(change)s"), {"change": Message.from_json(change.message)}),
            players=change.players.all(),
            round_number=change.round_number,
            table=change.table,
            reason=reason,
            affects_play=bool(change.play_revision),
        )
        undoing.undoes = change
        undoing.save(update_fields=["undoes"])
    return undoing


def _identity(fault: Message) -> str:
    """A fault is the same one whatever its player is called by now."""
    return json.dumps([fault.template, {**fault.params, "name": None}], sort_keys=True)


def obstacle_to(actor: Account, tournament: Tournament, change_id: int) -> RuleError | None:
    """Why an entry cannot be undone now. It tries, and keeps nothing, so the answer is never a guess."""
    with transaction.atomic():
        try:
            undo(actor, tournament, change_id)
        except RuleError as error:
            return error
        transaction.set_rollback(True)
    return None


def _check_undoable(actor: Account, tournament: Tournament, change: Change) -> None:
    if not change.rows:
        raise BlockedError("nothing_to_undo", gettext_noop("This entry holds nothing that can be put back."))
    if tournament.changes.filter(undoes=change).exists():
        raise BlockedError("already_undone", gettext_noop("This has been undone already."))
    for step in change.rows:
        if step["model"] == "staffmember" or (
            step["model"] == "tournament" and step["after"].keys() - _RUN_FIELDS
        ):
            require(actor, tournament, Right.OWN)


def _put_back(edit: Edit, steps: Sequence[Step]) -> None:
    """Backwards, so that every constraint holds at each step as it did on the way here."""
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
        raise BlockedError(
            "too_old", gettext_noop("An earlier version of Podium made this entry.")
        ) from error
    return model


def _typed(model: type[models.Model], values: dict[str, Any]) -> dict[str, Any]:
    fields = {field.attname: field for field in model._meta.concrete_fields}
    return {name: fields[name].to_python(value) for name, value in values.items()}


def _require_as_left(row: models.Model | None, step: Step) -> None:
    left = {name: value for name, value in step["after"].items() if name not in _DERIVED}
    if row is None or left != json.loads(
        json.dumps({name: getattr(row, name) for name in left}, cls=RowEncoder)
    ):
        raise _InTheWayError({(step["model"], step["pk"])})


def _update_again(edit: Edit, row: models.Model, step: Step) -> None:
    try:
        edit.update(row, **_typed(type(row), step["before"]))
    except IntegrityError as error:
        raise _InTheWayError(
            _parents_named(type(row), [step["before"]]) | {(step["model"], step["pk"])}
        ) from error


def _add_again(edit: Edit, model: type[models.Model], steps: Sequence[Step]) -> Sequence[models.Model]:
    try:
        return edit.add([model(**_typed(model, step["before"])) for step in steps])
    except IntegrityError as error:
        raise _InTheWayError(_parents_named(model, [step["before"] for step in steps])) from error


def _remove_again(edit: Edit, rows: Sequence[models.Model]) -> None:
    """Refused if anything has come to rest on them, other than a phone or a mention in the history."""
    try:
        resting = [
            row for found in collected(rows).data.values() for row in found if type(row) is not type(rows[0])
        ]
    except models.RestrictedError as error:
        resting = list(error.restricted_objects)
    if keys := {
        _key(row) for row in resting if not isinstance(row, Credential) and not row._meta.auto_created
    }:
        raise _InTheWayError(keys)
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
    """The database would say so only on commit, and not which."""
    named = set().union(*(_parents_named(model, map(vars, group)) for model, group in groupby(rows, type)))
    for name, group in groupby(sorted(named), lambda key: key[0]):
        ids = {pk for _, pk in group}
        found = (
            apps.get_model("tournaments", name)._base_manager.filter(pk__in=ids).values_list("pk", flat=True)
        )
        if gone := ids - set(found):
            raise _InTheWayError({(name, pk) for pk in gone})


def _blocked(change: Change, rows: set[RowKey]) -> BlockedError:
    later = change.tournament.changes.filter(pk__gt=change.pk, undone_by=None).exclude(
        undoes__pk__gt=change.pk
    )
    touching = (
        entry
        for entry in later.order_by("-pk").iterator(100)
        if any((s["model"], s["pk"]) in rows for s in entry.rows)
    )
    error = BlockedError(
        "undo_blocked", gettext_noop("What this touched has changed since. Undo the later changes first.")
    )
    error.blockers = list(islice(touching, _MOST_BLOCKERS))
    return error


def _keep_draft_current(edit: Edit, change: Change) -> None:
    """With nothing else in between, the event is again what its draft was paired from."""
    revision = edit.tournament.play_revision
    if change.play_revision == revision:
        for draft in Round.objects.filter(
            tournament=edit.tournament, draft=True, paired_at_revision=revision - 1
        ):
            edit.update(draft, paired_at_revision=revision + 1)
