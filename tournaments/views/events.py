"""An organizer's events: the list, and the ways to start one."""

from collections.abc import Sequence
from pathlib import PurePath

from django.contrib import messages
from django.contrib.auth.decorators import login_required, user_passes_test
from django.core.paginator import Paginator
from django.db.models import Count, OuterRef, Q, Subquery
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from interchange import FORMATS
from interchange.player_lists import may_be_list
from rulebook.messages import Message
from rulebook.presets import DEFAULT_PRESET, PRESETS
from tournaments.access import Right, may_organize, staffed_by
from tournaments.commands import events
from tournaments.commands.archiving import restore_event
from tournaments.commands.deleting import deleted_events
from tournaments.commands.demo import create_demo
from tournaments.commands.importing import import_file
from tournaments.forms.events import NewEventForm, posted_zone
from tournaments.forms.files import ImportForm
from tournaments.forms.players import CodeForm
from tournaments.models import Account, Player, Round
from tournaments.views import player_lists
from tournaments.views.errors import refusals_on, status_for
from tournaments.views.visits import Visit, account_of, action
from tournaments.wording import translated

_WARNINGS_SHOWN = 3

organizers_only = user_passes_test(
    lambda user: isinstance(user, Account) and may_organize(user), login_url="home", redirect_field_name=None
)


def home(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        return render(request, "welcome.html", {"form": CodeForm()})
    latest = Round.objects.published().filter(tournament=OuterRef("pk")).reverse().values("number")[:1]
    entered = Count("players", filter=~Q(players__status=Player.Status.WAITLISTED))
    own, archive = staffed_by(request.user), "archived" in request.GET
    listed = own.filter(archived=archive).annotate(player_count=entered, round_number=Subquery(latest))
    page = Paginator(listed.order_by("finished", "-active_at"), 30).get_page(request.GET.get("page"))
    context = {
        "page": page,
        "presets": PRESETS.values(),
        "archive": archive,
        "deleted": deleted_events(request.user).order_by("-deleted_at"),
        "may_organize": may_organize(request.user),
        "archived_count": own.filter(archived=True).count(),
    }
    return render(request, "events/list.html", context)


@login_required
@organizers_only
def new_event(request: HttpRequest) -> HttpResponse:
    owner = account_of(request)
    form = NewEventForm(owner, request.POST or None, copy_of=request.GET.get("copy", ""))
    if form.is_valid():
        name, date, start = (form.cleaned_data[field] for field in ("name", "date", "start_from"))
        with timezone.override(form.cleaned_data["time_zone"]):
            if start in PRESETS:
                tournament = events.create_event(owner, name, PRESETS[start].config, date)
            else:
                tournament = events.copy_event(owner, form.earlier[start], name, date)
        return redirect("staff:console", tournament.pk)
    return render(
        request, "events/new.html", {"form": form, "presets": PRESETS.values()}, status=status_for(form)
    )


@login_required
@organizers_only
def import_event(request: HttpRequest) -> HttpResponse:
    if player_lists.is_new_event_preview(request):
        return player_lists.confirm_new_event(request)
    form = ImportForm(request.POST, request.FILES) if request.method == "POST" else ImportForm()
    if form.is_valid():
        with refusals_on(form, "file"), timezone.override(posted_zone(request.POST)):
            file = form.cleaned_data["file"]
            data, name = file.read(), PurePath(file.name).stem
            if may_be_list(data, file.name):
                return player_lists.preview_new_event(request, data, name)
            tournament, warnings = import_file(account_of(request), data, name)
            announce_import(request, warnings)
            return redirect("staff:console", tournament.pk)
    context = {"form": form, "formats": FORMATS.values()}
    return render(request, "events/import.html", context, status=status_for(form))


def announce_import(request: HttpRequest, warnings: Sequence[Message]) -> None:
    messages.success(request, _("Imported."))
    for warning in warnings[:_WARNINGS_SHOWN]:
        messages.warning(request, translated(warning))
    if (more := len(warnings) - _WARNINGS_SHOWN) > 0:
        text = ngettext(
            "%(count)s more warning is in the history.", "%(count)s more warnings are in the history.", more
        )
        messages.warning(request, text % {"count": more})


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
