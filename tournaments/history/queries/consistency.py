"""Finding inconsistent states, which no command leads to but an undo could."""

from collections import Counter
from collections.abc import Collection, Iterator

from django.db.models import Exists, OuterRef, Q

from rulebook import snapshot
from rulebook.cuts import DOUBLE_LOGIC, FINAL
from rulebook.divisions import DivisionPlan, plan_of
from rulebook.messages import Message, gettext_noop
from rulebook.phases import open_phase_at
from rulebook.rulesets import RULESETS
from rulebook.schedule import bracket_for, may_follow, plays_for_third
from tournaments.core.loading import load_snapshot
from tournaments.core.lookups import draft_round
from tournaments.core.text import listed
from tournaments.models import Claim, Penalty, Player, Pod, Report, Round, Seat, Tournament
from tournaments.results.queries.tables import load_tables


def tables_heard_from(round_: Round) -> list[int]:
    heard = round_.pods.filter(~Q(source="") | Q(games__isnull=False) | Q(reports__state=Report.State.OPEN))
    return sorted(set(heard.values_list("table", flat=True)))


def faults(tournament: Tournament, *, unplaced_too: bool, returned: Collection[int] = ()) -> list[Message]:
    """Return the event's inconsistencies. An import may bring some, so callers compare before with after.

    `returned` numbers the rounds that have just come back, and are known to follow from the one before.
    """
    waiting = tournament.players.filter(status__in=Player.WAITING).exclude(seats=None, marks=None)
    if names := list(waiting.values_list("display_name", flat=True)):  # No snapshot can be made of that.
        return [
            Message(
                gettext_noop("Paired since then: %(names)s. Drop them instead."), {"names": listed(names)}
            )
        ]
    event = load_snapshot(tournament.pk).event
    found = [
        *_of_the_schedule(event),
        *(fault for round_ in event.rounds for fault in _of_a_round(event, round_)),
        *(_built_upon(r) for r in event.playoff_rounds[:-1] if r.number + 1 not in returned),
        *_overtaken_pods(event),
        *_played_after_their_cut(event),
        *_game_losses_left_out(tournament),
        *_claims_without_a_round(tournament, len(event.rounds)),
    ]
    if unplaced_too:
        found += _unplaced(event)
    if draft := draft_round(tournament):
        found += _of_the_draft(event, draft)
    seated = Seat.objects.filter(pod=OuterRef("pod"), player=OuterRef("author"))
    reports = Report.objects.filter(
        ~Exists(seated), pod__round__tournament=tournament, state=Report.State.OPEN
    )
    if tables := sorted(set(reports.values_list("pod__table", flat=True))):
        template = gettext_noop("Players have reported at these tables since: %(tables)s.")
        found.append(Message(template, {"tables": listed(tables)}))
    return found


def _of_the_schedule(event: snapshot.Tournament) -> Iterator[Message]:
    stages, plan = [round_.stage for round_ in event.rounds], plan_of(event)
    for index, round_ in enumerate(event.rounds):
        if round_.number != index + 1:
            yield Message(
                gettext_noop("Round %(number)s follows it. Take that back first."), {"number": round_.number}
            )
        elif event.config.ruleset in RULESETS and not (
            _suits_the_divisions(plan, index, round_)
            if plan
            else may_follow(event.config, stages[:index], round_.stage) and _suits_the_cut(event, round_)
        ):
            template = gettext_noop(
                "Round %(number)s is published, and would not fit the rounds and the cut."
            )
            yield Message(template, {"number": round_.number})
    if event.finished and not event.rounds:
        yield Message(gettext_noop("The event is finished. Reopen it first."))


def _suits_the_divisions(plan: DivisionPlan, earlier: int, round_: snapshot.Round) -> bool:
    """Return whether some division has room for a round after so many. Each cut has stages of its own."""
    if round_.is_swiss:
        return earlier < plan.config.n_rounds
    return plan.overall.top_cut > 0 and earlier >= min(field.rounds for field in plan.fields)


def _suits_the_cut(event: snapshot.Tournament, round_: snapshot.Round) -> bool:
    """Return whether a round that Podium paired is of the kind of cut that the settings have."""
    if round_.is_swiss or round_.seed is None:
        return True
    bracket = bracket_for(event.config, len(event.seeds))
    if (round_.logic == DOUBLE_LOGIC) != bool(bracket and bracket.is_double):
        return False
    return round_.stage != FINAL or len(round_.outcomes) <= FINAL or plays_for_third(event.config)


def _of_a_round(event: snapshot.Tournament, round_: snapshot.Round) -> Iterator[Message]:
    phase = open_phase_at(event.config, event.rounds[-1].number, event.rounds[-1].stage)
    is_latest = round_ is event.rounds[-1] or (phase is not None and round_.number >= phase.first_round)
    for pod in round_.pending_pods if event.finished or not is_latest else ():
        template = gettext_noop(
            "Round %(number)s is over, so table %(table)s must have a result. Enter the right one instead."
        )
        yield Message(template, {"number": round_.number, "table": pod.table})
    places = Counter(
        [*round_.pod_of, *round_.byes, *round_.sitting_out, *set(round_.game_losses) - {*round_.pod_of}]
    )
    for uid in (uid for uid, count in places.items() if count > 1):
        template = gettext_noop("%(name)s has another place in round %(number)s by now.")
        yield Message(template, {"name": event.display_names[uid], "number": round_.number, "uid": uid})


def _overtaken_pods(event: snapshot.Tournament) -> Iterator[Message]:
    """In open play, a pod must be over before one of its players or its table has another."""
    template = gettext_noop(
        "Table %(table)s would be playing, and it or one of its players has a later game. "
        "Correct the result, or dissolve the later pod first."
    )
    later: set[str | int] = set()
    for round_ in reversed(event.swiss_rounds):
        if open_phase_at(event.config, round_.number):
            for pod in round_.pending_pods:
                if not later.isdisjoint([pod.table, *pod.players]):
                    yield Message(template, {"table": pod.table, "uid": pod.uid})
            later.update(round_.pod_of, (pod.table for pod in round_.pods))


def _played_after_their_cut(event: snapshot.Tournament) -> Iterator[Message]:
    template = gettext_noop("%(name)s has been paired since that cut. Take the later rounds back first.")
    for player in event.players:
        is_cut = player.status is snapshot.Status.BENCHED and player.cut_after
        if is_cut and any(player.uid in round_.outcomes for round_ in event.rounds[player.cut_after :]):
            yield Message(template, {"name": player.name, "uid": player.uid})


def _built_upon(round_: snapshot.Round) -> Message:
    """Describe the outcomes that a later round rests on, as a fault, so that a change shows as a new one."""
    template = gettext_noop(
        "The playoff has moved on from round %(number)s. Take the later round back first."
    )
    return Message(template, {"number": round_.number, "outcomes": dict(round_.outcomes)})


def _game_losses_left_out(tournament: Tournament) -> Iterator[Message]:
    template = gettext_noop("The result of table %(table)s in round %(number)s would leave out a game loss.")
    pods = Pod.objects.filter(
        round__tournament=tournament, seats__player__penalties__kind=Penalty.Kind.GAME_LOSS
    )
    for table in load_tables(
        tournament.config, pods.distinct().select_related("round").defer("round__inputs")
    ):
        if (table.pod.is_played or table.seats_have_begun) and not table.allows(table.games):
            yield Message(template, {"table": table.pod.table, "number": table.round.number})


def _claims_without_a_round(tournament: Tournament, published: int) -> Iterator[Message]:
    template = gettext_noop("Round %(number)s would have achievements without being published.")
    claims = Claim.objects.filter(player__tournament=tournament, round_number__gt=published)
    for number in claims.values_list("round_number", flat=True).distinct():
        yield Message(template, {"number": number})


def _unplaced(event: snapshot.Tournament) -> Iterator[Message]:
    template = gettext_noop("%(name)s would have no place in round %(number)s. Use “Put it right” instead.")
    for round_ in (r for r in event.swiss_rounds if not open_phase_at(event.config, r.number)):
        accounted = {*round_.outcomes, *round_.sitting_out, *round_.dropped, *round_.disabled}
        for player in event.active_players:
            if player.uid not in accounted and not round_.unfilled:
                yield Message(template, {"name": player.name, "number": round_.number, "uid": player.uid})


def _of_the_draft(event: snapshot.Tournament, draft: Round) -> Iterator[Message]:
    if draft.number != len(event.rounds) + (event.open_round is None):
        template = gettext_noop(
            "The draft pairings of round %(number)s would be out of turn. Discard them first."
        )
        yield Message(template, {"number": draft.number})
    if tables := tables_heard_from(draft):
        template = gettext_noop("These tables have a result or a report: %(tables)s.")
        yield Message(template, {"tables": listed(tables)})
