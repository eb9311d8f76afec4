"""The buttons that move an event from round to round."""

from collections.abc import Mapping
from typing import Any

from django.http import HttpResponse
from django.utils.translation import gettext as _

from tournaments.core.access import Right
from tournaments.events.commands import events
from tournaments.events.commands.demo import simulate_results
from tournaments.events.commands.settings import change_settings
from tournaments.models import Tournament
from tournaments.results.forms.results import RulingForm
from tournaments.rounds.commands import clock, rounds, unpublishing
from tournaments.rounds.forms import ClockForm, FinishForm, LengthForm
from tournaments.rounds.views.round_actions import round_action, round_shown
from tournaments.web.forms.validation import cleaned
from tournaments.web.visits import Visit, action


@action(Right.RUN)
def pair(visit: Visit) -> HttpResponse:
    reroll = "reroll" in visit.request.POST
    rounds.pair_round(visit.account, visit.tournament, reroll=reroll, shown=round_shown(visit))
    return visit.go("console")


@action(Right.RUN)
def publish(visit: Visit, number: int) -> HttpResponse:
    posted = visit.request.POST
    rounds.publish_round(
        visit.account,
        visit.tournament,
        number,
        uid=posted.get("draft"),
        as_it_stands="as_it_stands" in posted,
    )
    visit.say(_("Published. Players can see their tables."))
    return visit.go("console")


@round_action(Right.RUN)
def discard(visit: Visit, number: int) -> HttpResponse:
    rounds.discard_draft(visit.account, visit.tournament, number)
    return visit.go("console")


@round_action(Right.RUN)
def unpublish(visit: Visit, number: int) -> HttpResponse:
    reason = cleaned(RulingForm(visit.request.POST))["reason"]
    unpublishing.unpublish_round(visit.account, visit.tournament, number, reason)
    return visit.go("console")


@round_action(Right.RUN)
def take_back(visit: Visit, number: int) -> HttpResponse:
    reason = cleaned(RulingForm(visit.request.POST))["reason"]
    unpublishing.take_back_round(visit.account, visit.tournament, number, reason)
    visit.say(_("Round %(number)s is taken back.") % {"number": number})
    return visit.go("console")


@round_action(Right.RUN)
def set_clock(visit: Visit, number: int) -> None:
    clock.set_clock(visit.account, visit.tournament, number, **cleaned(ClockForm(visit.request.POST)))


@round_action(Right.OWN)
def set_length(visit: Visit) -> HttpResponse:
    length = {
        name: value for name, value in cleaned(LengthForm(visit.request.POST)).items() if value is not None
    }
    change_settings(visit.account, visit.tournament, length | _suggested_with(visit.tournament, length))
    return visit.go("console")


def _suggested_with(tournament: Tournament, length: Mapping[str, int]) -> dict[str, Any]:
    """Return the settings of the last round, if this is one of the game's suggested lengths."""
    return {
        f"pairing_rounds.{usual.rounds}.ruleset_params.{name}": value
        for _fewest, usual in (tournament.ruleset.lengths if tournament.ruleset else ())
        if length == {"n_rounds": usual.rounds, "top_cut": usual.cut}
        for name, value in usual.last_round.items()
    }


@action(Right.OWN)
def allow_byes(visit: Visit) -> HttpResponse:
    change_settings(visit.account, visit.tournament, {"allow_bye": True})
    visit.say(_("Byes are allowed. The settings say what one is worth."))
    return visit.go("console")


@round_action(Right.RUN)
def finish(visit: Visit) -> HttpResponse:
    events.finish_event(visit.account, visit.tournament, **cleaned(FinishForm(visit.request.POST)))
    return visit.go("console")


@action(Right.RUN)
def reopen(visit: Visit) -> HttpResponse:
    events.reopen_event(visit.account, visit.tournament)
    return visit.go("console")


@round_action(Right.RUN)
def simulate(visit: Visit, number: int) -> None:
    simulate_results(visit.account, visit.tournament, number)
