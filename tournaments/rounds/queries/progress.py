"""What a round is still waiting for."""

from collections import Counter
from collections.abc import Sequence

from django.db.models import Count, Exists, OuterRef, Q, QuerySet

from rulebook.messages import Message, gettext_noop
from rulebook.schedule import has_brackets, next_stage
from tournaments.core.errors import ConflictError
from tournaments.core.lookups import current_round
from tournaments.core.text import listed
from tournaments.divisions.queries.plans import overall_config, plan_in
from tournaments.divisions.queries.tables import mixed_tables
from tournaments.models import Mark, Player, Pod, Reservation, Round, Seat, Tournament
from tournaments.rounds.queries.stored_inputs import inputs_of


def is_being_played(tournament: Tournament, round_: Round) -> bool:
    latest = None if tournament.finished or round_.draft else current_round(tournament)
    return latest is not None and round_.number in latest.numbers_alongside


def is_in_play(tournament: Tournament, pod: Pod) -> bool:
    """Return whether a pod's result can still be reopened.

    In open play it cannot once one of its players, or its table, has gone on to another game.
    """
    if not is_being_played(tournament, pod.round):
        return False
    if not tournament.has_open_play:
        return True
    later = Pod.objects.filter(
        round__tournament=tournament, round__draft=False, round__number__gt=pod.round.number
    )
    return not later.filter(Q(table=pod.table) | Q(seats__player__in=pod.seats.values("player"))).exists()


def refuse_if_overtaken(round_: Round, players: Sequence[Player]) -> None:
    """Refuse a change that has put these players' old table of open play back in play."""
    reopened = (
        []
        if round_.format.has_rounds
        else round_.outstanding_pods.filter(round=round_, seats__player__in=players)
    )
    for pod in reopened:
        if is_being_played(round_.tournament, round_) and not is_in_play(round_.tournament, pod):
            raise new_game_begun()


def new_game_begun() -> ConflictError:
    template = gettext_noop("Its players or its table have a new game. Enter the right result instead.")
    return ConflictError("round_over", template)


def current_seats(round_: Round) -> QuerySet[Seat]:
    """Return each player's seat in this round, the latest. In open play, it is their latest seat."""
    if round_.format.has_rounds:
        return round_.seats.all()
    seats = Seat.objects.filter(pod__in=round_.pods_alongside)
    later = seats.filter(player=OuterRef("player"), round__number__gt=OuterRef("round__number"))
    return seats.exclude(Exists(later))


def refuse_in_open_play(round_: Round) -> None:
    """Refuse what is done to a whole round, if this one only stores pods."""
    if not round_.format.has_rounds:
        raise no_rounds()


def no_rounds() -> ConflictError:
    return ConflictError(
        "open_play",
        gettext_noop(
            "Open play has no rounds. Pods start from the queue, and on the console you can start, change "
            "or dissolve one. To go on to a cut, close the queue."
        ),
    )


def next_match_has_several_games(tournament: Tournament) -> bool:
    """Return whether the next round's matches have several games, or False if no round is to come."""
    ruleset, config = tournament.ruleset, overall_config(tournament)
    stages = list(tournament.rounds.published().filter(unfilled=False).values_list("stage", flat=True))
    stage = next_stage(config, stages) if ruleset and not tournament.finished else None
    if ruleset is None or stage is None:
        return False
    return ruleset.has_several_games(ruleset.match(config, len(stages) + 1, stage, ("first", "second")))


def pods_seating(round_: Round, players: Sequence[Player]) -> QuerySet[Pod]:
    return round_.pods.filter(pk__in=round_.seats.filter(player__in=players).values("pod"))


def outstanding_pods(round_: Round) -> QuerySet[Pod]:
    """Return the pods with no result, except those where match losses have already decided every seat.

    In open play, they are those of the whole phase.
    """
    return round_.outstanding_pods


def unplaced_players(round_: Round) -> QuerySet[Player]:
    """Return the active players who have no place in the round, such as late arrivals."""
    marked = round_.marks.filter(kind__in=(*Mark.PLACES, Mark.Kind.DISABLED)).values("player")
    active = Player.objects.filter(tournament=round_.tournament_id, status=Player.Status.ACTIVE)
    if round_.format.knocks_out or not round_.format.has_rounds:
        return active.none()
    return active.exclude(pk__in=round_.seats.values("player")).exclude(pk__in=marked).order_by("search_name")


def seating_problems(round_: Round) -> list[Message]:
    """Return the reasons why a round cannot be played as it is seated."""
    problems = []
    if names := list(unplaced_players(round_).values_list("display_name", flat=True)):
        template = gettext_noop("No place in this round: %(names)s. Move them to a table, a bye or out.")
        problems.append(Message(template, {"names": listed(names)}))
    lonely = round_.pods.annotate(seated=Count("seats")).filter(seated__lt=2, source="").order_by("table")
    if tables := list(lonely.values_list("table", flat=True)):
        template = gettext_noop("No opponent at these tables: %(tables)s. Move someone in, or give a bye.")
        problems.append(Message(template, {"tables": listed(tables)}))
    if round_.format.knocks_out:
        problems += _too_many_would_advance(round_)
    return problems + mixed_tables(round_)


def _too_many_would_advance(round_: Round) -> list[Message]:
    config = round_.tournament.config
    room = (next_stage(config, [round_.stage]) if round_.tournament.ruleset else None) or 1
    if has_brackets(config) or plan_in(round_.tournament):
        if round_.inputs is None:
            return []
        room = len(inputs_of(round_).slots)
    advancing = round_.pods.count() + round_.marks.filter(kind=Mark.Kind.BYE).count()
    template = gettext_noop(
        "Tables and byes would send %(count)s players on, and there is room for %(room)s."
    )
    return [Message(template, {"count": advancing, "room": room})] if advancing > room else []


def unseated_in_round_one(tournament: Tournament) -> Counter[str]:
    """Count the players who will need no seat, by the kind of their reservation.

    An awarded bye counts as a bye.
    """
    fixed = tournament.players.filter(Q(awarded_byes__gt=0) | Q(reservation__isnull=False))
    kinds = fixed.filter(status=Player.Status.ACTIVE).values_list("reservation__kind", flat=True)
    return Counter(kind or Reservation.Kind.BYE for kind in kinds if kind != Reservation.Kind.SEAT)
