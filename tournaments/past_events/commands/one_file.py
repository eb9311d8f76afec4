"""Making one file a finished event of a store, unless the store has it already."""

import datetime
import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from interchange import Imported
from interchange.formats import is_hand_over, recognise
from interchange.player_lists import may_be_list
from interchange.source import Source
from rulebook import snapshot
from rulebook.limits import MAX_NAME_LENGTH
from rulebook.messages import Message, RuleError, gettext_noop
from scoring.registry import scoring_for
from tournaments.core.actions import Action
from tournaments.core.loading import load_snapshot
from tournaments.core.text import listed
from tournaments.events.commands.events import describe_event, finish_event
from tournaments.files import recognising
from tournaments.files.commands import hand_over, importing
from tournaments.files.dates import Dated, DateSource, date_of
from tournaments.models import Account, Store, Tournament
from tournaments.past_events.reports import FileReport, Outcome

Stored = tuple[Tournament, FileReport]

_ENDING = re.compile(r"(?<=.)(\.nrtm)?\.[a-z]{3,5}$", re.IGNORECASE)
_LIST_ENDINGS = (".csv", ".tsv", ".txt", ".xlsx")
# An event whose history has only these holds nothing that a fuller file would overwrite.
_AS_IMPORTED = (Action.IMPORT, Action.IMPORT_WARNING, Action.FINISH, Action.SET_SEASON, Action.DESCRIBE)

_KEPT = gettext_noop(
    "The file's names or results differ from the event here, which was kept. "
    "If the file is right, delete the event and upload the file again."
)
_OPEN = gettext_noop("It is open here, so it was left open. It counts once you finish it.")
_MOVED = gettext_noop(
    "It was handed over to another server before it ended. Upload its hand-over file from there."
)
_AMBIGUOUS = gettext_noop("The date in its name can be read in more than one way, so it was not used.")
_NAMESAKE = gettext_noop(
    "It has the UID of “%(event)s” but other results, so it is an event of its own. "
    "If they are the same event, delete one."
)


def read_past_file(name: str, data: bytes) -> Callable[[Account, Store], Stored]:
    """Parse the file, and return the rest of the work, which needs the store's lock."""
    if not data.strip():
        raise RuleError("empty_file", gettext_noop("The file is empty. Save or download it again."))
    source = Source(data)
    if is_hand_over(source):
        return partial(_store_hand_over, name, source.keys)
    _refuse_other_kinds(name, data)
    imported = recognise(source).read(source)
    _refuse_unless_played(imported.tournament)
    return partial(_store_event, name, imported)


def _refuse_other_kinds(name: str, data: bytes) -> None:
    if name.lower().endswith(".zip"):
        raise RuleError("archive", gettext_noop("This is a ZIP file. Unpack it, and upload the files in it."))
    if name.lower().endswith(_LIST_ENDINGS) and may_be_list(data, name):
        raise RuleError(
            "not_an_event",
            gettext_noop(
                "A list of players or a table of standings is not an event, since it has no rounds. "
                "Upload the file that the tournament program saved."
            ),
        )


def _refuse_unless_played(event: snapshot.Tournament) -> None:
    if event.simulated:
        raise RuleError(
            "simulated",
            gettext_noop(
                "Its results are made up, like a demo's, so it cannot be in a season. "
                "To try a season's rules on such files, use the command “podium season”."
            ),
        )
    if not any(round_.pods for round_ in event.rounds):
        raise RuleError(
            "not_started", gettext_noop("No round was played in it, so there is nothing to count.")
        )


def _store_event(name: str, imported: Imported, actor: Account, store: Store) -> Stored:
    event = imported.tournament
    dated = date_of(
        datetime.date.fromisoformat(event.date) if event.date else None,
        name,
        event.name,
        datetime.datetime.fromisoformat(event.created_at) if event.created_at else None,
    )
    event = replace(
        event,
        name=event.name or _ENDING.sub("", name)[:MAX_NAME_LENGTH],
        date=dated.date.isoformat() if dated.date else None,
        finished=event.finished and not _obstacle(event),
    )
    found = recognising.find_copy(store, event, dated)
    event = replace(event, uid=found.uid)
    if found.copy:
        return _store_over(actor, found.copy, name, Imported(event, imported.warnings), dated)
    summary = gettext_noop("Imported the event from a file.")
    tournament = importing.store_new_event(actor, event, imported.warnings, summary, store=store)
    report = FileReport(name, warnings=list(imported.warnings))
    if found.namesake:
        report.notes.append(Message(_NAMESAKE, {"event": found.namesake.name}))
    return _settled(actor, tournament, event, report, dated, may_finish=True)


def _store_over(actor: Account, copy: Tournament, name: str, imported: Imported, dated: Dated) -> Stored:
    """Keep the store's copy, unless nobody has worked on it and the file has all its results and more."""
    event, stored = imported.tournament, load_snapshot(copy.pk).event
    theirs, ours = recognising.results_in(event), recognising.results_in(stored)
    is_as_imported = not copy.frozen and not copy.changes.exclude(action__in=_AS_IMPORTED).exists()
    is_mended = bool(_obstacle(stored)) and not _obstacle(event)
    report = FileReport(name, Outcome.ALREADY_HERE)
    if is_as_imported and (theirs > ours or (theirs == ours and is_mended)):
        stored = replace(event, name=copy.name, date=stored.date)
        importing.replace_event(actor, copy, Imported(stored, imported.warnings))
        copy.refresh_from_db()
        report = FileReport(name, Outcome.UPDATED, warnings=list(imported.warnings))
    elif not theirs <= ours:
        report.notes.append(Message(_KEPT))
    return _settled(actor, copy, stored, report, _date_for(copy, dated), may_finish=is_as_imported)


def _store_hand_over(name: str, data: Mapping[str, Any], actor: Account, store: Store) -> Stored:
    arriving = hand_over.event_in(data)
    dated = date_of(arriving.date, name, arriving.name, arriving.created_at)
    found = recognising.find_moved_copy(store, arriving)
    if (copy := found.copy) and not (copy.frozen or copy.deleted_at):
        tournament, report = copy, FileReport(name, Outcome.ALREADY_HERE)
        dated = _date_for(copy, dated)
        if arriving.play_revision > copy.play_revision:
            report.notes.append(Message(_KEPT))
    else:
        tournament, warnings = hand_over.open_hand_over(actor, data, store=store, uid=found.uid)
        outcome = Outcome.UPDATED if copy and not copy.deleted_at else Outcome.ADDED
        report = FileReport(name, outcome, warnings=list(warnings))
    event = load_snapshot(tournament.pk).event
    is_new = tournament is not copy
    if is_new:
        _refuse_unless_played(event)
    return _settled(actor, tournament, event, report, dated, may_finish=is_new)


def _date_for(copy: Tournament, dated: Dated) -> Dated:
    """An event that is here keeps its date, and gets the file's only if it has none."""
    if copy.date and copy.date != dated.date:
        return Dated(copy.date, DateSource.STORE)
    return Dated(None, DateSource.NONE) if copy.frozen and not copy.date else dated


def _settled(
    actor: Account,
    tournament: Tournament,
    event: snapshot.Tournament,
    report: FileReport,
    dated: Dated,
    *,
    may_finish: bool,
) -> Stored:
    """Date and finish the event where that can be done, and complete its report."""
    if dated.date and not tournament.date:
        describe_event(actor, tournament, date=dated.date)
    if dated.is_ambiguous:
        report.notes.append(Message(_AMBIGUOUS))
    obstacle = _obstacle(event)
    if tournament.frozen and not event.finished:
        obstacle = RuleError("frozen", _MOVED)
    elif not (obstacle or event.finished or may_finish):
        obstacle = RuleError("not_finished", _OPEN)
    if obstacle:
        report.outcome, report.code = Outcome.UNFINISHED, obstacle.code
        report.notes.insert(0, obstacle.message)
    else:
        if not event.finished:
            finish_event(actor, tournament)
        if rounds := [each.number for each in event.rounds if each.pending_pods]:
            template = gettext_noop("It counts as it stands. Rounds that lack a result: %(rounds)s.")
            report.notes.append(Message(template, {"rounds": listed(rounds)}))
    report.event_id, report.event_name = tournament.pk, tournament.name
    report.date, report.date_source = dated.date, dated.source
    return tournament, report


def _obstacle(event: snapshot.Tournament) -> RuleError | None:
    """Return what staff have to put right before the event can be finished."""
    try:
        scoring_for(event.config)
    except RuleError as error:
        return error
    if not event.finished and event.rounds and (pending := event.rounds[-1].pending_pods):
        return RuleError(
            "results_missing",
            gettext_noop(
                "Tables with no result in round %(number)s: %(tables)s. "
                "Enter them or take the round back, then finish the event."
            ),
            number=event.rounds[-1].number,
            tables=listed([pod.table for pod in pending]),
        )
    return None
