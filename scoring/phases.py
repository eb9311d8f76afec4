"""Standings in an event where a phase starts again from no points."""

from collections.abc import Iterator
from dataclasses import replace

from rulebook.config import Config
from rulebook.messages import Message, gettext_noop
from rulebook.phases import scoring_phases
from rulebook.snapshot import Status, Tournament


def fresh_start(config: Config, played: int) -> int:
    """How many of the first `played` scoring rounds no longer count."""
    if not config.phase_settings:
        return 0
    fresh = [phase for phase in scoring_phases(config)[1:] if phase.rounds and not phase.carries_points]
    return max((phase.first_round - 1 for phase in fresh if phase.first_round <= played), default=0)


def left_behind(tournament: Tournament, start: int) -> set[str]:
    """Those who are out of the event, and have had no place in it after round `start`."""
    went_on = set[str]().union(*({*r.outcomes, *r.sitting_out} for r in tournament.rounds[start:]))
    return {player.uid for player in tournament.players if player.status is not Status.ACTIVE} - went_on


def fresh_start_notes(config: Config, played: int) -> Iterator[Message]:
    if start := fresh_start(config, played):
        template = gettext_noop(
            "Points, records and tiebreakers started again in round %(number)s. "
            "Anyone who did not go on keeps the figures that they had, and ranks below those who did."
        )
        yield Message(template, {"number": start + 1})


def with_points_carried(tournament: Tournament) -> Tournament:
    """The event as if no phase had started afresh."""
    phases = tuple(replace(phase, carries_points=True) for phase in tournament.config.phase_settings)
    return replace(tournament, config=replace(tournament.config, phase_settings=phases))
