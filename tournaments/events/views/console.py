"""The organizer's console: the next step, and the round or draft that it concerns."""

from collections import Counter
from typing import Any

from django.db.models import F
from django.http import HttpResponse

import pairing
from rulebook.games import is_unnamed
from rulebook.messages import RuleError
from rulebook.presets import below_minimum, suggested_length
from tournaments.core.access import Right
from tournaments.core.lookups import draft_round, names_by_uid
from tournaments.core.search import pods_of
from tournaments.divisions.queries.plans import plan_in
from tournaments.divisions.queries.tables import unseated_in
from tournaments.events.queries.next_step import NextStep, Step, next_step
from tournaments.models import Player, Reservation, Round, Tournament
from tournaments.open_play.views import pages as open_play
from tournaments.phases.queries.states import phase_states
from tournaments.registration.forms.player_lists import ListForm
from tournaments.repair.queries.repairs import MOST_AT_ONCE
from tournaments.results.queries.tables import load_tables
from tournaments.rounds.queries.drafts import review_draft
from tournaments.rounds.queries.progress import (
    outstanding_pods,
    seating_problems,
    unplaced_players,
    unseated_in_round_one,
)
from tournaments.rounds.queries.seeds import seeding_of
from tournaments.rounds.views.seating import board
from tournaments.standings.queries import computed
from tournaments.standings.queries.ranking import leaders
from tournaments.standings.queries.ties import FIRST_PLACE, stored_tie
from tournaments.standings.queries.winner import outlook
from tournaments.web.visits import Visit, page

TABLES_PER_PAGE = 48


@page(Right.JUDGE)
def console(visit: Visit) -> HttpResponse:
    tournament = visit.tournament
    draft = draft_round(tournament)
    players = tournament.players.filter(status=Player.Status.ACTIVE).count()
    step = next_step(tournament, visit.rounds, draft is not None, players)
    context: dict[str, Any] = {"next": step, "active_players": players, "draft": draft}
    if visit.rounds and step.step not in (Step.AWAIT_RESULTS, Step.CLOSE_QUEUE):
        context |= _ending_context(visit, step)
    if draft and step.step is Step.PUBLISH and "round" not in visit.request.GET:
        context |= _draft_context(visit, draft)
        return visit.render("events/console_draft.html", context | board(visit, draft))
    if open_play.shows_open_play(visit):
        return open_play.console(visit, context)
    if round_ := visit.chosen_round:
        return visit.render("events/console_round.html", context | _round_context(visit, round_))
    return visit.render("events/console_registration.html", context | _registration_context(visit, players))


def _ending_context(visit: Visit, step: NextStep) -> dict[str, Any]:
    """Return who wins if the event ends here, and any tie that the next step would otherwise pass over."""
    tournament = visit.tournament
    if step.step is Step.PUBLISH and not step.line:
        return {}
    stored = computed.standings(tournament)
    may_end_early = step.title and not visit.in_playoff
    return {
        "outlook": outlook(tournament, stored, in_playoff=visit.in_playoff),
        "leaders": leaders(tournament, stored) if tournament.finished else [],
        "tie": stored_tie(tournament, stored, step.line),
        "tie_for_first": stored_tie(tournament, stored, FIRST_PLACE) if may_end_early else None,
    }


def _draft_context(visit: Visit, draft: Round) -> dict[str, Any]:
    review, names = review_draft(visit.tournament, draft), names_by_uid(visit.tournament)
    return {
        "review": review,
        "names": names,
        "logic": draft.pairing_label,
        "unseeded": sorted(names[uid] for uid in review.unseeded if uid in names),
        "left_out": sorted(names[uid] for uid in review.left_out if uid in names),
    }


def _round_context(visit: Visit, round_: Round) -> dict[str, Any]:
    pods = pods_of(round_, visit.search)
    only_outstanding = visit.request.GET.get("show") == "outstanding"
    if only_outstanding:
        pods = pods.filter(pk__in=outstanding_pods(round_))
    shown = visit.page_of(pods, TABLES_PER_PAGE)
    is_current = round_ == visit.rounds[-1] and not visit.tournament.finished
    return {
        "round": round_,
        "is_current": is_current,
        "only_outstanding": only_outstanding,
        "page": shown,
        "tables": load_tables(visit.tournament.config, shown),
        "typing_help": _typing_help(visit.tournament, round_),
        "table_count": round_.pods.count(),
        "marks": [] if only_outstanding else unseated_in(round_, visit.search),
        "unplaced": list(unplaced_players(round_).values_list("uid", flat=True)[:MOST_AT_ONCE]),
        "problems": seating_problems(round_) if is_current and not round_.unfilled else [],
    }


def _typing_help(tournament: Tournament, round_: Round) -> str:
    ruleset = tournament.ruleset
    if ruleset is None:
        return ""
    return ruleset.typing_help(ruleset.match(tournament.config, round_.number, round_.stage, ()))


def _registration_context(visit: Visit, players: int) -> dict[str, Any]:
    config = visit.tournament.config
    context: dict[str, Any] = {
        "names_form": ListForm(),
        "newest": visit.tournament.players.order_by(F("starting_seed").asc(nulls_first=True), "-pk")[:60],
        "seeding": seeding_of(visit.tournament),
        "is_unnamed": is_unnamed(config),
        "below_minimum": below_minimum(config, players) if players else None,
    }
    if config.phase_settings:  # The games' suggested lengths and seatings are for plain Swiss.
        context["states"] = phase_states(visit.tournament, visit.rounds)
    elif plan_in(visit.tournament):  # Each division's are in their own card.
        context["is_divided"] = True
    elif visit.tournament.ruleset and players >= min(config.pod_sizes):
        suggested = suggested_length(config, players)
        is_planned = (suggested.rounds, suggested.cut) == (config.n_rounds, config.top_cut)
        if not is_planned and visit.tournament.playoff_of_id is None:
            context["suggested"] = suggested
        try:
            unseated = unseated_in_round_one(visit.tournament)
            sizes, byes = pairing.preview_seating(config, players - unseated.total())
            context |= {"pod_counts": Counter(sizes).items(), "byes": byes + unseated[Reservation.Kind.BYE]}
        except RuleError as error:
            context["seating_refusal"] = error.message
    return context
