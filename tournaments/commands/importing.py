"""Whole events that arrive as a file."""

import datetime
from collections.abc import Sequence
from dataclasses import replace
from uuid import uuid4

from django.db import transaction

import interchange
from interchange.formats import is_hand_over, recognise
from interchange.source import Source
from rulebook import snapshot
from rulebook.limits import MAX_NAME_LENGTH
from rulebook.messages import Message, RuleError, gettext_noop
from tournaments.access import Right, require_organizer
from tournaments.commands import hand_over
from tournaments.commands.editing import Edit, editing
from tournaments.commands.storing import store_players, store_rounds
from tournaments.models import Account, Change, Tournament
from tournaments.snapshots import EVENT_FIELDS


def import_file(owner: Account, data: bytes, fallback_name: str) -> tuple[Tournament, Sequence[Message]]:
    """A hand-over file, or an event in any format."""
    source = Source(data)
    if is_hand_over(source):
        return hand_over.open_hand_over(owner, source.keys)
    return import_event(owner, recognise(source).read(source), fallback_name)


def import_event(
    owner: Account, imported: interchange.Imported, fallback_name: str
) -> tuple[Tournament, Sequence[Message]]:
    """Always a new event. One whose UID is taken becomes a copy with a UID of its own."""
    event = replace(imported.tournament, name=imported.tournament.name or fallback_name[:MAX_NAME_LENGTH])
    warnings = list(imported.warnings)
    with transaction.atomic():
        if Tournament.with_deleted.filter(uid__iexact=event.uid).exists():
            event = replace(event, uid=str(uuid4()))
            warnings.append(
                Message(gettext_noop("This event is already here, so this is a copy with a new UID."))
            )
        summary = gettext_noop("Imported the event from a file.")
        return store_new_event(owner, event, warnings, summary), warnings


def replace_from_log(actor: Account, tournament: Tournament, data: bytes) -> Sequence[Message]:
    """Overwrite an event with another version of itself. Links and phones keep working."""
    imported = interchange.read_log(data)
    event = imported.tournament
    with editing(actor, tournament, Right.OWN) as edit:
        if event.uid.lower() != edit.tournament.uid.lower():
            raise RuleError(
                "other_event", gettext_noop("This file is a different event. Import it as a new one instead.")
            )
        if event.simulated and not edit.tournament.simulated:
            raise RuleError("simulated", gettext_noop("Simulated results cannot go into a real event."))
        edit.take_snapshot(Message(gettext_noop("Before replacing the event with a log")))
        edit.remove(edit.tournament.rounds.all())
        _store(edit, event, imported.warnings, gettext_noop("Replaced the event with a log."))
    return imported.warnings


@transaction.atomic
def store_new_event(
    owner: Account, event: snapshot.Tournament, warnings: Sequence[Message], summary: str
) -> Tournament:
    require_organizer(owner)
    tournament = Tournament(owner=owner, uid=event.uid, settings={}, simulated=event.simulated)
    if event.created_at:
        tournament.created_at = datetime.datetime.fromisoformat(event.created_at).astimezone(datetime.UTC)
    tournament.save()
    _store(Edit(owner, tournament, keep_rows=False), event, warnings, summary)
    return tournament


def _store(edit: Edit, event: snapshot.Tournament, warnings: Sequence[Message], summary: str) -> None:
    edit.update(
        edit.tournament,
        name=event.name or edit.tournament.name,
        date=datetime.date.fromisoformat(event.date) if event.date else edit.tournament.date,
        settings=event.config.to_json(),
        extra=event.extra,
        finished=event.finished,
        joining_open=not event.rounds,
        **{name: getattr(event, name) or getattr(edit.tournament, name) for name in EVENT_FIELDS},
    )
    store_players(edit, event)
    rounds = store_rounds(edit, event.rounds)
    if event.open_round:
        edit.update(rounds[-1], unfilled=True)
    edit.record("import", Message(summary))
    for warning in warnings:
        edit.record("import_warning", warning, severity=Change.Severity.WARNING, affects_play=False)
