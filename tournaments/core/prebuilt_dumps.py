"""The snapshot that publishing takes, made while staff look at the draft, so that no room waits for it."""

import zlib
from contextlib import suppress

from celery import shared_task
from django.db import transaction
from kombu.exceptions import OperationalError

from tournaments.core import dumps
from tournaments.core.change_feed import changes_since
from tournaments.core.code_version import CODE_VERSION
from tournaments.core.loading import consistent_read
from tournaments.models import Answer, Computation, Tournament


def queue_dump(tournament_id: int) -> None:
    with suppress(OperationalError):  # With no broker, publishing makes its own.
        prepare_dump.delay(tournament_id)


@shared_task(name="tournaments.tasks.prepare_dump")
def prepare_dump(tournament_id: int) -> None:
    for tournament in Tournament.objects.filter(pk=tournament_id, rounds__draft=True):
        prepare(tournament)


def prepare(tournament: Tournament) -> None:
    """Store a dump for `take`, unless the event changes while it is made."""
    row = Tournament.objects.filter(pk=tournament.pk)
    with consistent_read():
        revision, data = row.values_list("revision", flat=True).first() or 0, _compressed(tournament)
    with transaction.atomic():
        if row.select_for_update(no_key=True).first() and _is_unchanged(tournament, since=revision):
            prebuilt, _ = tournament.computations.update_or_create(
                kind=Computation.Kind.DUMP, defaults={"revision": revision, "version": CODE_VERSION}
            )
            Answer(computation=prebuilt, data=data).save()


def take(tournament: Tournament) -> bytes:
    """Return the event's compressed dump: the prebuilt one if it is current. The caller holds the lock."""
    prebuilt = tournament.computations.filter(kind=Computation.Kind.DUMP)
    found = prebuilt.filter(version=CODE_VERSION).values_list("revision", "answer__data").first()
    prebuilt.delete()
    return bytes(found[1]) if found and _is_unchanged(tournament, since=found[0]) else _compressed(tournament)


def _is_unchanged(tournament: Tournament, *, since: int) -> bool:
    """No row of a dump changes without an entry in the history."""
    return changes_since(tournament.pk, since) == []


def _compressed(tournament: Tournament) -> bytes:
    packer = zlib.compressobj(level=1)
    return b"".join(map(packer.compress, dumps.encoded_in_parts(tournament, dumps.PLAY))) + packer.flush()
