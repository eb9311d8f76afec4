"""One player's tables and results, round by round."""

from dataclasses import dataclass
from functools import cached_property

from tournaments.models import Mark, Player, Pod, Round, Tournament
from tournaments.results.queries.tables import Line, Table, load_tables


@dataclass(frozen=True)
class Appearance:
    round: Round
    player: Player
    table: Table | None
    mark: Mark | None  # A bye, a match loss or a round sat out.

    @cached_property
    def line(self) -> Line | None:
        lines = self.table.lines if self.table else []
        return next((line for line in lines if line.player == self.player), None)

    @property
    def opponents(self) -> list[Player]:
        return (
            [player for player in self.table.players.values() if player != self.player] if self.table else []
        )

    @property
    def score(self) -> str:
        return self.table.score_for(self.player.uid) if self.table else ""

    @property
    def sides_note(self) -> str:
        return self.table.sides_note_for(self.player.uid) if self.table else ""


def appearances(tournament: Tournament, player: Player, rounds: list[Round]) -> list[Appearance]:
    """Return the player's place in each of `rounds`. It has no table and no mark where they took no part."""
    by_id = {round_.pk: round_ for round_ in rounds}
    pods = list(Pod.objects.filter(seats__player=player, round__in=by_id))
    for pod in pods:
        pod.round = by_id[pod.round_id]
    tables = {table.round.pk: table for table in load_tables(tournament.config, pods)}
    marks = {mark.round_id: mark for mark in player.marks.filter(round__in=by_id, kind__in=Mark.PLACES)}
    return [Appearance(round_, player, tables.get(round_.pk), marks.get(round_.pk)) for round_ in rounds]


def career(tournament: Tournament, player: Player) -> list[Appearance]:
    played = appearances(tournament, player, list(tournament.rounds.published()))
    return [appearance for appearance in played if appearance.table or appearance.mark]
