"""A proposal as its page shows it."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.functional import Promise
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from pairing.repair import Way
from tournaments.models import Mark, Tournament
from tournaments.repair.queries import repairs
from tournaments.repair.queries.plans import Case, Move
from tournaments.repair.queries.scenes import Proposal

TABLES_SHOWN = 40

_TITLES: dict[str, Promise] = {
    Way.AS_IT_IS: gettext_lazy("Move nobody else"),
    Way.FILL: gettext_lazy("Fill the empty seats"),
    Way.NEW_TABLE: gettext_lazy("Open a table"),
    Way.MEET_THE_BYE: gettext_lazy("Bring in the player with the bye"),
    Way.BYE: gettext_lazy("Give a bye"),
    Way.CASCADE: gettext_lazy("Seat them with the fewest moves"),
    Way.EXCHANGE: gettext_lazy("Swap the affected players"),
    Way.PAIR_AGAIN: gettext_lazy("Pair the free tables again"),
    Way.POSTPONE: gettext_lazy("Play the match in a later round"),
    repairs.NEXT_ROUND: gettext_lazy("Join next round"),
    repairs.WITH_LOSSES: gettext_lazy("Join next round, with a loss for each round missed"),
    repairs.PLAY_ON: gettext_lazy("The table plays on, and a player left alone wins"),
    repairs.LEAVE: gettext_lazy("Leave the pairings as they are"),
}


@dataclass(frozen=True)
class Sitter:
    name: str
    points: str
    moves: bool  # Away from this table in "before", and to it in "after".


@dataclass(frozen=True)
class Shown:
    tournament: Tournament
    proposal: Proposal

    @property
    def title(self) -> Promise:
        plan = self.proposal.plan
        if plan.correction and plan.correction.seeds_differ:
            return gettext_lazy("Correct the result and keep the seeds")
        return _TITLES[self.proposal.way]

    @property
    def token(self) -> str:
        return self.proposal.plan.seal(self.tournament)

    @property
    def has_wide_gap(self) -> bool:
        return bool(self.proposal.price.overreach) and self.proposal.plan.case is not Case.CORRECTION

    @property
    def tables(self) -> list[tuple[int, list[Sitter], list[Sitter]]]:
        return [
            (table, self._sitters(before, after), self._sitters(after, before))
            for table, before, after in self.proposal.plan.tables[:TABLES_SHOWN]
        ]

    @property
    def more_tables(self) -> int:
        return max(0, len(self.proposal.plan.tables) - TABLES_SHOWN)

    @property
    def moves(self) -> list[tuple[str, str, str]]:
        """Each moved player's name, old place and new place.

        It is empty where the tables alone are too many to show.
        """
        plan = self.proposal.plan
        moves = [] if self.more_tables else sorted(plan.moves, key=lambda move: move.uid not in plan.subjects)
        return [
            (self.proposal.names[move.uid], *_places(move))
            for move in moves
            if (move.table_before, move.mark_before) != (move.table_after, move.mark_after)
        ]

    def _sitters(self, uids: Sequence[str], other_side: Sequence[str]) -> list[Sitter]:
        names, points = self.proposal.names, self.proposal.points
        return [
            Sitter(names[uid], f"{round(points[uid], 1):g}" if uid in points else "", uid not in other_side)
            for uid in uids
        ]


def _places(move: Move) -> tuple[str, str]:
    def place(table: int | None, mark: str) -> str:
        if table:
            return _("Table %(number)s") % {"number": table}
        return str(Mark.Kind(mark).label) if mark else _("Not paired")

    return place(move.table_before, move.mark_before), place(move.table_after, move.mark_after)
