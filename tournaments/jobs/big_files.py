"""An upload that is too big for memory, on its way to a worker that may share only the database."""

import uuid
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from tempfile import TemporaryFile
from typing import IO

from django.db.models import Q
from django.utils import timezone

from tournaments.core.queueing import let_others_write
from tournaments.models import Job, JobFilePart

PART_BYTES = 2 * 2**20
LONGEST_STORING = timedelta(hours=1)  # Older parts that have no job were left by a request that died.
_PAUSE_SECONDS = 0.02


def parts_of(file: IO[bytes]) -> Iterator[bytes]:
    file.seek(0)
    while part := file.read(PART_BYTES):
        yield part


def store(file: IO[bytes]) -> uuid.UUID:
    """Copy the file into the database, one short transaction for each part, and return its id."""
    file_id = uuid.uuid4()
    for part in parts_of(file):
        JobFilePart.objects.create(file_id=file_id, packed=zlib.compress(part, level=1))
        let_others_write(_PAUSE_SECONDS)
    return file_id


@contextmanager
def opened(file_id: uuid.UUID) -> Iterator[IO[bytes]]:
    """Yield a copy on disk. Each part is its own query, since on SQLite an open one would block writers."""
    parts = JobFilePart.objects.filter(file_id=file_id).order_by("pk")
    with TemporaryFile() as file:
        for part_id in list(parts.values_list("pk", flat=True)):
            file.write(zlib.decompress(parts.get(pk=part_id).packed))
        file.seek(0)
        yield file


def purge() -> None:
    """Delete the parts that no job is going to read."""
    jobs = Job.objects.exclude(file_id=None)
    is_spent = Q(file_id__in=jobs.values("file_id")) | Q(created_at__lt=timezone.now() - LONGEST_STORING)
    unwanted = JobFilePart.objects.filter(is_spent).exclude(file_id__in=jobs.open().values("file_id"))
    for part_id in list(unwanted.values_list("pk", flat=True)):
        JobFilePart.objects.filter(pk=part_id).delete()
        let_others_write(_PAUSE_SECONDS)
