"""A player calls a judge."""

from django.http import HttpResponse

from tournaments.judging.commands import calls
from tournaments.playing.views import acting_player
from tournaments.web.visits import Visit, action


@action()
def call_judge(visit: Visit) -> HttpResponse:
    command = calls.cancel_call if "cancel" in visit.request.POST else calls.call_judge
    command(acting_player(visit), visit.tournament, visit.member)
    return visit.go("me")
