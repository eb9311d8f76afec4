"""Phases that keep a schedule: how long they are, and what becomes of a table that staff broke up."""

from collections.abc import Sequence
from dataclasses import replace

from pairing.inputs import Arrangement, Grouping
from rulebook.config import Config
from rulebook.formats.base import Group
from rulebook.phases import Phase, groups_in, rounds_in, with_phase_length
from rulebook.schedule import most_swiss_rounds
from rulebook.snapshot import Tournament


def is_open(tournament: Tournament, phase: Phase) -> bool:
    """Whether a phase can still get rounds: the event is not finished, and nothing after it has begun."""
    has_moved_on = len(tournament.rounds) > phase.last_round or groups_in(tournament, phase.number + 1)
    return not (tournament.finished or tournament.playoff_rounds or phase.has_advanced or has_moved_on)


def room_for(config: Config, phase: Phase) -> int:
    """The most rounds that the other phases and the cut leave for this one."""
    return max(0, most_swiss_rounds(config) - config.n_rounds + phase.rounds)


def with_length_of(tournament: Tournament, phase: Phase, groups: Sequence[Group]) -> Config:
    """The settings with the length that these groups need, where they decide it."""
    config, present = tournament.config, {player.uid for player in tournament.active_players}
    played, room = rounds_in(tournament, phase), room_for(config, phase)
    rounds = phase.format.rounds_needed(phase.params, groups, played, present, room) if groups else None
    return with_phase_length(config, phase.number, rounds) if rounds else config


def with_stranded_placed(grouping: Grouping, arranged: Arrangement) -> Arrangement:
    """Give a place to those whose opponent staff put elsewhere, so that nobody is paired off the schedule.

    They have a bye if the opponent has a match loss. Otherwise they meet each other where they still
    have to, or rest.
    """
    placed = set(arranged.byes).union(arranged.game_losses, arranged.sitting_out, *arranged.groups)
    opponent = {one: other for table in grouping.tables for one, other in (table, table[::-1])}
    stranded = [uid for group in grouping.groups for uid in group if uid not in placed]
    byes = tuple(uid for uid in stranded if opponent.get(uid) in arranged.game_losses)
    # An opponent's bye settles their match, but only if neither of the two plays.
    free = {uid for uid in stranded if opponent.get(uid) not in arranged.byes}.difference(byes)
    tables = []
    for group, owed in zip(grouping.groups, grouping.owed, strict=True):
        for table in ((group[first], group[second]) for first, second in owed):
            if free.issuperset(table):
                free.difference_update(table)
                tables.append(table)
    busy = set(byes).union(*tables)
    return replace(
        arranged,
        byes=arranged.byes + byes,
        groups=(*arranged.groups, *tables),
        sitting_out=arranged.sitting_out + tuple(uid for uid in stranded if uid not in busy),
    )
