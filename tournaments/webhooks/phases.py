"""The message about a cut between phases, or the groups drawn for the next one."""

from collections.abc import Sequence
from itertools import groupby

from rulebook.advancing import cuts_made
from rulebook.messages import Message
from rulebook.phases import Phase, phase_at
from tournaments.core.text import translated
from tournaments.models import GroupSeat, Player, Tournament
from tournaments.webhooks.changes import Step
from tournaments.webhooks.payloads import Payload, about_event, about_player


def phase_news(tournament: Tournament, steps: Sequence[Step]) -> Payload | None:
    """Return who plays the next round and in which groups, if the steps changed that before it has begun."""
    cuts = {
        (step[side] or {}).get("cut_after")
        for step in steps
        for side in ("before", "after")
        if step["model"] == "player"
    } - {None}
    has_moved_seats = any(step["model"] == "groupseat" for step in steps)
    if not (cuts or has_moved_seats):
        return None
    config, played = tournament.config, tournament.rounds.published().count()
    phase = phase_at(config, played + 1)
    is_ahead = phase.first_round == played + 1
    if not (played in cuts or (has_moved_seats and is_ahead)):
        return None
    is_cut = played in cuts_made(config) or tournament.players.filter(cut_after=played).exists()
    field = tournament.players.filter(status=Player.Status.ACTIVE).order_by("search_name")
    return about_event(tournament) | {
        "round": {"number": played + 1},
        "phase": {
            "number": phase.number,
            "format": phase.format.name,
            "label": translated(phase.format.label),
        },
        "went_on": list(map(about_player, field)) if is_cut else [],
        "groups": _groups(tournament, phase) if is_ahead else [],
    }


def _groups(tournament: Tournament, phase: Phase) -> list[Payload]:
    seats = GroupSeat.objects.filter(player__tournament=tournament, phase=phase.number)
    return [
        {
            "number": number,
            "title": translated(Message(phase.format.group_label, {"number": number})),
            "players": [about_player(seat.player) for seat in group],
        }
        for number, group in groupby(
            seats.select_related("player").order_by("group", "seat"), key=lambda seat: seat.group
        )
    ]
