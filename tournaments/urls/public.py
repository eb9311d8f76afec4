"""An event as players and spectators reach it, by its slug."""

from django.urls import path

from tournaments.urls import shared
from tournaments.views import about, calling, entries, joining, pairings, playing, standings

app_name = "public"

urlpatterns = [
    *shared.urlpatterns,
    path("", pairings.pairings, name="pairings"),
    path("players/<slug:uid>/", standings.record, name="player"),
    path("link/<slug:token>/", joining.personal_link, name="personal-link"),
    path("about/", about.about, name="about"),
    path("log/", about.log, name="log"),
    path("me/", playing.me, name="me"),
    path("me/standing/", playing.my_standing, name="my-standing"),
    path("me/report/", playing.report, name="report"),
    path("me/drop/", playing.drop, name="drop"),
    path("me/leave/", joining.leave_phone, name="leave-phone"),
    path("me/judge/", calling.call_judge, name="call-judge"),
    path("me/check-in/", entries.check_in, name="check-in"),
    path("me/withdraw/", entries.withdraw, name="withdraw"),
    path("me/deck/", entries.deck, name="deck"),
]
