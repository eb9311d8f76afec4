"""Keeping the groups sound when other commands change the players or the rounds."""

from collections.abc import Collection

import pairing
from rulebook.phases import groups_in, phase_at
from tournaments.core.editing import Edit
from tournaments.core.loading import load_snapshot
from tournaments.core.storing import store_group_seats
from tournaments.models import GroupSeat, Round


def remove_groups(edit: Edit, phases: Collection[int]) -> bool:
    """Remove the groups and clocks of the phases with these numbers. Return whether any had groups."""
    edit.remove(edit.tournament.phase_clocks.filter(phase__in=phases))
    return edit.remove(GroupSeat.objects.filter(player__tournament=edit.tournament, phase__in=phases))


def group_arrivals(edit: Edit, round_: Round) -> None:
    """Put those who have just come into the round in its groups, each with their opponent."""
    phase = phase_at(edit.tournament.config, round_.number, round_.stage)
    if phase.format.has_groups and not phase.format.keeps_schedule:
        event = load_snapshot(edit.tournament.pk).event
        if groups_in(event, phase.number):
            grouped = pairing.with_groups(event, phase, pairing.with_latecomers(event, phase))
            store_group_seats(edit, grouped.players)
