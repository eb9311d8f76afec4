"""What a search box finds. A name matches by any part, whatever its case and accents."""

from django.db.models import Exists, OuterRef, Q, QuerySet

from rulebook.names import fold
from tournaments.models import Mark, Player, Pod, Round, Seat, TeamMember


def name_filter(search: str, player: str = "") -> Q:
    """Return a filter for the players that this finds, teams by their members too. `player` is a link."""
    if not (wanted := fold(search)):
        return Q()
    members = TeamMember.objects.filter(player=OuterRef(player or "pk"), search_name__contains=wanted)
    return Q(**{f"{player}__search_name__contains".removeprefix("__"): wanted}) | Q(Exists(members))


def named(players: QuerySet[Player], search: str) -> QuerySet[Player]:
    return players.filter(name_filter(search))


def pods_of(round_: Round, search: str = "") -> QuerySet[Pod]:
    """Return the round's pods in table order. `search` is a table number or part of a name."""
    return found_among(round_.pods.order_by("table"), search)


def pods_on_floor(round_: Round, search: str = "") -> QuerySet[Pod]:
    """Return the same, but in open play the pods that are being played, whichever round stores them."""
    return (
        pods_of(round_, search) if round_.format.has_rounds else found_among(round_.outstanding_pods, search)
    )


def seats_on_floor(round_: Round) -> QuerySet[Seat]:
    """Return the seats of those pods."""
    return (
        round_.seats.all() if round_.format.has_rounds else Seat.objects.filter(pod__in=pods_on_floor(round_))
    )


def found_among(pods: QuerySet[Pod], search: str) -> QuerySet[Pod]:
    if not search:
        return pods
    found = Q(pk__in=Seat.objects.filter(name_filter(search, "player"), pod__in=pods).values("pod"))
    if search.isdecimal() and pods.filter(table=int(search)).exists():
        found = Q(table=int(search))
    return pods.filter(found)


def unseated_marks(round_: Round, search: str = "") -> list[Mark]:
    """Return the byes, match losses and rounds sat out of the players who have no seat."""
    marks = round_.marks.filter(name_filter(search, "player"), kind__in=Mark.PLACES)
    unseated = marks.exclude(player__in=round_.seats.values("player"))
    return list(unseated.select_related("player").order_by("kind", "player__search_name"))
