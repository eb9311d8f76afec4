from django.http import HttpResponse

from tournaments.announcements import commands
from tournaments.announcements.forms import AnnouncementForm
from tournaments.announcements.queries import announcements_of, current_announcement
from tournaments.core.access import Right
from tournaments.web.errors import refusals_on
from tournaments.web.visits import Visit, action, page

PAGE_SIZE = 30


@page()
def announcements(visit: Visit) -> HttpResponse:
    """List the announcements. Staff send one from here too."""
    tournament = visit.tournament
    is_sent = visit.is_staff and visit.request.method == "POST"
    form = AnnouncementForm(visit.request.POST if is_sent else None)
    if form.is_valid():
        with refusals_on(form):
            commands.announce(visit.account, tournament, **form.cleaned_data)
            return visit.go("announcements")
    context = {
        "form": form,
        "current": current_announcement(tournament),
        "page": visit.page_of(announcements_of(tournament, taken_down_too=visit.is_staff), PAGE_SIZE),
    }
    return visit.render("announcements/announcements.html", context, 400 if is_sent else 200)


@action(Right.JUDGE)
def take_down(visit: Visit, announcement_id: int) -> None:
    commands.take_down(visit.account, visit.tournament, announcement_id)
