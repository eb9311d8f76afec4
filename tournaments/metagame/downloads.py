"""The top finishers as text, CSV or JSON. Programs read the last two, so those are never translated."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby

from django.http import FileResponse
from django.utils.translation import gettext as _

from interchange.decks.model import Entry
from interchange.decks.reading import read_decklist
from interchange.spreadsheets import Cell, cells_as_csv
from rulebook.messages import gettext_noop
from tournaments.core.errors import MissingError
from tournaments.core.visibility import Viewer
from tournaments.files.downloads import TABLE_FILES, event_file
from tournaments.metagame.queries.finishers import ShownDeck, TopFinisher, top_finishers
from tournaments.models import Tournament

_HEADER = (
    *("division", "place", "name", "member", "wins", "losses", "draws"),
    *("deck", "archetype", "commander", "list", "decklist", "final", "audience"),
)


def finishers_file(
    tournament: Tournament, ending: str, top: int | None = None, *, staff_copy: bool = False
) -> FileResponse:
    """Return only what anyone may see, whoever asks, since a file gets passed on.

    A `staff_copy` hides nothing, and says so in its name and its text. The caller checks the right to one.
    """
    if ending not in WRITERS:
        raise MissingError("no_such_format", gettext_noop("The top finishers come as txt, csv or json."))
    viewer = Viewer(tournament, is_staff=staff_copy)
    data = WRITERS[ending](viewer, top_finishers(viewer, top))
    marks = ("" if tournament.finished else "-provisional") + ("-staff-only" if staff_copy else "")
    return event_file(tournament, f"-top-finishers{marks}.{ending}", data, TABLE_FILES[ending][1])


def _audience(viewer: Viewer) -> str:
    return "staff" if viewer.is_staff else "public"


def _as_text(viewer: Viewer, finishers: Sequence[TopFinisher]) -> bytes:
    tournament = viewer.tournament
    heading = [f"{tournament.name} · {tournament.date}" if tournament.date else tournament.name]
    if not tournament.finished:
        heading.append(_("Provisional: the event is not finished."))
    if viewer.is_staff:
        heading.append(_("For staff only: this may hold what the event hides from the public."))
    blocks = ["\n".join(heading)]
    for division, own in groupby(finishers, lambda each: each.division):
        blocks += [f"##### {division} #####"] if division else []
        blocks += [block for finisher in own for block in _text_blocks(tournament, finisher)]
    return ("\n\n".join(blocks) + "\n").encode()


def _text_blocks(tournament: Tournament, finisher: TopFinisher) -> Iterator[str]:
    record = finisher.record
    yield f"=== {finisher.place}. {finisher.name} ({record.wins}-{record.losses}-{record.draws}) ==="
    for deck in finisher.decks:
        names = dict.fromkeys(filter(None, (deck.member, deck.name, deck.commander)))
        if names:
            yield f"--- {' · '.join(names)} ---"
        if deck.decklist:
            yield deck.decklist
        elif tournament.has_decks:
            yield _("The list is not public.") if deck.list_state == "hidden" else _("No list was handed in.")


def _as_csv(viewer: Viewer, finishers: Sequence[TopFinisher]) -> bytes:
    """A row for each deck. A record is three numbers, since a spreadsheet reads 3-1 as a date."""
    marks = ("yes" if viewer.tournament.finished else "no", _audience(viewer))
    rows: list[Sequence[Cell]] = [
        (
            *(each.division, each.place, each.name, deck.member),
            *(each.record.wins, each.record.losses, each.record.draws),
            *(deck.name, deck.archetype, deck.commander, deck.list_state, deck.decklist, *marks),
        )
        for each in finishers
        for deck in each.decks
    ]
    return cells_as_csv([_HEADER, *rows])


def _as_json(viewer: Viewer, finishers: Sequence[TopFinisher]) -> bytes:
    tournament = viewer.tournament
    document = {
        "event": tournament.name,
        "date": tournament.date.isoformat() if tournament.date else None,
        "deck_format": tournament.deck_format.name if tournament.deck_format else None,
        "final": tournament.finished,
        "audience": _audience(viewer),
        "finishers": [
            {
                "division": each.division,
                "place": each.place,
                "name": each.name,
                "wins": each.record.wins,
                "losses": each.record.losses,
                "draws": each.record.draws,
                "decks": [_deck_json(tournament, deck) for deck in each.decks],
            }
            for each in finishers
        ],
    }
    return json.dumps(document, ensure_ascii=False, indent=2).encode()


def _deck_json(tournament: Tournament, deck: ShownDeck) -> dict[str, object]:
    return {
        "member": deck.member,
        "deck": deck.name,
        "archetype": deck.archetype,
        "commander": deck.commander,
        "list": deck.list_state,
        "decklist": deck.decklist or None,
        "as_read": _as_read(tournament, deck) if deck.decklist else None,
    }


def _as_read(tournament: Tournament, shown: ShownDeck) -> dict[str, object]:
    """Read from what is shown alone, so that a hidden commander does not come back among the cards."""

    def cards(entries: Iterable[Entry | None]) -> list[dict[str, object]]:
        return [{"copies": entry.copies, "name": entry.name} for entry in entries if entry]

    commander = shown.commander if tournament.has_commanders else ""
    deck = read_decklist(shown.decklist, tournament.deck_format, commander)
    return {
        "identity": cards([deck.identity]),
        "commanders": cards(deck.commanders),
        "companion": cards([deck.companion]),
        "main": cards(deck.main),
        "sideboard": cards(deck.sideboard),
        "extras": cards(deck.extras),
        "links": deck.links,
        "unread": [line._asdict() for line in deck.unread],
    }


WRITERS: dict[str, Callable[[Viewer, Sequence[TopFinisher]], bytes]] = {
    "txt": _as_text,
    "csv": _as_csv,
    "json": _as_json,
}
