"""Adding players from a list: at once if it is plain names, and otherwise by way of a preview."""

from collections.abc import Sequence
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from interchange.player_lists import Choices, Role, details_asked, read_player_list
from rulebook.config import Config
from rulebook.limits import MAX_NAME_LENGTH
from rulebook.messages import RuleError
from rulebook.presets import DEFAULT_PRESET, PRESETS
from tournaments.access import Right, require
from tournaments.commands import player_lists, players
from tournaments.commands.editing import refuse_if_shut
from tournaments.forms.events import posted_zone
from tournaments.forms.player_lists import Answers, ListEventForm, ReadingForm, packed
from tournaments.models import Player, Tournament
from tournaments.queries.player_lists import Preview
from tournaments.views.visits import Visit, account_of, page
from tournaments.wording import listed, translated

_TEMPLATE = "lists/preview.html"
_NEW_EVENT_TEMPLATE = "lists/new_event.html"
_NEW_PLAYERS_SHOWN = 1000
_BESIDE_THE_NAME = {Role.COMMANDER, Role.DECKLIST, Role.AWARDED_BYES, Role.TAGS, Role.DETAIL}


def _preview(
    source: bytes | str, choices: Choices, config: Config, tournament: Tournament | None = None
) -> Preview:
    return Preview(read_player_list(source, choices, details_asked(config)), tournament)


def _context(
    source: bytes | str, preview: Preview, config: Config, answers: Answers | None = None
) -> dict[str, Any]:
    used = [column for column in preview.found.columns if column.role is not Role.IGNORED]
    return {
        "preview": preview,
        "reading": ReadingForm(preview.found, details_asked(config)),
        "packed": packed(source),
        "new": preview.new[:_NEW_PLAYERS_SHOWN],
        "has_more_columns": any(column.role in _BESIDE_THE_NAME for column in used),
        # Ticks go by position, so they hold only while the lines are the same.
        "keep": answers.keep if answers and answers.confirms(preview.digest) else (),
        "update": answers.update if answers and answers.confirms(preview.digest) else (),
    }


def _is_confirmed(request: HttpRequest, answers: Answers, preview: Preview) -> bool:
    """Nobody is added whom the organizer has not seen as they will be added."""
    if "add" not in request.POST or preview.found.problems:
        return False
    if answers.confirms(preview.digest) and not preview.found.questions:
        return True
    messages.warning(request, _("Nobody was added, because the preview has changed. Check it, then add."))
    return False


def _announce(
    request: HttpRequest, tournament: Tournament, added: Sequence[Player], preview: Preview, updated: int = 0
) -> None:
    skipped = len(preview.lines) - len(added) - updated
    counted = [
        (ngettext("Added %(count)s player.", "Added %(count)s players.", len(added)), len(added)),
        (ngettext("Updated %(count)s deck.", "Updated %(count)s decks.", updated), updated),
        (ngettext("Skipped %(count)s duplicate.", "Skipped %(count)s duplicates.", skipped), skipped),
    ]
    messages.success(request, " ".join(text % {"count": count} for text, count in counted if count))
    for note in preview.lookalike_notes:
        messages.warning(request, translated(note))
    if waitlisted := [player for player in added if player.status == Player.Status.WAITLISTED]:
        text = _("The event is full, so these are on the waitlist: %(names)s.")
        messages.warning(request, text % {"names": listed(waitlisted, 5)})
    if namesakes := players.namesakes_among(tournament, added):
        text = _("More than one player is called %(names)s. Give each a label, or remove the duplicate.")
        messages.warning(request, text % {"names": listed(namesakes, 5)})


def take_list(visit: Visit, source: bytes | str) -> HttpResponse:
    """What the form for adding players leads to."""
    tournament = visit.tournament
    require(visit.account, tournament, Right.RUN)
    refuse_if_shut(tournament)
    preview = _preview(source, Choices(), tournament.config, tournament)
    found = preview.found
    if isinstance(source, str) and len(found.columns) <= 1 and found.problems and not found.questions:
        found.settled()  # Refused beside the text, where it can be corrected.
    if isinstance(source, str) and found.is_plain and not preview.duplicates:
        added = player_lists.add_list(visit.account, tournament, found.entries)
        _announce(visit.request, tournament, added, preview)
        return visit.go_back()
    return visit.render(_TEMPLATE, _context(source, preview, tournament.config))


@page(Right.RUN)
def preview_page(visit: Visit) -> HttpResponse:
    request, tournament = visit.request, visit.tournament
    if request.method != "POST":
        return visit.go("players")
    answers, config = Answers(request.POST, request.FILES), tournament.config
    try:
        source = answers.source
        preview = _preview(source, answers.choices(details_asked(config)), config, tournament)
    except RuleError as error:
        messages.error(request, translated(error.message))
        return visit.go("players")
    if _is_confirmed(request, answers, preview):
        try:
            added = player_lists.add_list(
                visit.account, tournament, preview.found.entries, answers.keep, answers.update
            )
        except RuleError as error:
            messages.error(request, translated(error.message))
        else:
            _announce(request, tournament, added, preview, len(preview.updated(answers.keep, answers.update)))
            return visit.go("players")
    return visit.render(_TEMPLATE, _context(source, preview, config, answers))


def preview_new_event(request: HttpRequest, data: bytes, name: str) -> HttpResponse:
    """For a list in the box that imports events. Raises `RuleError` for a file that is none."""
    config = DEFAULT_PRESET.config
    form = ListEventForm(initial={"name": name[:MAX_NAME_LENGTH], "preset": DEFAULT_PRESET.name})
    context = _context(data, _preview(data, Choices(), config), config)
    return render(request, _NEW_EVENT_TEMPLATE, context | {"form": form, "zone": posted_zone(request.POST)})


def is_new_event_preview(request: HttpRequest) -> bool:
    return "digest" in request.POST


def confirm_new_event(request: HttpRequest) -> HttpResponse:
    """Where that preview's form comes back. The caller has checked that this is an organizer."""
    answers, form, zone = (
        Answers(request.POST, request.FILES),
        ListEventForm(request.POST),
        posted_zone(request.POST),
    )
    config = PRESETS.get(request.POST.get("preset", ""), DEFAULT_PRESET).config
    try:
        source = answers.source
        preview = _preview(source, answers.choices(details_asked(config)), config)
    except RuleError as error:
        messages.error(request, translated(error.message))
        return redirect("import-event")
    if form.is_valid() and _is_confirmed(request, answers, preview):
        with timezone.override(zone):
            tournament, added = player_lists.create_from_list(
                account_of(request), form.cleaned_data["name"], config, preview.found.entries, answers.keep
            )
        _announce(request, tournament, added, preview)
        return redirect("staff:console", tournament.pk)
    context = _context(source, preview, config, answers)
    return render(request, _NEW_EVENT_TEMPLATE, context | {"form": form, "zone": zone})
