"""Standings joined to the players they name, for pages."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from pairing.advancing import split_field
from rulebook.phases import phase_at
from scoring import Row, Standings
from scoring.standings import GroupPlace
from tournaments.core.search import named
from tournaments.core.snapshot_cache import cached_snapshot
from tournaments.divisions.queries.plans import plan_in
from tournaments.models import Player, Tournament
from tournaments.standings.queries.computed import Computed


@dataclass(frozen=True)
class Ranked:
    player: Player
    row: Row
    standings: Standings  # With divisions, those of the player's own.

    @property
    def group(self) -> GroupPlace | None:
        return self.standings.place_of(self.row)

    @property
    def place(self) -> int:
        """The rank, or while the standings go by group the place in that."""
        return self.group.rank if self.group else self.row.rank

    @property
    def heading(self) -> str:
        """What the row is listed under, while the standings go by group or by division."""
        if self.row.division:
            return self.row.division
        if self.group:
            return _("Group %(number)s") % {"number": self.group.number}
        return _("In no group") if self.standings.by_group and not self.row.out_after else ""

    @property
    def points(self) -> str:
        return self.standings.points_column.format(self.row.points)

    @property
    def record(self) -> str:
        """Wins, losses and draws, as other tournament software publishes them: a bye is a win."""
        return f"{self.row.wins + self.row.byes}-{self.row.losses}-{self.row.draws}"

    @property
    def has_played(self) -> bool:
        """Whether the player has a result. Until then, their rank says nothing."""
        return any((self.row.wins, self.row.byes, self.row.losses, self.row.draws))

    @property
    def tiebreakers(self) -> list[str]:
        """A dash stands for one that the phase in which the player went out did not have."""
        values = self.row.tiebreakers
        return [c.format(values[c.key]) if c.key in values else "\N{EN DASH}" for c in self.standings.columns]

    @property
    def labelled_tiebreakers(self) -> list[tuple[str, str]]:
        return labelled_values(self.standings, self.row)


def ranked(tournament: Tournament, standings: Standings, rows: Iterable[Row]) -> list[Ranked]:
    """Join the rows to their players, leaving out anyone removed since the standings were computed."""
    rows = list(rows)
    found = tournament.players.filter(uid__in=[row.uid for row in rows]).defer("decklist", "extra")
    players = {player.uid: player for player in found}
    parts = standings.by_division()
    return [
        Ranked(players[row.uid], row, parts.get(row.division or "", standings))
        for row in rows
        if row.uid in players
    ]


def matching_rows(tournament: Tournament, standings: Standings, search: str) -> Sequence[Row]:
    if not search:
        return standings.rows_as_shown
    found = set(named(tournament.players.all(), search).values_list("uid", flat=True))
    return [row for row in standings.rows_as_shown if row.uid in found]


def standing_of(player: Player, standings: Standings | None) -> Ranked | None:
    row = standings.row_of.get(player.uid) if standings and standings.as_of else None
    return Ranked(player, row, standings.of_division(row.division)) if standings and row else None


def leaders(tournament: Tournament, computed: Computed[Standings]) -> list[Ranked]:
    """Return the first three of each division that has a winner, or nobody if the standings are stale."""
    if computed.value is None or computed.stale:
        return []
    won = (own for own in computed.value.by_division().values() if own.has_winner)
    return ranked(tournament, computed.value, [row for own in won for row in own.rows[:3]])


def last_in_cut(tournament: Tournament, standings: Standings) -> str | None:
    """Return the UID just above the cut line. Players who left give up their place, unless seeded."""
    cut = plan_in(tournament).cut_of(standings.rows[0].division or "") if standings.rows else 0
    gone = tournament.players.exclude(status=Player.Status.ACTIVE).filter(seed=None)
    skipped = set(gone.values_list("uid", flat=True))
    contenders = [row.uid for row in standings.rows if row.uid not in skipped]
    return contenders[cut - 1] if 0 < cut < len(contenders) else None


def last_going_on(tournament: Tournament, standings: Standings) -> set[str]:
    """Return the UID just above the line in each group, until those who go on have played again."""
    phase, event = phase_at(tournament.config, standings.as_of), cached_snapshot(tournament).event
    if phase.advancement is None or len(event.rounds) > phase.last_round:
        return set()
    staying = split_field(event, standings, phase.advancement)[0]
    return set({row.group.number: row.uid for row in staying if row.group}.values())


def labelled_values(standings: Standings, row: Row) -> list[tuple[str, str]]:
    """Return the row's tiebreakers, each with its label, for where there is no room for columns."""
    columns = standings.earlier_columns.get(row.out_after or 0, standings.columns)
    return [(column.label, column.format(row.value(column))) for column in columns]
