"""What other tiebreakers would do to the standings, the cut and the winner."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import scoring
from pairing.advancing import split_field
from pairing.playoffs.course import Course
from rulebook import snapshot
from rulebook.advancing import phase_with_next_line
from rulebook.divisions import by_division
from scoring import Standings
from tournaments.core.snapshot_cache import cached_snapshot
from tournaments.events.configuration.changing import changed
from tournaments.models import Tournament
from tournaments.standings.queries.shifts import (
    Cuts,
    Reseed,
    Shift,
    in_cut,
    newly_passed_over,
    reseeds,
    shifts_between,
)
from tournaments.tiebreakers.queries.choices import chain_of


class Named(NamedTuple):
    uid: str
    name: str


@dataclass(frozen=True)
class Effect:
    """On one division, or on an event that has none. Each pair is before and after."""

    division: str
    standings: Standings  # With the other tiebreakers.
    shifts: Sequence[Shift]  # Those who cross the cut line, then by rank.
    has_line: bool  # A cut is still to be made from these standings.
    winner: tuple[Named | None, Named | None]  # If the event ends as it stands.
    level: tuple[int, int]  # How many players are level with another on everything.
    new_tie: Sequence[Named]  # Those newly level across the cut line, or for first place.
    seeds: Sequence[Reseed]  # Frozen ones, which stay as they are.

    @property
    def changes_winner(self) -> bool:
        return self.winner[0] != self.winner[1]

    @property
    def entering(self) -> list[str]:
        return [shift.name for shift in self.shifts if shift.in_cut == (False, True)]

    @property
    def leaving(self) -> list[str]:
        return [shift.name for shift in self.shifts if shift.in_cut == (True, False)]


@dataclass(frozen=True)
class Preview:
    revision: int  # The play revision that it holds for.
    rounds: int = 0
    outstanding: int = 0  # Tables with no result.
    effects: Sequence[Effect] = ()  # Empty until a round counts.
    passed_over: Sequence[Named] = ()  # Those who would have survived a cut between phases.
    has_unfrozen_playoff: bool = False  # One from another program, which follows the standings.

    @property
    def moved(self) -> int:
        return sum(len(effect.shifts) for effect in self.effects)

    @property
    def changes_winner(self) -> bool:
        return any(effect.changes_winner for effect in self.effects)

    @property
    def changes_cut(self) -> bool:
        return any(effect.entering or effect.leaving for effect in self.effects)


def as_settings(values: Mapping[str, Any]) -> dict[str, Any]:
    return {f"scoring_params.{name}": value for name, value in values.items()}


def preview_tiebreakers(tournament: Tournament, values: Mapping[str, Any]) -> Preview:
    """Return the effect of these scoring parameters, which are checked as saving them would be."""
    loaded = cached_snapshot(tournament)
    event = loaded.event
    chain_of(event.config)  # Refuses wagers, which are too slow to score while a page waits.
    other = replace(event, config=changed(event.config, as_settings(values)))
    if not event.swiss_rounds:
        return Preview(loaded.play_revision)
    before, after = (scoring.compute_standings(each, hurried=True) for each in (event, other))
    views, names = by_division(other), event.display_names
    return Preview(
        loaded.play_revision,
        rounds=len(event.swiss_rounds),
        outstanding=sum(len(round_.pending_pods) for round_ in event.swiss_rounds),
        effects=[
            _effect((view, views[name]), before.of_division(name), after.of_division(name))
            for name, view in by_division(event).items()
        ],
        passed_over=[Named(uid, names[uid]) for uid in newly_passed_over(event, other, 1)],
        has_unfrozen_playoff=bool(event.playoff_rounds) and not event.seeds,
    )


def _effect(
    versions: tuple[snapshot.Tournament, snapshot.Tournament], before: Standings, after: Standings
) -> Effect:
    event, other = versions
    names = event.display_names
    cuts: Cuts = _going_on(event, before), _going_on(other, after)
    shifts = shifts_between(names, before, after, cuts)
    seeds = Course(event, before).seeds if event.playoff_rounds and event.seeds else ()
    was, now = scoring.winner(event, before), scoring.winner(other, after)
    old_tie, tie = _open_tie(event, before, cuts[0]), _open_tie(other, after, cuts[1])
    return Effect(
        event.division,
        after,
        sorted(shifts, key=lambda shift: not shift.crosses_cut),
        has_line=bool(cuts[0]),
        winner=(Named(was, names[was]) if was else None, Named(now, names[now]) if now else None),
        level=(_level(before), _level(after)),
        new_tie=[Named(uid, names[uid]) for uid in tie if {*tie} != {*old_tie}],
        seeds=reseeds(names, seeds, (in_cut(event, before, seeds), in_cut(other, after, seeds))),
    )


def _going_on(event: snapshot.Tournament, standings: Standings) -> list[str]:
    """Return those above the next line that these standings decide, or nobody if there is none."""
    if event.playoff_rounds or event.finished:
        return []
    phase = phase_with_next_line(event.config, standings.as_of)
    if phase is None or (event.swiss_length or event.config.n_rounds) <= phase.last_round:
        return in_cut(event, standings, ())
    if phase.advancement is None or phase.has_advanced:
        return []
    return [row.uid for row in split_field(event, standings, phase.advancement)[0]]


def _open_tie(event: snapshot.Tournament, standings: Standings, going_on: Sequence[str]) -> Sequence[str]:
    """Return those in an unsettled tie across the line under `going_on`, or else for first place."""
    if event.playoff_rounds:
        return ()
    active = {player.uid for player in event.active_players}
    contenders = [row for row in standings.rows if row.uid in active or not going_on]
    tie = scoring.open_tie(standings, contenders, len(going_on) or 1, event.settled_ties)
    return tie.uids if tie else ()


def _level(standings: Standings) -> int:
    figures = Counter(
        (row.out_after, row.group and row.group.number, row.points, *row.tiebreakers.values())
        for row in standings.rows
    )
    return sum(count for count in figures.values() if count > 1)
