"""What staff do about the queue and its pods."""

from django.http import HttpResponse
from django.utils.translation import gettext as _

from tournaments.core.access import Right
from tournaments.models import Player
from tournaments.open_play.commands import evening, pods, queueing
from tournaments.open_play.forms import BracketForm
from tournaments.results.forms.results import RulingForm
from tournaments.web.forms.validation import cleaned
from tournaments.web.visits import Visit, action


@action(Right.RUN)
def open_queue(visit: Visit) -> HttpResponse:
    evening.open_queue(visit.account, visit.tournament)
    return visit.go("console")


@action(Right.RUN)
def close_queue(visit: Visit) -> HttpResponse:
    evening.close_queue(visit.account, visit.tournament)
    return visit.go("console")


@action(Right.JUDGE)
def queue_players(visit: Visit) -> None:
    posted = visit.request.POST
    uids, bracket = posted.getlist("player"), cleaned(BracketForm(posted))["bracket"]
    if "everyone" in posted:
        idle = visit.tournament.players.filter(status=Player.Status.ACTIVE).exclude(queue_entry__queued=True)
        playing = visit.queue.night.playing if visit.queue else ()
        uids = [uid for uid in idle.values_list("uid", flat=True) if uid not in playing]
    queueing.queue_players(visit.account, visit.tournament, uids, bracket, together="together" in posted)


@action(Right.JUDGE)
def unqueue_players(visit: Visit) -> None:
    queueing.unqueue_players(visit.account, visit.tournament, visit.request.POST.getlist("player"))


@action(Right.RUN)
def start_pod(visit: Visit) -> None:
    posted = visit.request.POST
    pod = pods.start_pod(
        visit.account, visit.tournament, posted.getlist("player"), **cleaned(BracketForm(posted))
    )
    visit.say(_("Started a pod at table %(table)s.") % {"table": pod.table})


@action(Right.RUN)
def change_pod(visit: Visit, pod_uid: str) -> HttpResponse:
    pod = pods.change_pod(visit.account, visit.tournament, pod_uid, visit.request.POST.getlist("player"))
    visit.say(_("Saved the players of table %(table)s.") % {"table": pod.table})
    return visit.go("console")


@action(Right.RUN)
def dissolve_pod(visit: Visit, pod_uid: str) -> HttpResponse:
    posted = visit.request.POST
    reason = cleaned(RulingForm(posted))["reason"]
    pods.dissolve_pod(visit.account, visit.tournament, pod_uid, posted.getlist("leaving"), reason)
    visit.say(_("The pod is dissolved."))
    return visit.go("console")
