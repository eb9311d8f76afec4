"""The formats that an event can be downloaded in, and the Files page that lists them."""

from typing import Any

from django.http import HttpResponse

import interchange
from interchange.formats import FORMATS, LOG
from rulebook import snapshot
from rulebook.messages import gettext_noop
from tournaments.core.access import Right
from tournaments.core.text import translated
from tournaments.files import downloads
from tournaments.files.auto_export import export_folder
from tournaments.files.forms import LogFileForm
from tournaments.jobs import sizes
from tournaments.jobs.kinds import Kind
from tournaments.models import Tournament
from tournaments.standings.queries import computed
from tournaments.web.visits import Visit


def _described(offer: downloads.Offer) -> dict[str, Any]:
    return {
        "name": offer.format.name,
        "title": translated(offer.format.label),
        "summary": translated(offer.format.summary),
        "ending": offer.format.ending,
        "media_type": offer.format.media_type,
        "available": offer.available,
        "scope": translated(offer.format.scope),
        "losses": list(map(translated, offer.losses)),
    }


def without_losses(tournament: Tournament) -> list[dict[str, Any]]:
    """Describe the formats from the settings alone. Their losses would take reading the whole event."""
    event = snapshot.Tournament(tournament.uid, tournament.config)
    return [_described(downloads.Offer(each, each.suits(event), ())) for each in FORMATS.values()]


def render_files(visit: Visit, formats: list[dict[str, Any]], *, has_losses: bool = True) -> HttpResponse:
    standings = computed.standings(visit.tournament).value
    offers = {each["name"]: each for each in formats if each["available"]}
    context = {
        "appended": [column for column in standings.columns if column.exported] if standings else [],
        "form": LogFileForm(),
        "log": offers.pop(LOG.name),
        "offers": list(offers.values()),
        "has_losses": has_losses,
        "fields": interchange.STANDINGS_FIELDS.items(),
        "export_folder": export_folder(visit.tournament.uid).name,
    }
    return visit.render("files/files.html", context)


LIST_LOSSES = Kind[Visit](
    "list_losses",
    gettext_noop("Checking what each format leaves out"),
    right=Right.RUN,
    is_heavy=lambda order: sizes.is_big_to_read(order.event),
    run=lambda order: list(map(_described, downloads.offers(order.event))),
    show=render_files,
)
