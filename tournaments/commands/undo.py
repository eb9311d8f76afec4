"""Undoing any entry of the history, where that leaves a sound event."""

import json
from collections.abc import Sequence
from functools import partial
from itertools import islice

from django.db import transaction

from rulebook.config import SWISS
from rulebook.messages import Message, RuleError, gettext_noop
from tournaments.access import Right, require
from tournaments.commands.editing import Edit, editing
from tournaments.commands.reversal import InTheWayError, RowKey, put_back
from tournaments.commands.storing import reconnect_phones, tell_names_apart
from tournaments.errors import ConflictError, MissingError
from tournaments.models import Account, Change, Pod, Tournament
from tournaments.queries.faults import faults
from tournaments.queries.lookups import draft_round
from tournaments.wording import listed

# The event's fields that a scorekeeper may change. The rest are the owner's.
_RUN_FIELDS = {"finished", "joining_open", "check_in", "archived"}
_OWNERS_ACTIONS = {"restore", "import"}
_MOST_BLOCKERS = 5


class BlockedError(ConflictError):
    """`blockers` are the later entries that touched the same rows, newest first."""

    blockers: Sequence[Change] = ()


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
                put_back(edit, change.rows)
        except InTheWayError as found:
            raise _blocked(change, found.rows) from found
        tell_names_apart(edit)
        reconnect_phones(edit)
        if new_faults := [
            fault for fault in find_faults(edit.tournament) if _identity(fault) not in known_faults
        ]:
            raise BlockedError("undo_blocked", new_faults[0].template, **new_faults[0].params)
        _tidy_draft(edit, change)
        message = Message(gettext_noop("Undid: %(change)s"), {"change": Message.from_json(change.message)})
        if upsets := may_upset_seeds(edit.tournament, change):
            message = Message(
                gettext_noop("%(change)s The seeds were kept as they are."), {"change": message}
            )
        undoing = edit.record(
            "undo",
            message,
            severity=Change.Severity.WARNING if upsets else Change.Severity.INFO,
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
    _refuse_if_in_play(tournament, change)
    origin = change
    while origin.undoes:
        origin = origin.undoes
    if origin.action in _OWNERS_ACTIONS:
        require(actor, tournament, Right.OWN)
    for step in change.rows:
        if step["model"] == "staffmember" or (
            step["model"] == "tournament" and step["after"].keys() - _RUN_FIELDS
        ):
            require(actor, tournament, Right.OWN)


def _refuse_if_in_play(tournament: Tournament, change: Change) -> None:
    """Tables where play has begun never move. A whole round's publication is judged by `faults`."""
    seats = (step["before"] or step["after"] for step in change.rows if step["model"] == "seat")
    reseated = {values["pod_id"] for values in seats if "pod_id" in values}
    made_or_removed = {
        s["pk"] for s in change.rows if s["model"] == "pod" and None in (s["before"], s["after"])
    }
    begun = Pod.objects.filter(round__tournament=tournament, pk__in=reseated - made_or_removed).exclude(
        sighting=""
    )
    if tables := list(begun.order_by("table").values_list("table", flat=True)):
        raise BlockedError(
            "table_locked",
            gettext_noop("These tables are marked as in play: %(tables)s."),
            tables=listed(tables),
        )


def may_upset_seeds(tournament: Tournament, change: Change) -> bool:
    """Whether it concerns a Swiss round, although the cut has been made."""
    swiss = tournament.rounds.filter(number=change.round_number or 0, stage=SWISS)
    return (
        bool(change.play_revision)
        and swiss.exists()
        and tournament.rounds.published().exclude(stage=SWISS).exists()
    )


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


def _tidy_draft(edit: Edit, change: Change) -> None:
    revision = edit.tournament.play_revision
    if draft := draft_round(edit.tournament):
        edit.update(draft, clock_ends_at=None, clock_left=None)
        # With nothing else in between, the event is again what the draft was paired from.
        if change.play_revision == revision and draft.paired_at_revision == revision - 1:
            edit.update(draft, paired_at_revision=revision + 1)
