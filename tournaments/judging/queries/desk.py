"""What judges need to see: calls, penalties, and the tables to walk to."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.utils.crypto import salted_hmac

from tournaments.core.access import staff_names as staff_names  # Released under this module.
from tournaments.core.search import named, seats_on_floor
from tournaments.models import (
    DeckCheck,
    Extension,
    JudgeCall,
    Participant,
    Penalty,
    Player,
    Pod,
    Round,
    Tournament,
)
from tournaments.results.queries.tables import Line, Table
from tournaments.rounds.queries.progress import outstanding_pods


def open_calls(round_: Round) -> QuerySet[JudgeCall]:
    """Return the round's calls: first those that nobody has taken, then by longest wait."""
    calls = (
        JudgeCall.objects.filter(pod__in=round_.pods_alongside)
        .select_related("pod__round", "caller")
        .defer("pod__round__inputs")
    )
    return calls.alias(taken=Q(judge__isnull=False)).order_by("taken", "pk")


def penalties_of(who: Participant) -> QuerySet[Penalty]:
    """Return the penalties in the order given. A team's include its members'."""
    given = who.entry.penalties.order_by("pk")
    return given.filter(member_uid=who.member_uid) if who.member_uid else given


def by_extension(round_: Round) -> QuerySet[Pod]:
    """Return the outstanding tables, beginning with the one that may play longest."""
    return outstanding_pods(round_).order_by("-extra_minutes", "table")


def extensions_of(pod: Pod) -> QuerySet[Extension]:
    checks = DeckCheck.objects.filter(extension=OuterRef("pk"))
    return pod.extensions.annotate(is_deck_check=Exists(checks)).order_by("pk")


def tables_to_check(round_: Round, most: int = 4) -> list[int]:
    """Return tables in play where the fewest players have had a deck check, and at least one has had none.

    Among equals the order holds still for the round, and players cannot work it out.
    """
    checked = Q(seats__player__in=DeckCheck.objects.values("player"))
    pods = outstanding_pods(round_).annotate(
        checked=Count("seats", filter=checked), unchecked=Count("seats", filter=~checked)
    )
    rows = list(pods.filter(unchecked__gt=0).values_list("checked", "uid", "table"))
    fewest = min((count for count, _, _ in rows), default=0)
    shuffled = sorted(
        (salted_hmac("deck check", uid).digest(), table) for n, uid, table in rows if n == fewest
    )
    return sorted(table for _, table in shuffled[:most])


def unseated_players(tournament: Tournament, round_: Round | None, search: str) -> QuerySet[Player]:
    """Return the players whom a search finds and who have no seat in the round."""
    found = named(tournament.players.all(), search).order_by("search_name")
    return found.exclude(pk__in=seats_on_floor(round_).values("player")) if round_ else found


@dataclass(frozen=True)
class Record:
    """A seat, with what a judge should know before ruling on its player."""

    line: Line
    penalties: Sequence[Penalty]
    deck_checked: bool
    forfeit: Penalty | None  # The one that cost them this round.
    checked_members: Collection[str] = ()  # The UIDs of those in a team who have had a deck check.

    @property
    def is_absent(self) -> bool:
        return self.forfeit is not None and self.forfeit.kind == Penalty.Kind.NO_SHOW


def records_at(table: Table) -> list[Record]:
    players = table.players.values()
    checked = defaultdict(set)
    for player, member in DeckCheck.objects.filter(player__in=players).values_list("player", "member_uid"):
        checked[player].add(member)
    penalties, forfeits = defaultdict(list), {}
    for penalty in Penalty.objects.filter(player__in=players).order_by("pk"):
        penalties[penalty.player_id].append(penalty)
        if penalty.forfeit and penalty.round_number == table.round.number:
            forfeits[penalty.player_id] = penalty
    return [
        Record(
            line,
            penalties[line.player.pk],
            bool(checked[line.player.pk]),
            forfeits.get(line.player.pk) if line.penalized else None,
            checked[line.player.pk] - {""},
        )
        for line in table.lines
    ]
