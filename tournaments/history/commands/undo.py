"""Undoing any entry of the history, where that leaves a consistent event."""

import json
from collections.abc import Callable, Collection, Sequence
from functools import partial
from itertools import islice

from django.db import transaction
from django.db.models import Q

from rulebook.messages import Message, RuleError, gettext_noop
from tournaments.core.access import Right, require
from tournaments.core.actions import Action
from tournaments.core.editing import Edit, editing
from tournaments.core.errors import ConflictError, MissingError
from tournaments.core.limits import check_reason
from tournaments.core.lookups import draft_round
from tournaments.core.storing import reconnect_phones, tell_names_apart
from tournaments.core.text import listed
from tournaments.divisions.commands.replanning import undoing_soundly
from tournaments.history.commands.reversal import InTheWayError, Step, put_back
from tournaments.history.queries.consistency import faults
from tournaments.judging.commands.assignments import relieve_former_staff
from tournaments.models import Account, Change, Mark, Pod, Reservation, Round, Tournament
from tournaments.open_play.commands.storing import remove_empty_rounds, without_shared_rounds
from tournaments.phases.commands.replanning import fit_phases
from tournaments.registration.commands.joining import end_links_of_former_staff
from tournaments.regulars.commands.entries import split_people_who_meet
from tournaments.results.commands.results import settle_walkovers
from tournaments.rounds.commands.unpublishing import reserve_again
from tournaments.teams.commands.seating import refuse_if_played

_MOST_BLOCKERS = 5
_ARRANGING = (Action.BEGIN_PHASE, Action.ARRANGE_GROUPS)


class BlockedError(ConflictError):
    """`blockers` are the later entries that touched the same rows, newest first."""

    blockers: Sequence[Change] = ()


def find_change(tournament: Tournament, change_id: int) -> Change:
    change = tournament.changes.filter(pk=change_id).first()
    if change is None:
        raise MissingError("no_such_change", gettext_noop("The history has no such entry."))
    return change


def undo(actor: Account, tournament: Tournament, change_id: int, reason: str = "") -> Change:
    """Undo an entry, and return the new entry that records this. That can be undone too."""
    check_reason(reason)
    with editing(actor, tournament, Right.RUN) as edit:
        change = find_change(edit.tournament, change_id)
        _check_undoable(actor, edit.tournament, change)
        if later := _standing_after(change):
            with undoing_soundly(edit, _original_action(change), change.rows):
                _put_back_if_sound(edit, change, later)
        else:  # Straight back, to an event that has been before.
            _put_back(edit, change, later)
        changes_staff = any(step["model"] == "staffmember" for step in change.rows)
        if changes_staff or any((step["before"] or {}).get("judge_id") for step in change.rows):
            relieve_former_staff(edit)
        _tidy_draft(edit, change)
        if any(step["model"] in ("player", "teammember") for step in change.rows):
            split_people_who_meet(actor, edit.tournament)
        message = Message(gettext_noop("Undid: %(change)s"), {"change": Message.from_json(change.message)})
        if upsets := may_upset_seeds(edit.tournament, change):
            message = Message(
                gettext_noop("%(change)s The seeds were kept as they are."), {"change": message}
            )
        undoing = edit.record(
            Action.UNDO,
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
        if changes_staff:
            end_links_of_former_staff(edit)
    return undoing


def _standing_after(change: Change) -> set[int]:
    """Return the ids of the later entries that changed something, less those that cancel each other out."""
    later = change.tournament.changes.filter(Q(row_count__gt=0) | Q(play_revision__gt=0), pk__gt=change.pk)
    standing: set[int] = set()
    for pk, undone in later.order_by("pk").values_list("pk", "undoes"):
        if undone in standing:
            standing.remove(undone)
        else:
            standing.add(pk)
    return standing


def _put_back(edit: Edit, change: Change, later: Collection[int]) -> None:
    try:
        with transaction.atomic():
            put_back(edit, without_shared_rounds(change.rows))
            remove_empty_rounds(edit)
    except InTheWayError as found:
        rows = found.rows
        raise _blocked(_touching(later, lambda step: (step["model"], step["pk"]) in rows)) from found
    tell_names_apart(edit)
    reconnect_phones(edit)


def _put_back_if_sound(edit: Edit, change: Change, later: Collection[int]) -> None:
    tournament = edit.tournament
    _refuse_if_in_play(tournament, change)
    _refuse_if_groups_built_upon(tournament, change, later)
    _refuse_if_seats_are_fixed(tournament, change)
    # A late entry has no place until staff give them one. Stepping straight back to that is fine.
    find_faults = partial(faults, tournament, unplaced_too=change.play_revision != tournament.play_revision)
    known_faults = set(map(_identity, find_faults()))
    config = tournament.config
    published = set(tournament.rounds.published().values_list("pk", flat=True))
    _put_back(edit, change, later)
    rounds = list(tournament.rounds.all())
    returned = [round_.number for round_ in rounds if not round_.draft and round_.pk not in published]
    for round_ in rounds:
        if round_.format.knocks_out and round_.number + 1 in returned:
            _refuse_if_outcomes_changed(round_, later)
        if not round_.draft and round_.pk in published:
            _follow_match_losses(edit, change, round_)
    for fault in find_faults(returned=returned):
        if _identity(fault) not in known_faults:
            raise BlockedError("undo_blocked", fault.template, **fault.params)
    for draft in (round_ for round_ in rounds if round_.draft and round_.pk in published):
        # The reservations that came back are older than what staff did in the round since.
        restored = [step["pk"] for step in change.rows if step["model"] == "reservation"]
        edit.remove(Reservation.objects.filter(pk__in=restored))
        reserve_again(edit, draft)
    if _original_action(change) is Action.CHANGE_SETTINGS:
        fit_phases(edit, config, tournament.config, tournament.rounds.published().scoring().count())


def _follow_match_losses(edit: Edit, change: Change, round_: Round) -> None:
    """Start or end the walkovers that the undo implies, given the table's later match losses."""
    marks = (step["before"] or step["after"] for step in change.rows if step["model"] == "mark")
    losses = [m for m in marks if (m.get("kind"), m.get("round_id")) == (Mark.Kind.GAME_LOSS, round_.pk)]
    if players := list(edit.tournament.players.filter(pk__in=[mark["player_id"] for mark in losses])):
        settle_walkovers(edit, round_, players)


def _refuse_if_outcomes_changed(round_: Round, later: Collection[int]) -> None:
    """Refuse to bring a playoff round back if the outcomes that it was paired from have changed."""
    seats = set(round_.seats.values_list("pk", flat=True))

    def changes_an_outcome(step: Step) -> bool:
        if step["model"] == "mark":
            return bool((step["before"] or step["after"]).get("round_id") == round_.pk)
        return step["model"] == "seat" and step["pk"] in seats

    if blockers := _touching(later, changes_an_outcome):
        raise _blocked(blockers)


def _identity(fault: Message) -> str:
    """Return a key for a fault that stays the same when its player is renamed."""
    return json.dumps([fault.template, {**fault.params, "name": None}], sort_keys=True)


def obstacle_to(actor: Account, tournament: Tournament, change_id: int) -> RuleError | None:
    """Return why an entry cannot be undone now, or None. It tries the undo and rolls it back."""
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
    require(actor, tournament, _original_action(change).undo_right)


def _original_action(change: Change) -> Action:
    """Return the entry's action or, for an undo, that of the entry which it goes back to."""
    while change.undoes:
        change = change.undoes
    return Action.of(change.action)


def _refuse_if_groups_built_upon(tournament: Tournament, change: Change, later: Collection[int]) -> None:
    """Refuse to put back part of a draw that has changed since, or one that a round was paired from."""
    seats = [step["before"] or step["after"] for step in change.rows if step["model"] == "groupseat"]
    if not seats:
        return
    arranges, phases = _original_action(change) in _ARRANGING, {seat.get("phase") for seat in seats}
    if arranges and (paired := [r.number for r in tournament.rounds.all() if r.phase.number in phases]):
        template = gettext_noop(
            "Round %(number)s was paired from these seats. Take it back or discard it first."
        )
        raise BlockedError("undo_blocked", template, number=max(paired))

    def is_in_the_way(step: Step) -> bool:
        return bool(step["model"] == "groupseat" and (step["before"] or step["after"]).get("phase") in phases)

    if blockers := [
        e for e in _touching(later, is_in_the_way) if arranges or _original_action(e) in _ARRANGING
    ]:
        raise _blocked(blockers)


def _refuse_if_in_play(tournament: Tournament, change: Change) -> None:
    """Refuse to move a table where play has begun. `faults` checks the publication of a whole round."""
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


def _refuse_if_seats_are_fixed(tournament: Tournament, change: Change) -> None:
    """Refuse to move a member of a team that has played since."""
    steps = (
        step for step in change.rows if step["model"] == "teammember" and step["before"] and step["after"]
    )
    if moved := [step["pk"] for step in steps if step["after"].keys() & {"seat", "player_id"}]:
        for team in tournament.players.filter(members__in=moved):
            refuse_if_played(team)


def may_upset_seeds(tournament: Tournament, change: Change) -> bool:
    """Return whether the entry concerns a round before the playoff although the cut has been made."""
    scoring = tournament.rounds.published().scoring().filter(number=change.round_number or 0)
    return (
        bool(change.play_revision) and scoring.exists() and tournament.rounds.published().playoff().exists()
    )


def _touching(entries: Collection[int], is_wanted: Callable[[Step], bool]) -> list[Change]:
    """Return the newest few of `entries` that hold such a step."""
    newest_first = Change.objects.filter(pk__in=entries).order_by("-pk").iterator(100)
    found = (entry for entry in newest_first if any(map(is_wanted, entry.rows)))
    return list(islice(found, _MOST_BLOCKERS))


def _blocked(blockers: Sequence[Change]) -> BlockedError:
    error = BlockedError(
        "undo_blocked", gettext_noop("What this touched has changed since. Undo the later changes first.")
    )
    error.blockers = blockers
    return error


def _tidy_draft(edit: Edit, change: Change) -> None:
    revision = edit.tournament.play_revision
    if draft := draft_round(edit.tournament):
        edit.update(draft, clock_ends_at=None, clock_left=None)
        # With nothing else in between, the event is again what the draft was paired from.
        if change.play_revision == revision and draft.paired_at_revision == revision - 1:
            edit.update(draft, paired_at_revision=revision + 1)
