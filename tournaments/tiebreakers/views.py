"""The Tiebreakers page. Every button but Save leads to the same page with other changes in its URL."""

from typing import Any
from urllib.parse import urlunsplit

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from rulebook.messages import RuleError
from rulebook.params import Values
from scoring import SCORINGS
from scoring.chains import Chain
from tournaments.core.access import Right
from tournaments.core.lookups import draft_round
from tournaments.core.text import translated
from tournaments.events.commands.settings import change_settings
from tournaments.schedules.forecasts import planned_config
from tournaments.standings.queries.ranking import labelled_values
from tournaments.standings.views.new_winner import naming_new_winner
from tournaments.tiebreakers.commands import as_previewed
from tournaments.tiebreakers.forms import ButtonForm, LimitsForm, as_query, changes_in
from tournaments.tiebreakers.queries.choices import changes_between, fingerprint, usual_chains
from tournaments.tiebreakers.queries.effects import Effect, as_settings, preview_tiebreakers
from tournaments.web.errors import status_for
from tournaments.web.visits import Visit, page

SHIFTS_SHOWN = 50
_OUTRUN = "outrun"  # In the URL once results have come in faster than the organizer could save.


@page(Right.OWN)
@naming_new_winner
def tiebreakers(visit: Visit) -> HttpResponse:
    config = planned_config(visit.tournament)
    saved, is_post = Chain.of(config), visit.request.method == "POST"
    if saved is None:
        if is_post:
            messages.error(visit.request, _("Nothing was saved: the event's scoring has changed."))
            return visit.go("tiebreakers")
        return visit.render("tiebreakers/none.html", {"scoring": SCORINGS.get(config.scoring_logic)})
    try:
        shown = saved.with_values(changes_in(visit.request.GET, saved))
    except RuleError as error:
        messages.error(visit.request, translated(error.message))
        return visit.go("tiebreakers")
    form, button = LimitsForm(shown, visit.request.POST if is_post else None), ButtonForm(visit.request.POST)
    if form.is_valid() and button.is_valid():
        return _press(visit, saved, shown, form.values, button)
    return visit.render(
        "tiebreakers/page.html", _context(visit, saved, shown) | {"form": form}, status_for(form)
    )


def _press(visit: Visit, saved: Chain, shown: Chain, typed: Values, button: ButtonForm) -> HttpResponse:
    pressed, wanted = button.cleaned_data, button.applied_to(shown.with_values(typed))
    changes = changes_between(saved, wanted)
    if not pressed["save"]:
        if pressed["seen"] not in ("", fingerprint(saved.config)):
            messages.warning(visit.request, _("The saved tiebreakers were changed elsewhere meanwhile."))
            return _show(visit, changes)
        return _show(visit, changes, button.anchor)
    if visit.rounds and not wanted.ranks_as(shown):
        messages.warning(visit.request, _("Not saved yet. Look at the effect of what you typed, then save."))
        return _show(visit, changes)
    revision = pressed["revision"] if visit.rounds and pressed["save"] == "previewed" else None
    try:
        with as_previewed(visit.tournament, revision, pressed["seen"] or None):
            change_settings(visit.account, visit.tournament, as_settings(changes))
    except RuleError as error:
        messages.error(visit.request, translated(error.message))
        is_outrun = error.code == "preview_outdated"
        return _show(visit, {**changes, _OUTRUN: 1} if is_outrun else changes)
    visit.say(_("Saved. You can undo it under “History”.") if changes else _("There was nothing to save."))
    return visit.go("tiebreakers")


def _show(visit: Visit, changes: Values, anchor: str = "") -> HttpResponse:
    """Redirect to the page with these changes. With no anchor it opens at the top, where messages are."""
    return redirect(urlunsplit(("", "", visit.url("tiebreakers"), as_query(changes), anchor)))


def _context(visit: Visit, saved: Chain, shown: Chain) -> dict[str, Any]:
    changes = changes_between(saved, shown)
    context: dict[str, Any] = {
        "saved": saved,
        "chain": shown,
        "is_changed": bool(changes),
        "seen": fingerprint(saved.config),
        "usual": [each for each in usual_chains(saved) if not each.chain.ranks_as(shown)],
        "has_round_robin": any(phase.format.tiebreakers for phase, _ in shown.by_phase),
    }
    if not changes:
        return context
    try:
        preview = preview_tiebreakers(visit.tournament, changes)
    except RuleError as error:
        return context | {"refusal": error.message}
    return context | {
        "preview": preview,
        "effects": [(each, _lines(each), len(each.shifts[SHIFTS_SHOWN:])) for each in preview.effects],
        "passed_over": [player.name for player in preview.passed_over],
        "has_draft": draft_round(visit.tournament) is not None,
        "is_outrun": _OUTRUN in visit.request.GET,
    }


def _lines(effect: Effect) -> list[tuple[object, list[tuple[str, str]]]]:
    standings = effect.standings
    return [(s, labelled_values(standings, standings.row_of[s.uid])) for s in effect.shifts[:SHIFTS_SHOWN]]
