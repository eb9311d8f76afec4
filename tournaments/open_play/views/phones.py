"""What a player does about the queue from their own page."""

from tournaments.open_play.commands import pods, queueing
from tournaments.open_play.forms import BracketForm, OfferForm, PartyForm
from tournaments.playing.views import acting_player
from tournaments.web.forms.validation import cleaned
from tournaments.web.visits import Visit, action


@action()
def join_queue(visit: Visit) -> None:
    queueing.join_queue(acting_player(visit), visit.tournament, **cleaned(BracketForm(visit.request.POST)))


@action()
def leave_queue(visit: Visit) -> None:
    queueing.leave_queue(acting_player(visit), visit.tournament)


@action()
def answer_offer(visit: Visit) -> None:
    player, posted = acting_player(visit), visit.request.POST
    offer = cleaned(OfferForm(posted))["offer"]
    queueing.answer_offer(player, visit.tournament, offer, accepts="take_back" not in posted)


@action()
def friends(visit: Visit) -> None:
    player, posted = acting_player(visit), visit.request.POST
    if "alone" in posted:
        queueing.leave_party(player, visit.tournament)
    elif "code" in posted:
        queueing.join_party(player, visit.tournament, **cleaned(PartyForm(posted)))
    else:
        queueing.start_party(player, visit.tournament)


@action()
def decline_pod(visit: Visit, pod_uid: str) -> None:
    pods.decline_pod(acting_player(visit), visit.tournament, pod_uid)
