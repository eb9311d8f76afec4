"""Importing a whole event from a file."""

import datetime
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from uuid import uuid4

from django.db import transaction

import interchange
from interchange.formats import is_hand_over, recognise
from interchange.source import Source
from rulebook import snapshot
from rulebook.limits import MAX_NAME_LENGTH
from rulebook.messages import Message, RuleError, gettext_noop
from rulebook.phases import open_phase_at
from tournaments.achievements.commands.tidying import remove_claims_after
from tournaments.core.access import Right, store_for_new_event
from tournaments.core.actions import Action
from tournaments.core.editing import Edit, editing
from tournaments.core.loading import EVENT_FIELDS
from tournaments.core.storing import store_players, store_rounds
from tournaments.files.commands import hand_over
from tournaments.models import Account, Change, Player, Store, Tournament
from tournaments.prizes.commands.keeping import refuse_if_ticked

Import = Callable[[], tuple[Tournament, Sequence[Message]]]


def import_file(
    owner: Account, data: bytes, fallback_name: str, *, store: Store | None = None
) -> tuple[Tournament, Sequence[Message]]:
    """Make a new event from a hand-over file, or from an event in any format."""
    return prepare_import(owner, data, fallback_name, store=store)()


def prepare_import(owner: Account, data: bytes, fallback_name: str, *, store: Store | None = None) -> Import:
    """Parse the file, and return the rest of `import_file`, which is all that needs a transaction."""
    source = Source(data)
    if is_hand_over(source):
        return partial(hand_over.open_hand_over, owner, source.keys, store=store)
    return partial(import_event, owner, recognise(source).read(source), fallback_name, store=store)


def import_event(
    owner: Account, imported: interchange.Imported, fallback_name: str, *, store: Store | None = None
) -> tuple[Tournament, Sequence[Message]]:
    """Store an imported event as a new one. If its UID is taken, it becomes a copy with a new UID."""
    event = replace(imported.tournament, name=imported.tournament.name or fallback_name[:MAX_NAME_LENGTH])
    warnings = list(imported.warnings)
    with transaction.atomic():
        if Tournament.with_deleted.filter(uid__iexact=event.uid).exists():
            event = replace(event, uid=str(uuid4()))
            warnings.append(
                Message(gettext_noop("This event is already here, so this is a copy with a new UID."))
            )
        summary = gettext_noop("Imported the event from a file.")
        return store_new_event(owner, event, warnings, summary, store=store), warnings


def replace_from_log(actor: Account, tournament: Tournament, data: bytes) -> Sequence[Message]:
    """Overwrite an event with another version of itself. Links and phones keep working."""
    return prepare_replacement(actor, tournament, data)()


def prepare_replacement(
    actor: Account, tournament: Tournament, data: bytes
) -> Callable[[], Sequence[Message]]:
    """Parse the log, and return the rest of `replace_from_log`, which is all that needs a transaction."""
    return partial(replace_event, actor, tournament, interchange.read_log(data))


def replace_event(
    actor: Account, tournament: Tournament, imported: interchange.Imported
) -> Sequence[Message]:
    """Overwrite an event with an imported one that has its UID, after taking a snapshot."""
    event = imported.tournament
    with editing(actor, tournament, Right.OWN) as edit:
        if event.uid.lower() != edit.tournament.uid.lower():
            raise RuleError(
                "other_event", gettext_noop("This file is a different event. Import it as a new one instead.")
            )
        if event.simulated and not edit.tournament.simulated:
            raise RuleError("simulated", gettext_noop("Simulated results cannot go into a real event."))
        entered = edit.tournament.players.exclude(status__in=Player.WAITING)
        refuse_if_ticked(player for player in entered if player.uid not in event.display_names)
        edit.take_snapshot(Message(gettext_noop("Before replacing the event with a log")))
        edit.remove(edit.tournament.rounds.all())
        remove_claims_after(edit, len(event.rounds))
        _store(edit, event, imported.warnings, gettext_noop("Replaced the event with a log."))
    return imported.warnings


@transaction.atomic
def store_new_event(
    owner: Account,
    event: snapshot.Tournament,
    warnings: Sequence[Message],
    summary: str,
    *,
    store: Store | None = None,
) -> Tournament:
    store = store_for_new_event(owner, store)
    tournament = Tournament(
        owner_id=store.founder_id, store=store, uid=event.uid, settings={}, simulated=event.simulated
    )
    if event.created_at:
        tournament.created_at = datetime.datetime.fromisoformat(event.created_at).astimezone(datetime.UTC)
    tournament.save()
    _store(Edit(owner, tournament, keep_rows=False), event, warnings, summary)
    return tournament


def _store(edit: Edit, event: snapshot.Tournament, warnings: Sequence[Message], summary: str) -> None:
    phase = open_phase_at(event.config, len(event.rounds), event.rounds[-1].stage) if event.rounds else None
    # Closing the queue ends its phase with the last round, so rounds to spare mean that it was open.
    is_mid_evening = phase is not None and not event.finished and len(event.rounds) < phase.last_round
    edit.update(
        edit.tournament,
        name=event.name or edit.tournament.name,
        date=datetime.date.fromisoformat(event.date) if event.date else edit.tournament.date,
        settings=event.config.to_json(),
        extra=event.extra,
        finished=event.finished,
        joining_open=not event.rounds or is_mid_evening,
        queue_open=is_mid_evening,
        **{name: getattr(event, name) or getattr(edit.tournament, name) for name in EVENT_FIELDS},
    )
    store_players(edit, event)
    rounds = store_rounds(edit, event.rounds)
    if event.open_round:
        edit.update(rounds[-1], unfilled=True)
    edit.record(Action.IMPORT, Message(summary))
    for warning in warnings:
        edit.record(Action.IMPORT_WARNING, warning, severity=Change.Severity.WARNING, affects_play=False)
