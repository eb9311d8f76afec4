"""A player claims an achievement, or answers a claim, from their own page."""

from django.contrib import messages
from django.http import HttpResponse
from django.utils.translation import gettext as _

from tournaments.achievements.commands import claiming
from tournaments.achievements.forms import ClaimForm
from tournaments.playing.views import acting_player
from tournaments.web.forms.validation import cleaned
from tournaments.web.visits import Visit, action


@action()
def claim(visit: Visit) -> HttpResponse:
    author = acting_player(visit)
    posted = cleaned(ClaimForm(visit.request.POST))
    posted["player_uid"] = posted["player_uid"] or (visit.member or author).uid
    made, is_news = claiming.claim_achievement(author, visit.tournament, **posted)
    if not is_news:
        text = _("That had been claimed already. If it happened again, use “Claim it once more”.")
        messages.info(visit.request, text)
    elif made.confirmed:
        visit.say(_("Claimed, and it counts."))
    elif visit.tournament.config.option("reporting") == "staff":
        visit.say(_("Claimed. Staff have to confirm it."))
    else:
        visit.say(_("Claimed. A second player has to confirm it."))
    return visit.go("me")


@action()
def answer(visit: Visit, claim_id: int) -> HttpResponse:
    agrees = "dispute" not in visit.request.POST
    claiming.answer_claim(acting_player(visit), visit.tournament, claim_id, agrees=agrees)
    return visit.go("me")


@action()
def withdraw(visit: Visit, claim_id: int) -> HttpResponse:
    claiming.withdraw_claim(acting_player(visit), visit.tournament, claim_id)
    return visit.go("me")
