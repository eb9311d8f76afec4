"""An organizer's events: the list, and the ways to start one."""

from collections.abc import Sequence
from pathlib import PurePath

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db.models import Count, OuterRef, Subquery
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from rulebook.messages import Message
from rulebook.presets import PRESETS
from tournaments.access import staffed_by
from tournaments.commands import events
from tournaments.commands.demo import create_demo
from tournaments.commands.importing import import_log
from tournaments.forms.events import LogFileForm, NewEventForm
from tournaments.forms.players import CodeForm
from tournaments.models import Round
from tournaments.views.errors import refusals_on, status_for
from tournaments.views.visits import account_of
from tournaments.wording import translated

_WARNINGS_SHOWN = 3


def home(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        return render(request, "welcome.html", {"form": CodeForm()})
    latest = Round.objects.published().filter(tournament=OuterRef("pk")).reverse().values("number")[:1]
    listed = staffed_by(request.user).annotate(player_count=Count("players"), round_number=Subquery(latest))
    page = Paginator(listed.order_by("finished", "-active_at"), 30).get_page(request.GET.get("page"))
    return render(request, "events/list.html", {"page": page, "presets": PRESETS.values()})


@login_required
def new_event(request: HttpRequest) -> HttpResponse:
    owner = account_of(request)
    form = NewEventForm(owner, request.POST or None, copy_of=request.GET.get("copy", ""))
    if form.is_valid():
        name, date, start = (form.cleaned_data[field] for field in ("name", "date", "start_from"))
        if start in PRESETS:
            tournament = events.create_event(owner, name, PRESETS[start].config, date)
        else:
            tournament = events.copy_event(owner, form.earlier[start], name, date)
        return redirect("staff:console", tournament.pk)
    return render(
        request, "events/new.html", {"form": form, "presets": PRESETS.values()}, status=status_for(form)
    )


@login_required
def import_event(request: HttpRequest) -> HttpResponse:
    form = LogFileForm(request.POST, request.FILES) if request.method == "POST" else LogFileForm()
    if form.is_valid():
        with refusals_on(form, "file"):
            file = form.cleaned_data["file"]
            tournament, warnings = import_log(account_of(request), file.read(), PurePath(file.name).stem)
            announce_import(request, warnings)
            return redirect("staff:console", tournament.pk)
    return render(request, "events/import.html", {"form": form}, status=status_for(form))


def announce_import(request: HttpRequest, warnings: Sequence[Message]) -> None:
    messages.success(request, _("The log is imported."))
    for warning in warnings[:_WARNINGS_SHOWN]:
        messages.warning(request, translated(warning))
    if (more := len(warnings) - _WARNINGS_SHOWN) > 0:
        text = ngettext(
            "%(count)s more warning is in the history.", "%(count)s more warnings are in the history.", more
        )
        messages.warning(request, text % {"count": more})


@require_POST
@login_required
def demo_event(request: HttpRequest) -> HttpResponse:
    preset = request.POST.get("preset", next(iter(PRESETS)))
    if preset not in PRESETS:
        raise Http404
    return redirect(
        "staff:console", create_demo(account_of(request), preset, whole="partway" not in request.POST).pk
    )
