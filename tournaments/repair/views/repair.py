"""Put it right: staff say what is wrong, look at the proposals and apply one."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from rulebook.messages import RuleError
from rulebook.names import fold
from tournaments.core.access import Right
from tournaments.core.search import found_among, name_filter, pods_of
from tournaments.models import Mark, Player
from tournaments.open_play.queries.pods import finished_pods
from tournaments.open_play.views.pages import shows_open_play
from tournaments.repair.commands import merging
from tournaments.repair.commands.repairs import ACTION, apply_repair
from tournaments.repair.forms import ApplyForm, ArrivalForm, TablesForm
from tournaments.repair.queries import repairs
from tournaments.repair.queries.corrections import preview_correction
from tournaments.repair.queries.merges import plan_merge
from tournaments.repair.queries.overlaps import seats_in_the_way
from tournaments.repair.queries.plans import Plan, namesakes_of
from tournaments.repair.queries.scenes import Proposal
from tournaments.repair.views.proposals import Shown
from tournaments.results.forms.results import RulingForm, posted_games
from tournaments.results.queries.tables import load_table, load_tables
from tournaments.results.views.tables import find_table
from tournaments.rounds.commands import seating
from tournaments.rounds.commands.rounds import new_seed
from tournaments.rounds.queries.locks import locked_tables
from tournaments.rounds.views.round_actions import round_action
from tournaments.standings.views.new_winner import naming_new_winner
from tournaments.web.forms.validation import cleaned
from tournaments.web.visits import Visit, action, page

CANDIDATES_SHOWN = 24
SHIFTS_SHOWN = 30


@page(Right.RUN)
def menu(visit: Visit) -> HttpResponse:
    context: dict[str, Any] = {}
    if visit.rounds:
        round_ = visit.rounds[-1]
        made = visit.tournament.changes.filter(action=ACTION, message__params__round=round_.uid)
        context = {
            "round": round_,
            "table_count": round_.pods.count(),
            "locked_count": len(locked_tables(round_)),
            "in_play": list(
                pods_of(round_).filter(source="").exclude(sighting="").values_list("table", flat=True)
            ),
            "repairs": made.defer("rows").order_by("-pk"),
        }
    return visit.render("repair/menu.html", context | {"in_open_play": shows_open_play(visit)})


def _chosen(visit: Visit) -> list[str]:
    return [uid for uid in visit.request.GET.getlist("player") if "\0" not in uid]


def _picker_context(visit: Visit, likely: Q) -> dict[str, Any]:
    """Return the context for choosing players.

    Those ticked come first, then those whom the search finds, or else the likely ones.
    """
    roster = visit.tournament.players.defer("decklist", "extra").order_by("search_name")
    wanted = name_filter(visit.search) if visit.search else likely
    found = list(roster.filter(wanted).exclude(uid__in=_chosen(visit))[: CANDIDATES_SHOWN + 1])
    seats = visit.rounds[-1].seats.values_list("player", "pod__table") if visit.rounds else ()
    return {
        "chosen": list(roster.filter(uid__in=_chosen(visit))),
        "candidates": found[:CANDIDATES_SHOWN],
        "has_more": len(found) > CANDIDATES_SHOWN,
        "table_of": dict(seats),
    }


def _seated(visit: Visit) -> Q:
    return Q(pk__in=visit.rounds[-1].seats.values("player")) if visit.rounds else Q(pk=None)


def _proposals_context(
    visit: Visit, is_asked: bool, propose: Callable[[], Sequence[Proposal]]
) -> dict[str, Any]:
    """Return the context with the proposals.

    They stay out of the live region: what is applied must be what was seen.
    """
    context: dict[str, Any] = {"round": visit.rounds[-1] if visit.rounds else None, "is_asked": is_asked}
    try:
        context["options"] = [Shown(visit.tournament, found) for found in (propose() if is_asked else ())]
    except RuleError as error:
        context["refusal"] = error.message
    return context


@page(Right.RUN)
def arrival(visit: Visit, dropped: bool = False) -> HttpResponse:
    form = ArrivalForm(visit.request.GET)
    names = form.cleaned_data["names"] if form.is_valid() else []
    byes = Mark.objects.filter(round__in=visit.rounds[-1:], kind=Mark.Kind.BYE).values("player")
    out = Q(status__in=(Player.Status.DROPPED, Player.Status.BENCHED))
    likely = (
        out if dropped else ~out & ~Q(status=Player.Status.DISQUALIFIED) & ~_seated(visit) & ~Q(pk__in=byes)
    )
    context = _proposals_context(
        visit,
        bool(_chosen(visit) or names),
        lambda: repairs.propose_arrival(visit.tournament, _chosen(visit), **cleaned(form)),
    )
    context |= {"form": form, "namesakes": namesakes_of(visit.tournament, names)}
    return visit.render(
        "repair/undrop.html" if dropped else "repair/arrival.html", context | _picker_context(visit, likely)
    )


@page(Right.RUN)
def no_show(visit: Visit) -> HttpResponse:
    uids = _chosen(visit)
    context = _proposals_context(visit, bool(uids), lambda: repairs.propose_no_show(visit.tournament, uids))
    return visit.render("repair/no_show.html", context | _picker_context(visit, _seated(visit)))


@page(Right.RUN)
def sit_out(visit: Visit) -> HttpResponse:
    uids = _chosen(visit)
    context = _proposals_context(
        visit, bool(uids), lambda: repairs.propose_sitting_out(visit.tournament, uids)
    )
    return visit.render(
        "repair/sit_out.html", context | _picker_context(visit, Q(status=Player.Status.ACTIVE))
    )


@page(Right.RUN)
def pair_again(visit: Visit) -> HttpResponse:
    form = TablesForm(visit.request.GET)
    context = _proposals_context(
        visit,
        bool(visit.request.GET),
        lambda: repairs.propose_pairing_again(visit.tournament, cleaned(form)["tables"], new_seed()),
    )
    return visit.render("repair/pair_again.html", context)


@page(Right.RUN)
def wrong_result(visit: Visit) -> HttpResponse:
    context: dict[str, Any] = {}
    if round_ := visit.chosen_round:
        if "round" not in visit.request.GET and len(visit.rounds) > 1 and round_.format.has_rounds:
            return redirect(f"{visit.url('repair-result')}?round={round_.number - 1}")
        pods = pods_of(round_) if round_.format.has_rounds else finished_pods(round_)
        shown = visit.page_of(found_among(pods, visit.search), CANDIDATES_SHOWN)
        context = {"round": round_, "page": shown, "tables": load_tables(visit.tournament.config, shown)}
    return visit.render("repair/wrong_result.html", context)


@page(Right.RUN)
def correction(visit: Visit, number: int, table_number: int) -> HttpResponse:
    table, asked = find_table(visit, number, table_number), visit.request.GET
    shown: dict[str, Any] = {"table": table}

    def propose() -> Sequence[Proposal]:
        games = posted_games(table, asked)
        preview = preview_correction(visit.tournament, number, table_number, games, new_seed())
        shifts = preview.shifts
        shown.update(preview=preview, shifts=shifts[:SHIFTS_SHOWN], more=max(0, len(shifts) - SHIFTS_SHOWN))
        return preview.proposals

    context = _proposals_context(visit, bool(asked), propose)
    return visit.render("repair/correction.html", context | shown)


@page(Right.RUN)
def duplicates(visit: Visit) -> HttpResponse:
    roster = list(visit.tournament.players.values_list("pk", "name"))
    uses = Counter(fold(name) for _pk, name in roster)
    context = _picker_context(visit, Q(pk__in=[pk for pk, name in roster if uses[fold(name)] > 1]))
    if len(context["chosen"]) == 2:
        first, second = context["chosen"]
        try:
            context["choices"] = [plan_merge(first, second), plan_merge(second, first)]
        except RuleError as error:
            config, seats = visit.tournament.config, seats_in_the_way(first, second)
            tables = [(seat.player, load_table(config, seat.pod)) for seat in seats]
            context |= {"refusal": error.message, "in_the_way": tables}
    return visit.render("repair/duplicates.html", context)


@action(Right.RUN)
@naming_new_winner
def merge(visit: Visit) -> HttpResponse:
    keep, duplicate = (visit.request.POST.get(name, "") for name in ("keep", "duplicate"))
    reason = cleaned(RulingForm(visit.request.POST))["reason"]
    seen = visit.request.POST.get("seen")
    merging.merge_players(visit.account, visit.tournament, keep, duplicate, reason, seen=seen)
    visit.say(_("Merged. Both entries' phones now act for this one."))
    return visit.go("player", keep)


@action(Right.RUN)
def apply(visit: Visit) -> HttpResponse:
    posted = cleaned(ApplyForm(visit.request.POST))
    apply_repair(
        visit.account, visit.tournament, Plan.unseal(visit.tournament, posted["proposal"]), posted["reason"]
    )
    visit.say(_("Put right. It can be undone from the history."))
    return visit.go("console")


@round_action(Right.JUDGE)
def in_play(visit: Visit, number: int) -> None:
    tables = cleaned(TablesForm(visit.request.POST))["tables"]
    seating.mark_in_play(
        visit.account, visit.tournament, number, tables, "not_begun" not in visit.request.POST
    )
