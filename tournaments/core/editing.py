"""The frame around every command: the right, the lock, the transaction and the history."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

from django.db import models, router, transaction
from django.db.models.deletion import Collector
from django.utils import timezone

from rulebook.config import Config
from rulebook.messages import Message, gettext_noop
from tournaments.core import event_cache, prebuilt_dumps
from tournaments.core.access import Actor, Right, require
from tournaments.core.actions import Action
from tournaments.core.errors import ConflictError, event_deleted
from tournaments.core.limits import length_of
from tournaments.core.queueing import queue_on_commit
from tournaments.core.signals import change_recorded, command_finished
from tournaments.models import Change, Player, Snapshot, TeamMember, Tournament

Row = TypeVar("Row", bound=models.Model)

MOST_SNAPSHOTS = 100  # Enough for every round of the longest event, and as many mistakes.
_ACTOR_LENGTH = length_of(Change, "actor")


def _values(row: models.Model) -> dict[str, Any]:
    return {field.attname: getattr(row, field.attname) for field in row._meta.concrete_fields}


class _RowCollector(Collector):
    """Finds everything that a deletion takes with it, as whole rows."""

    def can_fast_delete(self, *args: Any, **kwargs: Any) -> bool:
        return False

    def _has_signal_listeners(self, model: type[models.Model]) -> bool:
        return True  # Makes the collector load every column, not only the keys.


def collected(rows: Sequence[models.Model]) -> Collector:
    """Return a collector that holds these rows and everything that deleting them would delete."""
    collector = _RowCollector(router.db_for_write(type(rows[0])))
    collector.collect(rows)
    return collector


class Edit:
    """Changes the rows of a locked tournament, noting each one's values before and after."""

    def __init__(self, actor: Actor | None, tournament: Tournament, *, keep_rows: bool = True) -> None:
        self.actor = actor
        self.member: TeamMember | None = None  # Who acts for the actor, where that is a team.
        self._keep_rows = keep_rows  # A new event has no "before" worth a copy of all its rows.
        self.tournament = tournament
        self._rows: list[dict[str, Any]] = []

    @property
    def fresh_version(self) -> int:
        """The version for a new or changed pod. A counter would repeat after an undo or a new pairing."""
        return self.tournament.revision + 1

    def add(self, rows: Sequence[Row]) -> Sequence[Row]:
        if rows:
            type(rows[0])._default_manager.bulk_create(rows, batch_size=2000)
        for row in rows:
            self._note(row, None, _values(row))
        return rows

    def update(self, row: models.Model, **values: Any) -> bool:
        """Set these fields, and return whether any of them differed."""
        after = {name: value for name, value in values.items() if getattr(row, name) != value}
        if after:
            self._note(row, {name: getattr(row, name) for name in after}, after)
            for name, value in after.items():
                setattr(row, name, value)
            row.save(update_fields=list(after))
        return bool(after)

    def set_config(self, config: Config) -> None:
        """Store the event's settings. Stored JSON has lists for tuples, so `update` cannot compare them."""
        if config != self.tournament.config:
            self.update(self.tournament, settings=config.to_json())

    def remove(self, rows: Iterable[models.Model]) -> bool:
        """Delete rows of one model with all that depends on them, and return whether there were any."""
        rows = list(rows)
        if not rows:
            return False
        collector = collected(rows)
        for found in reversed(collector.data.values()):
            for row in found:
                self._note(row, _values(row), None)
        collector.delete()
        return True

    def take_snapshot(self, occasion: Message) -> Snapshot:
        """Save a copy of the event to restore later. Call it before the change."""
        data = prebuilt_dumps.take(self.tournament)
        snapshots = self.tournament.snapshots
        snapshot = snapshots.create(occasion=occasion.to_json(), data=data)
        snapshots.filter(
            pk__in=list(snapshots.order_by("-pk").values_list("pk", flat=True)[MOST_SNAPSHOTS:])
        ).delete()
        return snapshot

    def prepare_snapshot(self) -> None:
        """Have the snapshot that publishing takes built in the background."""
        queue_on_commit(prebuilt_dumps.queue_dump, self.tournament.pk)

    def record(
        self,
        action: Action,
        message: Message,
        *,
        players: Iterable[Player] = (),
        round_number: int | None = None,
        table: int | None = None,
        reason: str = "",
        severity: Change.Severity = Change.Severity.INFO,
        affects_play: bool = True,
    ) -> Change:
        """Enter the rows changed so far in the history. Only `affects_play` makes standings stale."""
        tournament = self.tournament
        change = tournament.changes.create(
            revision=tournament.revision + 1,
            actor=self.member.display_name[:_ACTOR_LENGTH] if self.member else str(self.actor or ""),
            action=action,
            message=message.to_json(),
            severity=severity,
            reason=reason,
            round_number=round_number,
            table=table,
            rows=self._rows,
            row_count=len(self._rows),
            play_revision=tournament.play_revision + 1 if affects_play else 0,
        )
        change_recorded.send(Edit, tournament=tournament, steps=self._rows, affects_play=affects_play)
        self._rows = []
        change.players.add(*players)
        tournament.revision += 1
        tournament.play_revision += affects_play
        tournament.active_at = timezone.now()
        tournament.save(update_fields=["revision", "play_revision", "active_at"])
        return change

    def _note(self, row: models.Model, before: dict[str, Any] | None, after: dict[str, Any] | None) -> None:
        if self._keep_rows:
            self._rows.append({"model": row._meta.model_name, "pk": row.pk, "before": before, "after": after})


@contextmanager
def locked(
    tournament: Tournament, *, even_frozen: bool = False, even_deleted: bool = False
) -> Iterator[Edit]:
    """Lock the event in a transaction. Commands that have an actor to check use `editing`."""
    with transaction.atomic(), event_cache.bypassed():
        events = Tournament.with_deleted if even_deleted else Tournament.objects
        row = events.select_for_update(no_key=True).filter(pk=tournament.pk).first()
        if row is None:
            raise event_deleted()
        if row.frozen and not even_frozen:
            raise ConflictError(
                "frozen",
                gettext_noop("This event has moved to another server, so nothing can be changed here."),
            )
        revision = row.revision
        yield Edit(None, row)
        if row.revision != revision:
            command_finished.send(Edit, tournament=row)


@contextmanager
def editing(
    actor: Actor, tournament: Tournament, right: Right, *, even_frozen: bool = False
) -> Iterator[Edit]:
    """Lock the event in a transaction, check the actor's right, and yield the `Edit` to change it with."""
    with locked(tournament, even_frozen=even_frozen) as edit:
        require(actor, edit.tournament, right)
        edit.actor = actor
        yield edit


def refuse_if_shut(tournament: Tournament) -> None:
    if tournament.finished:
        raise ConflictError("finished", gettext_noop("The event is finished. Staff can reopen it."))
    refuse_if_archived(tournament)


def refuse_if_archived(tournament: Tournament) -> None:
    if tournament.archived:
        raise ConflictError("archived", gettext_noop("The event is archived. Staff can restore it."))


def refuse_if_waiting(player: Player) -> None:
    if player.is_waiting:
        raise ConflictError(
            "not_entered",
            gettext_noop("%(name)s is not in the event yet. Check them in, let them in or remove them."),
            name=str(player),
        )
