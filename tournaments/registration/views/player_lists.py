"""Adding players from a list: at once if it is plain names, and otherwise by way of a preview."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _

from interchange.player_lists import (
    CONTACT_ROLES,
    Choices,
    Role,
    details_asked,
    divisions_offered,
    read_division,
    read_player_list,
)
from rulebook.config import Config
from rulebook.deck_formats import asks_for_commander
from rulebook.limits import MAX_NAME_LENGTH
from rulebook.messages import RuleError
from rulebook.rulesets import team_size_of
from tournaments.core.access import Right, require, store_for_new_event
from tournaments.core.editing import refuse_if_shut
from tournaments.core.text import translated
from tournaments.events.forms.events import posted_zone
from tournaments.jobs.views import respond
from tournaments.models import Store, Tournament
from tournaments.registration import jobs
from tournaments.registration.forms.player_lists import Answers, ListEventForm, ReadingForm, packed
from tournaments.registration.queries.player_lists import Preview
from tournaments.web.visits import Visit, account_of, page, referrer_of

_TEMPLATE = "registration/list_preview.html"
_NEW_EVENT_TEMPLATE = "registration/list_new_event.html"
_NEW_PLAYERS_SHOWN = 1000
_BESIDE_THE_NAME = {
    Role.COMMANDER,
    Role.ARCHETYPE,
    Role.DECKLIST,
    Role.AWARDED_BYES,
    Role.TAGS,
    Role.DETAIL,
    *CONTACT_ROLES,
}


def _preview(
    source: bytes | str,
    choices: Choices,
    config: Config,
    tournament: Tournament | None = None,
    division: str = "",
) -> Preview:
    is_demo = tournament is not None and tournament.simulated
    found = read_player_list(
        source,
        choices,
        details_asked(config),
        contact_details=not is_demo,
        team_size=team_size_of(config),
        divisions=divisions_offered(config),
    )
    found.give_division(division and read_division(division, found.divisions))
    return Preview(found, tournament)


def _context(
    source: bytes | str, preview: Preview, config: Config, answers: Answers | None = None
) -> dict[str, Any]:
    used = [column for column in preview.found.columns if column.role is not Role.IGNORED]
    return {
        "preview": preview,
        "reading": ReadingForm(
            preview.found, details_asked(config), has_commanders=asks_for_commander(config)
        ),
        "has_divisions": any(entry.division for entry in preview.found.entries),
        "packed": packed(source),
        "new": preview.new[:_NEW_PLAYERS_SHOWN],
        "has_more_columns": any(column.role in _BESIDE_THE_NAME for column in used),
        "has_contact_details": any(column.role in CONTACT_ROLES for column in used),
        # Ticks go by position, so they hold only while the lines are the same.
        "keep": answers.keep if answers and answers.confirms(preview.digest) else (),
        "update": answers.update if answers and answers.confirms(preview.digest) else (),
    }


def _is_confirmed(request: HttpRequest, answers: Answers, preview: Preview) -> bool:
    """Return whether the organizer confirmed the list exactly as it would now be added."""
    if "add" not in request.POST or preview.found.problems:
        return False
    if answers.confirms(preview.digest) and not preview.found.questions:
        return True
    messages.warning(request, _("Nobody was added, because the preview has changed. Check it, then add."))
    return False


def take_list(visit: Visit, source: bytes | str) -> HttpResponseBase:
    """Add a list of plain names at once, or else render its preview."""
    tournament = visit.tournament
    require(visit.account, tournament, Right.RUN)
    refuse_if_shut(tournament)
    preview = _preview(
        source, Choices(), tournament.config, tournament, visit.request.POST.get("division", "")
    )
    found = preview.found
    if isinstance(source, str) and len(found.columns) <= 1 and found.problems and not found.questions:
        found.settled()  # Refused beside the text, where it can be corrected.
    if isinstance(source, str) and found.is_plain and not preview.duplicates:
        back_url = referrer_of(visit.request) or visit.url("console")
        return respond(visit, jobs.ADD_LIST, *jobs.order_for(preview, next_url=back_url), back_url=back_url)
    return visit.render(_TEMPLATE, _context(source, preview, tournament.config))


@page(Right.RUN)
def preview_page(visit: Visit) -> HttpResponseBase:
    request, tournament = visit.request, visit.tournament
    if request.method != "POST":
        return visit.go("players")
    answers, config = Answers(request.POST, request.FILES), tournament.config
    try:
        source = answers.source
        preview = _preview(
            source,
            answers.choices(details_asked(config)),
            config,
            tournament,
            request.POST.get("division", ""),
        )
    except RuleError as error:
        messages.error(request, translated(error.message))
        return visit.go("players")
    if _is_confirmed(request, answers, preview):
        order = jobs.order_for(preview, answers.keep, answers.update, next_url=visit.url("players"))
        try:
            return respond(visit, jobs.ADD_LIST, *order, back_url=visit.url("players"))
        except RuleError as error:
            messages.error(request, translated(error.message))
    return visit.render(_TEMPLATE, _context(source, preview, config, answers))


def preview_new_event(
    request: HttpRequest, data: bytes, name: str, store: Store | None = None
) -> HttpResponse:
    """Render the preview of a list that was imported as an event. Raises `RuleError` if it is no list."""
    store = store_for_new_event(account_of(request), store)
    form = ListEventForm(store, initial={"name": name[:MAX_NAME_LENGTH]})
    config = form.chosen_config
    context = _context(data, _preview(data, Choices(), config), config)
    return render(request, _NEW_EVENT_TEMPLATE, context | {"form": form, "zone": posted_zone(request.POST)})


def is_new_event_preview(request: HttpRequest) -> bool:
    return "digest" in request.POST


def confirm_new_event(request: HttpRequest, store: Store | None = None) -> HttpResponseBase:
    """Create the event from its previewed list. The caller has checked that this is an organizer."""
    store = store_for_new_event(account_of(request), store)
    answers, form, zone = (
        Answers(request.POST, request.FILES),
        ListEventForm(store, request.POST),
        posted_zone(request.POST),
    )
    config = form.chosen_config
    try:
        source = answers.source
        preview = _preview(source, answers.choices(details_asked(config)), config)
    except RuleError as error:
        messages.error(request, translated(error.message))
        return redirect(request.get_full_path())
    if form.is_valid() and _is_confirmed(request, answers, preview):
        name, settings = form.cleaned_data["name"], form.cleaned_data["config"].to_json()
        order = jobs.order_for(preview, answers.keep, store=store.pk, name=name, settings=settings)
        with timezone.override(zone):
            return respond(request, jobs.CREATE_FROM_LIST, *order, back_url=request.get_full_path())
    context = _context(source, preview, config, answers)
    return render(request, _NEW_EVENT_TEMPLATE, context | {"form": form, "zone": zone})
