"""An event's files, for pages and the API alike. Only a hand-over file holds a draft."""

import gzip
from dataclasses import dataclass, replace

from django.http import FileResponse
from django.utils.cache import patch_vary_headers
from django.utils.text import slugify

import interchange
from interchange.formats import FORMATS, LOG, Format
from rulebook import snapshot
from rulebook.messages import Message, gettext_noop
from scoring import Standings
from tournaments.core.attachments import attachment
from tournaments.core.errors import ForbiddenError, MissingError
from tournaments.core.event_cache import cached
from tournaments.core.loading import Loaded, load_snapshot
from tournaments.core.snapshot_cache import OUTSIDE_THE_SNAPSHOT, cached_snapshot
from tournaments.core.visibility import Viewer
from tournaments.files.commands.hand_over import hand_over_file
from tournaments.models import Account, Tournament
from tournaments.results.queries.game_records import Kept
from tournaments.standings.queries.computed import exact_standings

# By file ending: the table's format, and its media type.
TABLE_FILES = {
    "txt": ("plain", "text/plain; charset=utf-8"),
    "csv": ("csv", "text/csv; charset=utf-8"),
    "json": ("json", "application/json"),
    "xlsx": ("xlsx", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"),
}


def event_file(tournament: Tournament, ending: str, data: bytes, content_type: str) -> FileResponse:
    name = slugify(tournament.name)[:60] or "event"
    return attachment(data, name + ending, content_type)


def _require_published(event: snapshot.Tournament, number: int | None) -> None:
    if number is not None and not 1 <= number <= len(event.rounds):
        raise MissingError("no_such_round", gettext_noop("Round %(number)s is not published."), number=number)


def _standings(tournament: Tournament, loaded: Loaded, number: int | None) -> Standings:
    _require_published(loaded.event, number)
    return exact_standings(loaded, tournament, number or len(loaded.event.rounds))


@dataclass(frozen=True, slots=True)
class Offer:
    format: Format
    available: bool
    losses: tuple[Message, ...]


def offers(tournament: Tournament) -> list[Offer]:
    """Return every format, with what a download in it would leave out."""
    event = load_snapshot(tournament.pk, records=True).event
    return [
        Offer(each, True, each.losses(event)) if each.suits(event) else Offer(each, False, ())
        for each in FORMATS.values()
    ]


def whole_event(tournament: Tournament, format_name: str) -> FileResponse:
    if format_name not in FORMATS:
        raise MissingError(
            "no_such_format", gettext_noop("An event comes as one of: %(names)s."), names=", ".join(FORMATS)
        )
    chosen = FORMATS[format_name]
    data = chosen.export(load_snapshot(tournament.pk, records=True).event)
    return event_file(tournament, chosen.ending, data, chosen.media_type)


def log(tournament: Tournament) -> FileResponse:
    return whole_event(tournament, LOG.name)


def hand_over(actor: Account, tournament: Tournament, snapshot_id: int | None = None) -> FileResponse:
    return event_file(
        tournament, ".podium.json", hand_over_file(actor, tournament, snapshot_id), "application/json"
    )


def public_log(tournament: Tournament, accept_encoding: str = "") -> FileResponse:
    """Return the log with only what the public may see, even for staff, since a file gets passed on."""
    if not Viewer(tournament).sees_standings:
        raise ForbiddenError(
            "standings_hidden",
            gettext_noop("The log holds every result, so it is available once staff show the standings."),
        )
    if "gzip" not in accept_encoding:
        return event_file(tournament, ".json", public_log_bytes(tournament), "application/json")
    response = event_file(tournament, ".json", _gzipped_public_log(tournament), "application/json")
    response["Content-Encoding"] = "gzip"
    patch_vary_headers(response, ["Accept-Encoding"])
    return response


def public_log_bytes(tournament: Tournament, slug: str = "", revision: int = 0) -> bytes:
    """Return the cached public log. `slug` and `revision` are accepted for released callers, and unused."""
    return gzip.decompress(_gzipped_public_log(tournament))


def _gzipped_public_log(tournament: Tournament) -> bytes:
    """Cached compressed, since compressing a big log for each download would take 0.2 s."""

    def build() -> bytes:
        return gzip.compress(_write_public_log(tournament), compresslevel=6)

    return cached(tournament, "public log", build, ignores=OUTSIDE_THE_SNAPSHOT)


def _write_public_log(tournament: Tournament) -> bytes:
    anyone = Viewer(tournament)
    event = cached_snapshot(tournament).event
    rows = list(tournament.players.all())
    commanders = {row.uid: anyone.commander_of(row) for row in rows}
    decklists = {row.uid: decklist for row in rows if (decklist := anyone.decklist_of(row))}
    details = {row.uid: anyone.details_of(row) for row in rows}
    shown = {row.uid for row in rows if anyone.sees_decklist(row)}
    named = {row.uid for row in rows if anyone.sees_deck(row)}
    players = tuple(
        replace(
            player,
            commander=commanders.get(player.uid, ""),
            archetype=player.archetype if player.uid in named else "",
            decklist=decklists.get(player.uid),
            details=details.get(player.uid, {}),
            members=tuple(
                replace(
                    each,
                    decklist=each.decklist if player.uid in shown else "",
                    archetype=each.archetype if player.uid in named else "",
                )
                for each in player.members
            ),
        )
        for player in event.players
    )
    return interchange.write_log(replace(event, players=players), public=True, decklists=True)


def standings_table(
    tournament: Tournament, ending: str, number: int | None = None, fields: list[int] | None = None
) -> FileResponse:
    if ending not in TABLE_FILES:
        raise MissingError("no_such_format", gettext_noop("Standings come as txt, csv, json or xlsx."))
    table_format, content_type = TABLE_FILES[ending]
    loaded = load_snapshot(tournament.pk)
    standings = _standings(tournament, loaded, number)
    data = interchange.standings_table(loaded.event, standings, table_format, fields, for_excel=True)
    return event_file(tournament, f"-standings-{standings.as_of}.{ending}", data, content_type)


def pairings_text(tournament: Tournament, number: int) -> FileResponse:
    loaded = load_snapshot(tournament.pk)
    text = interchange.pairings_text(loaded.event, _standings(tournament, loaded, number), number)
    return event_file(tournament, f"-round-{number}.txt", text.encode(), "text/plain; charset=utf-8")


def pairings_csv(tournament: Tournament, number: int) -> FileResponse:
    event = load_snapshot(tournament.pk).event
    _require_published(event, number)
    data = interchange.pairings_csv(event, number, for_excel=True)
    return event_file(tournament, f"-round-{number}.csv", data, "text/csv; charset=utf-8")


def game_record(tournament: Tournament, kept: Kept) -> FileResponse:
    table = kept.table
    name = slugify(f"{tournament.name[:60]} round {table.round.number} table {table.pod.table}")
    return attachment(kept.row.text.encode(), f"{name}.mtgr", "text/plain; charset=utf-8")
