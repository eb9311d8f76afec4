"""The state of the round that every repair starts from, and the proposal that it ends in."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from pairing import Compromise, repair
from rulebook import snapshot
from rulebook.messages import gettext_noop
from tournaments.core.errors import ConflictError
from tournaments.core.loading import MARK_LISTS, consistent_read, load_snapshot
from tournaments.core.lookups import current_round, names_by_uid
from tournaments.models import Mark, Round, Tournament
from tournaments.repair.queries.plans import Case, Move, Places, Plan, TableChange, basis_of
from tournaments.rounds.queries.locks import locked_tables
from tournaments.rounds.queries.manual_changes import fixed_by_hand
from tournaments.rounds.queries.progress import refuse_in_open_play


@dataclass(frozen=True)
class Proposal:
    way: str
    plan: Plan
    price: repair.Price
    compromises: Sequence[Compromise]
    names: Mapping[str, str]
    points: Mapping[str, float]  # Before this round. Empty in the first.


@dataclass(frozen=True)
class Scene:
    """The latest round at one moment, as the mistake in question leaves it."""

    round: Round
    event: snapshot.Tournament
    locked: set[int]
    names: Mapping[str, str]
    statuses: Mapping[str, str]
    basis: str

    @property
    def published(self) -> snapshot.Round:
        return self.event.rounds[-1]

    @cached_property
    def situation(self) -> repair.Situation:
        refuse_in_open_play(self.round)
        if self.round.format.knocks_out:
            raise ConflictError(
                "playoff_seeded",
                gettext_noop(
                    "The cut is made, so nobody joins or is replaced: a pod plays short, and an opponent "
                    "advances. To cut again, first take back the playoff rounds."
                ),
            )
        return repair.situation_of(self.event, self.locked, fixed_by_hand(self.round).byes)

    def with_rounds(self, change: Callable[[snapshot.Round], snapshot.Round]) -> "Scene":
        return replace(self, event=replace(self.event, rounds=tuple(map(change, self.event.rounds))))

    def leaving_seats(self, case: Case, way: str, **details: Any) -> Proposal:
        plan = Plan(case, self.published.uid, self.basis, **details)
        return Proposal(way, plan, repair.Price(), (), self.names, {})

    def proposal(
        self, case: Case, way: str, after: snapshot.Round, price: repair.Price, **details: Any
    ) -> Proposal:
        """Return the proposal that leads to `after`.

        Anyone else with no place sits out, so that every player is accounted for.
        """
        inputs, old = self.situation.inputs, Places(self.published)
        placed = {*after.outcomes, *after.sitting_out, *after.disabled}
        new = Places(marked(after, [p.uid for p in self.event.active_players if p.uid not in placed]))
        tables = tuple(
            TableChange(table, old.tables.get(table, ()), new.tables.get(table, ()))
            for table in sorted(old.tables.keys() | new.tables)
            if old.tables.get(table) != new.tables.get(table)
        )
        concerned = {*details.get("subjects", ()), *(uid for change in tables for uid in change.after)}
        moves = tuple(
            Move(player.uid, self.statuses.get(player.uid, ""), *old.of(player.uid), *new.of(player.uid))
            for player in self.event.players
            if player.uid in concerned or old.of(player.uid) != new.of(player.uid)
        )
        plan = Plan(case, self.published.uid, self.basis, tables=tables, moves=moves, **details)
        points = {entrant.uid: entrant.points for entrant in inputs.entrants if inputs.number > 1}
        return Proposal(way, plan, price, repair.compromises_in(self.situation, after), self.names, points)


def scene_of(tournament: Tournament, new_names: Sequence[str] = ()) -> Scene:
    with consistent_read():
        round_ = current_round(tournament)
        if round_ is None or round_.unfilled:
            raise ConflictError(
                "no_round",
                gettext_noop("No round is being played. Change the players or the draft pairings instead."),
            )
        return Scene(
            round_,
            load_snapshot(tournament.pk).event,
            locked_tables(round_),
            names_by_uid(tournament),
            dict(tournament.players.values_list("uid", "status")),
            basis_of(round_, new_names),
        )


def marked(
    round_: snapshot.Round, uids: Collection[str], kind: Mark.Kind = Mark.Kind.SITTING_OUT
) -> snapshot.Round:
    """Return the round with this mark for these players, in place of any that they had."""
    lists: dict[str, Any] = {
        MARK_LISTS[place]: tuple(uid for uid in getattr(round_, MARK_LISTS[place]) if uid not in uids)
        + (tuple(uids) if place == kind else ())
        for place in Mark.PLACES
    }
    return replace(round_, **lists)
