"""Putting past events into a season from their files, many at once."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils import timezone

from rulebook.limits import MAX_FILE_BYTES
from rulebook.messages import Message, RuleError, gettext_noop
from rulebook.names import identity
from scoring.seasons import DEFAULT_SEASON_PRESET, SEASON_PRESETS, season_rules
from tournaments.core.access import Right, require_in_store
from tournaments.core.errors import ForbiddenError
from tournaments.core.limits import MAX_FILES_AT_ONCE, check_choice, check_fields, invalid, too_many_files
from tournaments.core.queueing import let_others_write
from tournaments.core.store_editing import editing_store
from tournaments.models import Account, Season, Store
from tournaments.past_events.commands.one_file import read_past_file
from tournaments.past_events.reports import FileReport, Outcome, UploadReport
from tournaments.seasons.commands.events import set_season
from tournaments.seasons.commands.seasons import create_season
from tournaments.seasons.queries.lookups import find_season, seasons_of

_SQLITE_RETRY_SECONDS = 0.1  # The longest that a waiting writer sleeps between tries.


@dataclass(frozen=True)
class Destination:
    """One of the store's seasons, or else the name and preset of a new one."""

    season_id: int | None = None
    name: str = ""
    preset: str = DEFAULT_SEASON_PRESET


def check_upload(store: Store, sizes: Sequence[int], destination: Destination) -> None:
    """Refuse an upload as a whole, before any of its files is read."""
    if not sizes:
        raise invalid("file", gettext_noop("Choose at least one file."))
    if len(sizes) > MAX_FILES_AT_ONCE:
        raise too_many_files()
    if sum(sizes) > MAX_FILE_BYTES:
        template = gettext_noop(
            "What was sent is over %(limit)d MiB, and nothing was saved. Send less at a time."
        )
        raise invalid("file", template, limit=MAX_FILE_BYTES // 2**20)
    if (destination.season_id is None) != bool(destination.name.strip()):
        raise invalid("name", gettext_noop("Choose a season, or type the name of a new one, but not both."))
    if destination.season_id is None:
        check_fields(Season, name=destination.name)
        check_choice("preset", destination.preset, SEASON_PRESETS)
    else:
        find_season(store, destination.season_id)


def add_past_events(
    actor: Account, store: Store, files: Sequence[tuple[str, bytes]], destination: Destination
) -> UploadReport:
    """Make each file, given as its name and contents, a finished event in the season.

    Each has its own transaction, so a bad one stops no other. Sending them again adds nothing twice.
    """
    require_in_store(actor, store, Right.RUN)
    check_upload(store, [len(data) for _, data in files], destination)
    earlier = _season_at(store, destination)
    reports = []
    with timezone.override(store.zone):
        for name, data in files:
            reports.append(_add_file(actor, store, name, data, destination))
            let_others_write(_SQLITE_RETRY_SECONDS)
    _follow_updates(reports)
    season = _season_at(store, destination)
    report = UploadReport(reports, season.pk if season else None)
    if earlier and destination.season_id is None:
        report.kept_rules = season_rules(earlier.rules) != SEASON_PRESETS[destination.preset].rules
    return report


def _follow_updates(reports: Sequence[FileReport]) -> None:
    """Where a later file had more of the same event, what was said of the earlier one is out of date."""
    last: dict[int | None, FileReport] = {}
    for report in reversed(reports):
        if later := last.get(report.event_id):
            report.outcome = Outcome.ALREADY_HERE if later.counts else later.outcome
            report.code, report.warnings = later.code, []
            template = gettext_noop("“%(file)s” has more of the same event, and was used instead.")
            report.notes = [Message(template, {"file": later.file_name})]
        elif report.outcome is Outcome.UPDATED:
            last[report.event_id] = report


def _season_at(store: Store, destination: Destination) -> Season | None:
    """A season that has the new name already is the one meant: the upload is being sent again."""
    if destination.season_id is not None:
        return find_season(store, destination.season_id)
    name = identity(destination.name)
    return next((season for season in seasons_of(store) if identity(season.name) == name), None)


def _add_file(actor: Account, store: Store, name: str, data: bytes, destination: Destination) -> FileReport:
    try:
        store_event = read_past_file(name, data)
        with editing_store(actor, store, Right.RUN):
            tournament, report = store_event(actor, store)
            season = _season_at(store, destination) or create_season(
                actor, store, destination.name, destination.preset
            )
            if (former := tournament.current_season) and former != season:
                template = gettext_noop("It was moved here from the season “%(season)s”.")
                report.notes.append(Message(template, {"season": former.name}))
            set_season(actor, tournament, season)
    except ForbiddenError:
        raise
    except RuleError as error:
        return FileReport(name, Outcome.REFUSED, error.code, notes=[error.message])
    return report
