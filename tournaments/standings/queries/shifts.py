"""How two versions of an event differ in their standings and their cuts, for previews."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from pairing.advancing import passed_over
from pairing.playoffs.group_seeding import with_groups_apart
from rulebook import snapshot
from rulebook.advancing import cuts_made
from rulebook.divisions import by_division
from scoring import Standings

Cuts = tuple[list[str], list[str]]  # Who makes the cut, in order: before the change, and after it.


@dataclass(frozen=True)
class Shift:
    """One player's standing, before and after."""

    uid: str
    name: str
    points: tuple[str, str]
    rank: tuple[int, int]
    in_cut: tuple[bool, bool]

    @property
    def crosses_cut(self) -> bool:
        return self.in_cut[0] != self.in_cut[1]

    @property
    def changes_points(self) -> bool:
        return self.points[0] != self.points[1]


class Reseed(NamedTuple):
    """A frozen seed that the new standings would give to someone else."""

    seed: int
    now: str
    earned: str


def in_cut(
    event: snapshot.Tournament, standings: Standings, seeds: Sequence[str], returning: Sequence[str] = ()
) -> list[str]:
    """Return who makes the cut, in order. Once it is made, only those who were there to make it count.

    The cuts of several divisions follow one another, as their seeds do.
    """
    return [
        uid
        for name, view in by_division(event).items()
        if view.playoff_rounds or not event.playoff_rounds
        for uid in _in_own_cut(view, standings.of_division(name), seeds, returning)
    ]


def _in_own_cut(
    event: snapshot.Tournament, standings: Standings, seeds: Sequence[str], returning: Sequence[str]
) -> list[str]:
    own = {player.uid for player in event.own_players}
    seeds = [uid for uid in seeds if uid in own]
    eligible = {player.uid for player in event.active_players}.union(returning)
    if event.playoff_rounds:
        dropped = {player.uid for player in event.players if player.status is snapshot.Status.DROPPED}
        eligible = (eligible | dropped).difference(event.playoff_rounds[0].dropped).union(seeds)
    cut = tuple(uid for uid in standings.swiss_order if uid in eligible)[: len(seeds) or event.config.top_cut]
    return list(with_groups_apart(cut, standings))


def shifts_between(names: Mapping[str, str], before: Standings, after: Standings, cuts: Cuts) -> list[Shift]:
    """Return those whose points or rank differ, in the new order."""
    shown = after.points_column.format
    was_in, is_in = map(set, cuts)
    everyone = (
        Shift(
            row.uid,
            names[row.uid],
            (shown(old.points), shown(row.points)),
            (old.rank, row.rank),
            (row.uid in was_in, row.uid in is_in),
        )
        for row, old in ((row, before.row_of[row.uid]) for row in after.rows)
    )
    return [s for s in everyone if s.changes_points or s.rank[0] != s.rank[1]]


def reseeds(
    names: Mapping[str, str], seeds: Sequence[str], cuts: Cuts, event: snapshot.Tournament | None = None
) -> list[Reseed]:
    """Given the `event`, seeds are compared and numbered within each of its divisions."""
    views = by_division(event).values() if event else ()
    found = []
    for own in [{player.uid for player in view.own_players} for view in views] or [set(names)]:
        seeded, was, now = ([uid for uid in uids if uid in own] for uids in (seeds, *cuts))
        found += [
            Reseed(place, names[frozen], names[earned])
            for place, (frozen, earned) in enumerate(zip(seeded, now, strict=False), 1)
            if frozen != earned and was != now
        ]
    return found


def new_winners(event: snapshot.Tournament, before: Standings, after: Standings) -> list[str]:
    """Return who would newly be first where a finished event, or a division of it, had no playoff."""
    firsts = (
        [own.rows[0].uid for own in (before.of_division(name), after.of_division(name)) if own.rows]
        for name, view in by_division(event).items()
        if event.finished and not view.playoff_rounds
    )
    return [uids[-1] for uids in firsts if len(set(uids)) > 1]


def newly_passed_over(event: snapshot.Tournament, changed: snapshot.Tournament, number: int) -> Iterator[str]:
    """Yield those whom a cut after round `number` or later benched, and who would now have gone on."""
    for after in cuts_made(event.config):
        if number <= after <= len(event.rounds):
            already = passed_over(event, after)
            yield from (uid for uid in passed_over(changed, after) if uid not in already)
