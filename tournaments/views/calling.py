"""A player calls a judge."""

from django.http import HttpResponse

from tournaments.commands import calls
from tournaments.views.playing import acting_player
from tournaments.views.visits import Visit, action


@action()
def call_judge(visit: Visit) -> HttpResponse:
    command = calls.cancel_call if "cancel" in visit.request.POST else calls.call_judge
    command(acting_player(visit), visit.tournament)
    return visit.go("me")
