"""Saving an event's settings as a preset, and the store's list of those."""

from django.http import HttpResponse
from django.utils.translation import gettext as _

from tournaments.core.access import Right
from tournaments.presets import commands, queries
from tournaments.presets.forms import PresetNameForm, SourceForm
from tournaments.web.errors import refusals_on, status_for
from tournaments.web.forms.validation import cleaned
from tournaments.web.store_visits import StoreVisit, store_action, store_page
from tournaments.web.visits import Visit, page


@page(Right.OWN)
def save_as_preset(visit: Visit) -> HttpResponse:
    tournament, store = visit.tournament, visit.tournament.store
    form = PresetNameForm(visit.request.POST or None)
    if form.is_valid():
        with refusals_on(form, "name"):
            preset = commands.save_preset(visit.account, store, tournament.pk, form.cleaned_data["name"])
            visit.say(_("Saved. “%(name)s” is now offered for new events.") % {"name": preset.name})
            return visit.go("save-preset")
    context = {
        "form": form,
        "summary": queries.summary_of(tournament.config),
        "presets": queries.saved_presets(store),
        "on_preset": True,
    }
    return visit.render("presets/save.html", context, status_for(form))


@store_page(Right.RUN)
def preset_list(visit: StoreVisit) -> HttpResponse:
    context = {
        "presets": [(preset, queries.saved_start(preset)) for preset in queries.saved_presets(visit.store)],
        "events": queries.latest_events(visit.store),
        "longest_name": PresetNameForm.base_fields["name"].widget.attrs["maxlength"],
    }
    return visit.render("presets/list.html", context)


@store_action(Right.RUN)
def rename(visit: StoreVisit, preset_id: int) -> None:
    name = cleaned(PresetNameForm(visit.request.POST))["name"]
    commands.change_preset(visit.account, visit.store, preset_id, name=name)
    visit.say(_("Saved."))


@store_action(Right.RUN)
def replace(visit: StoreVisit, preset_id: int) -> None:
    event_id = cleaned(SourceForm(visit.request.POST))["event"]
    preset = commands.change_preset(visit.account, visit.store, preset_id, event_id=event_id)
    visit.say(_("“%(name)s” has the new settings.") % {"name": preset.name})


@store_action(Right.RUN)
def delete(visit: StoreVisit, preset_id: int) -> None:
    commands.delete_preset(visit.account, visit.store, preset_id)
    visit.say(_("The preset is deleted. Events that were made from it are as they were."))
