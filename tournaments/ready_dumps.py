"""The snapshot that publishing takes, made while staff look at the draft, so that no room waits for it."""

import zlib

from django.db import transaction
from django.db.models import Max

from tournaments import dumps
from tournaments.models import Answer, Computation, Tournament
from tournaments.snapshots import consistent_read


def _last_change(tournament: Tournament) -> int:
    """No row of a dump changes without an entry in the history."""
    return int(tournament.changes.aggregate(last=Max("pk"))["last"] or 0)


def _compressed(tournament: Tournament) -> bytes:
    packer = zlib.compressobj(level=1)
    return b"".join(map(packer.compress, dumps.encoded_in_parts(tournament, dumps.PLAY))) + packer.flush()


def prepare(tournament: Tournament) -> None:
    with consistent_read():
        change, data = _last_change(tournament), _compressed(tournament)
    with transaction.atomic():
        is_there = Tournament.objects.select_for_update(no_key=True).filter(pk=tournament.pk).first()
        if is_there and change == _last_change(tournament):
            ready, _ = tournament.computations.update_or_create(
                kind=Computation.Kind.DUMP, defaults={"revision": change}
            )
            Answer(computation=ready, data=data).save()


def take(tournament: Tournament) -> bytes:
    """The event as it is now. The caller holds its lock."""
    prepared = tournament.computations.filter(kind=Computation.Kind.DUMP)
    ready = prepared.filter(revision=_last_change(tournament)).values_list("answer__data", flat=True).first()
    prepared.delete()
    return bytes(ready) if ready else _compressed(tournament)
