"""An organizer's events: the list, and the ways to start one."""

from pathlib import PurePath

from django.contrib.auth.decorators import login_required, user_passes_test
from django.core.paginator import Paginator
from django.db.models import Exists, OuterRef, QuerySet
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from interchange import FORMATS
from interchange.player_lists import may_be_list
from rulebook.presets import DEFAULT_PRESET, PRESETS
from tournaments.core.access import Right, erasable_by, may_organize, owned_by, staffed_by
from tournaments.events.commands import events
from tournaments.events.commands.archiving import restore_event
from tournaments.events.commands.deleting import deleted_events
from tournaments.events.commands.demo import create_demo
from tournaments.events.forms.events import NewEventForm, posted_zone
from tournaments.files.forms import ImportForm
from tournaments.files.jobs import IMPORT
from tournaments.files.jobs import announce_import as announce_import  # Released under this module.
from tournaments.jobs.views import respond
from tournaments.models import Account, Tournament
from tournaments.presets.queries import built_in_groups
from tournaments.registration.forms.players import CodeForm
from tournaments.registration.views import player_lists
from tournaments.stores.queries.events import with_progress
from tournaments.stores.views.choice import choice_of_store, store_asked_for
from tournaments.web.errors import refusals_on, status_for
from tournaments.web.visits import Visit, account_of, action

organizers_only = user_passes_test(
    lambda user: isinstance(user, Account) and may_organize(user), login_url="home", redirect_field_name=None
)


def _among(events: QuerySet[Tournament]) -> Exists:
    return Exists(events.filter(pk=OuterRef("pk")))


def home(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        return render(request, "events/welcome.html", {"form": CodeForm()})
    own, archive = staffed_by(request.user), "archived" in request.GET
    listed = with_progress(own.filter(archived=archive)).annotate(may_copy=_among(owned_by(request.user)))
    deleted = deleted_events(request.user).annotate(may_erase=_among(erasable_by(request.user)))
    page = Paginator(listed.order_by("finished", "-active_at"), 30).get_page(request.GET.get("page"))
    context = {
        "page": page,
        "preset_groups": built_in_groups,
        "archive": archive,
        "deleted": deleted.order_by("-deleted_at"),
        "may_organize": may_organize(request.user),
        "archived_count": own.filter(archived=True).count(),
    }
    return render(request, "events/list.html", context)


@login_required
@organizers_only
def new_event(request: HttpRequest) -> HttpResponse:
    owner, copy_of, asked = account_of(request), request.GET.get("copy", ""), store_asked_for(request)
    form = NewEventForm(owner, request.POST or None, copy_of=copy_of, store=asked)
    if request.GET.get("preset") in form.starts:
        form.initial["start_from"] = request.GET["preset"]
    if form.is_valid():
        name, config, date = (form.cleaned_data[field] for field in ("name", "config", "date"))
        with timezone.override(form.cleaned_data["time_zone"]):
            tournament = events.create_event(owner, name, config, date, store=form.store)
        return redirect("staff:console", tournament.pk)
    context = {"form": form, **choice_of_store(request, form.store)}
    return render(request, "events/new.html", context, status=status_for(form))


@login_required
@organizers_only
def import_event(request: HttpRequest) -> HttpResponseBase:
    store = store_asked_for(request)
    if player_lists.is_new_event_preview(request):
        return player_lists.confirm_new_event(request, store)
    form = ImportForm(request.POST, request.FILES) if request.method == "POST" else ImportForm()
    if form.is_valid():
        with refusals_on(form, "file"), timezone.override(posted_zone(request.POST)):
            file = form.cleaned_data["file"]
            data = file.read()
            if may_be_list(data, file.name):
                return player_lists.preview_new_event(request, data, PurePath(file.name).stem, store)
            arguments = {"file_name": file.name, "store": store and store.pk}
            return respond(request, IMPORT, arguments, data, back_url=request.get_full_path())
    context = {"form": form, "formats": FORMATS.values(), **choice_of_store(request, store)}
    return render(request, "files/import.html", context, status=status_for(form))


@require_POST
@login_required
@organizers_only
def demo_event(request: HttpRequest) -> HttpResponse:
    preset = request.POST.get("preset", DEFAULT_PRESET.name)
    if preset not in PRESETS:
        raise Http404
    with timezone.override(posted_zone(request.POST)):
        demo = create_demo(account_of(request), preset, whole="partway" not in request.POST)
    return redirect("staff:console", demo.pk)


@action(Right.RUN)
def restore(visit: Visit) -> HttpResponse:
    restore_event(visit.account, visit.tournament)
    visit.say(_("The event is restored."))
    return visit.go("console")
