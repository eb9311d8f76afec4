"""Loading and removing the catalog.

Every store's lists are checked against it. So any organizer may download Scryfall's own file, but only the
server's first organizer may upload one, which could say anything, or leave the others with none.
"""

import re
from contextlib import suppress
from datetime import UTC, datetime
from tempfile import TemporaryFile
from typing import IO

from django.conf import settings

from rulebook.messages import gettext_noop
from tournaments.cards import downloading, queries, storing
from tournaments.cards.limits import check_file_size
from tournaments.core.access import require_organizer
from tournaments.core.errors import ConflictError, ForbiddenError
from tournaments.jobs.progress import Report
from tournaments.models import Account, CardCatalog, Job
from tournaments.models.job import DOWNLOADING_CARDS, UPLOADING_CARDS

_TIMESTAMP = re.compile(r"-(20\d{12})\b")  # As in oracle-cards-20260529090000.jsonl.gz.


def require_first_organizer(actor: Account) -> None:
    if not actor.is_superuser:
        raise ForbiddenError(
            "forbidden",
            gettext_noop(
                "Only this server's first organizer can do that, since all stores share the catalog."
            ),
        )


def check_download(actor: Account) -> None:
    """Refuse a download before its job is started. The actor's own, if it is under way, can be joined."""
    require_organizer(actor)
    _check_no_other_load(actor, DOWNLOADING_CARDS)
    _check_scryfall_may_be_asked()


def check_upload(actor: Account, size: int) -> None:
    """Refuse an upload before its job is started."""
    require_first_organizer(actor)
    check_file_size(size)
    _check_no_other_load(actor, UPLOADING_CARDS)


def _check_no_other_load(actor: Account, kind: str) -> None:
    if queries.open_loads().exclude(account=actor, kind=kind).exists():
        raise ConflictError("already_loading", gettext_noop("A catalog is being loaded already."))


def _check_scryfall_may_be_asked() -> None:
    if not settings.PODIUM_SCRYFALL_URL:
        raise ConflictError("download_off", gettext_noop("Downloading is turned off on this server."))
    if queries.next_download_at(queries.catalog_in_use()):
        raise ConflictError(
            "catalog_fresh",
            gettext_noop(
                "The catalog was downloaded less than 24 hours ago, so Scryfall was not asked again."
            ),
        )


def fill_from_scryfall(actor: Account, report: Report) -> CardCatalog:
    """Download and store a catalog, for `storing.put_in_use`."""
    require_organizer(actor)
    _check_scryfall_may_be_asked()
    with TemporaryFile() as file:
        published_at = downloading.download(file, report)
        return storing.fill(file, CardCatalog.Source.DOWNLOAD, published_at, report)


def fill_from_file(actor: Account, file: IO[bytes], name: str, report: Report) -> CardCatalog:
    """Store a catalog, for `storing.put_in_use`."""
    require_first_organizer(actor)
    return storing.fill(file, CardCatalog.Source.UPLOAD, _date_in(name), report)


def load_as_operator(file: IO[bytes], name: str) -> CardCatalog:
    """Load a catalog for the command line. Whoever runs that has the database, and needs no account."""
    catalog = storing.fill(file, CardCatalog.Source.UPLOAD, _date_in(name), lambda progress: None)
    storing.put_in_use(catalog)
    return catalog


def _date_in(file_name: str) -> datetime | None:
    """Return when Scryfall made a file that still has its name. The cards themselves do not say."""
    if found := _TIMESTAMP.search(file_name):
        with suppress(ValueError):
            return datetime.strptime(found[1], "%Y%m%d%H%M%S").replace(tzinfo=UTC)
    return None


def cancel_loading(actor: Account, seen_job_id: int | None = None) -> None:
    """Stop the actor's own load or, for the first organizer, anyone's. With `seen_job_id`, only that one."""
    require_organizer(actor)
    loads = queries.open_loads().exclude(state=Job.State.SAVED)
    if seen_job_id is not None:
        loads = loads.filter(pk=seen_job_id)
    if loads.exclude(account=actor).exists():
        require_first_organizer(actor)
    loads.end(Job.State.CANCELLED)


def remove_catalog(actor: Account, seen_version: str | None = None) -> None:
    """Go on without a catalog. With `seen_version`, refuse if another has been loaded since."""
    require_first_organizer(actor)
    if seen_version is not None and queries.catalog_version() not in ("", seen_version):
        raise ConflictError(
            "catalog_changed", gettext_noop("Another catalog has been loaded since, so it was not removed.")
        )
    storing.retire()
