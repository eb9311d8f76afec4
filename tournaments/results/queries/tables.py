"""Tables with their seats, result and reports, as pages and commands see them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from rulebook.config import Config
from rulebook.messages import RuleError, gettext_noop
from rulebook.rulesets import RULESETS
from rulebook.snapshot import outcome_of
from rulebook.tallies import places_at
from tournaments.core.loading import GAME_COLUMNS, consistent_read, frozen_game
from tournaments.core.lookups import find_pod, find_round
from tournaments.judging.queries.penalties import game_losses_by_seat, seat_penalties_of
from tournaments.models import Game, Mark, Player, Pod, Report, Seat, TeamMember, Tournament
from tournaments.results.queries.table_choices import Choice, TableChoices
from tournaments.results.queries.table_text import TableText

__all__ = ["Choice", "Line", "Table", "find_seat", "load_table", "load_tables", "table_at"]


@dataclass(frozen=True)
class Line:
    """One seat as a page shows it, with the buttons that make it the winner."""

    number: int
    player: Player
    outcome: str
    penalized: bool
    choices: Sequence[Choice]
    side: str  # Where the seat stands for one.
    name: str  # The player's, or in a seat's match the member's.
    members: Sequence[TeamMember]
    tally: str = ""  # Their score or place in the result.


class Table(TableText, TableChoices):
    """A pod loaded with its seats, games and reports. Its fields are those of `TableState`."""

    @cached_property
    def lines(self) -> list[Line]:
        return [
            Line(
                seat.number,
                seat.player,
                Seat.Outcome.LOSS
                if seat.player.uid in self.penalized
                else outcome_of(seat.player.uid, self.result, self.games).value,
                seat.player.uid in self.penalized,
                [choice for choice in self.choices if choice.winner is seat.player],
                self.sides.get(seat.player.uid, ""),
                self.name_of(seat.player.uid),
                self.members.get(seat.player.uid, ()),
                self.number_for(seat.player.uid),
            )
            for seat in self.seats
        ]

    @property
    def lines_by_place(self) -> list[Line]:
        places = places_at(list(self.players), self.result, self.games, self.penalized)
        return sorted(self.lines, key=lambda line: places[line.player.uid])

    @property
    def takes_result(self) -> bool:
        """Whether its penalties leave a result to report."""
        return bool(self.choices or (self.tally and self.playing))


@consistent_read()
def load_tables(config: Config, pods: Iterable[Pod]) -> list[Table]:
    """Return the pods as tables, in a few queries however many they are. Each should come with its round.

    Pods that are not fetched yet are read at the same moment as their reports, so a form's version fits them.
    """
    pods = list(pods)
    ids = [pod.pk for pod in pods]
    seats, games, reports = defaultdict(list), defaultdict(list), defaultdict(list)
    in_order = Seat.objects.filter(pod__in=ids).select_related("player").order_by("number")
    seated = list(in_order.defer("player__decklist", "player__extra"))
    for seat in seated:
        seats[seat.pod_id].append(seat)
    ruleset = RULESETS.get(config.ruleset)
    members = _members_of(seated) if ruleset and ruleset.team_size > 1 else {}
    plays_by_seat = ruleset and ruleset.seat_ruleset
    game_losses = {} if plays_by_seat else game_losses_by_seat(seated)
    seat_penalties = seat_penalties_of(seated) if plays_by_seat else {}
    for pod_id, *game in (
        Game.objects.filter(pod__in=ids).order_by("number").values_list("pod", *GAME_COLUMNS)
    ):
        games[pod_id].append(frozen_game([seat.player.uid for seat in seats[pod_id]], *game))
    for report in Report.objects.filter(pod__in=ids, state=Report.State.OPEN).order_by("pk"):
        reports[report.pod_id].append(report)
    losses = Mark.objects.filter(round__in={pod.round_id for pod in pods}, kind=Mark.Kind.GAME_LOSS)
    penalized = set(losses.values_list("round", "player"))
    return [
        Table(
            pod,
            pod.round,
            config,
            seats[pod.pk],
            games[pod.pk],
            reports[pod.pk],
            frozenset(s.player.uid for s in seats[pod.pk] if (pod.round_id, s.player_id) in penalized),
            [seat.player.uid for seat in seats[pod.pk] for _ in range(game_losses.get(seat.pk, 0))],
            {s.player.uid: members[s.player_id] for s in seats[pod.pk] if s.player_id in members},
            [penalty for seat in seats[pod.pk] for penalty in seat_penalties.get(seat.pk, ())],
        )
        for pod in pods
    ]


def _members_of(seats: Sequence[Seat]) -> dict[int, list[TeamMember]]:
    members = defaultdict(list)
    for member in TeamMember.objects.filter(player__in={s.player_id for s in seats}).only(
        "player", "uid", "seat", "name"
    ):
        members[member.player_id].append(member)
    return members


def load_table(config: Config, pod: Pod) -> Table:
    return load_tables(config, [pod])[0]


@consistent_read()
def table_at(tournament: Tournament, number: int, table: int) -> Table:
    return load_table(tournament.config, find_pod(find_round(tournament, number), table))


def find_seat(table: Table, seat: int) -> Table:
    """Return one seat's match, or for 0 the whole table. Refuse a seat that the table does not have."""
    if not 0 <= seat <= len(table.seat_matches):
        raise RuleError("no_such_seat", gettext_noop("This table has no match in that seat."))
    return table.at_seat(seat)
