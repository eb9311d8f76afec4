"""Tables with their seats, result and reports, as pages and commands see them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from rulebook.config import Config
from tournaments.core.loading import GAME_COLUMNS, frozen_game
from tournaments.judging.queries.penalties import game_losses_by_seat
from tournaments.models import Game, Mark, Player, Pod, Report, Seat
from tournaments.results.queries.table_choices import Choice, TableChoices
from tournaments.results.queries.table_text import TableText

__all__ = ["Choice", "Line", "Table", "load_table", "load_tables"]


@dataclass(frozen=True)
class Line:
    """One seat as a page shows it, with the buttons that make it the winner."""

    number: int
    player: Player
    outcome: str
    penalized: bool
    choices: Sequence[Choice]
    side: str  # Where the seat stands for one.


class Table(TableText, TableChoices):
    """A pod loaded with its seats, games and reports. Its fields are those of `TableState`."""

    @cached_property
    def lines(self) -> list[Line]:
        return [
            Line(
                seat.number,
                seat.player,
                Seat.Outcome.LOSS if seat.player.uid in self.penalized else seat.outcome,
                seat.player.uid in self.penalized,
                [choice for choice in self.choices if choice.winner is seat.player],
                self.sides.get(seat.player.uid, ""),
            )
            for seat in self.seats
        ]


def load_tables(config: Config, pods: Iterable[Pod]) -> list[Table]:
    """Return the pods as tables, in a few queries however many they are. Each should come with its round."""
    pods = list(pods)
    ids = [pod.pk for pod in pods]
    seats, games, reports = defaultdict(list), defaultdict(list), defaultdict(list)
    in_order = Seat.objects.filter(pod__in=ids).select_related("player").order_by("number")
    seated = list(in_order.defer("player__decklist", "player__extra"))
    for seat in seated:
        seats[seat.pod_id].append(seat)
    game_losses = game_losses_by_seat(seated)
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
        )
        for pod in pods
    ]


def load_table(config: Config, pod: Pod) -> Table:
    return load_tables(config, [pod])[0]
