"""Players' entries in the queue, for the commands that change them."""

from collections.abc import Sequence

from rulebook.messages import Message, RuleError, gettext_noop
from tournaments.core.actions import Action
from tournaments.core.editing import Edit, refuse_if_waiting
from tournaments.core.text import listed
from tournaments.models import Player, QueueEntry


def entries_for(edit: Edit, players: Sequence[Player]) -> list[QueueEntry]:
    """Return each player's entry, adding those that are missing. Refuse anyone who is not being paired."""
    for player in players:
        refuse_if_waiting(player)
    if out := [player for player in players if not player.is_active]:
        raise RuleError("not_active", gettext_noop("Not being paired: %(names)s."), names=listed(out))
    found = {e.player_id: e for e in QueueEntry.objects.filter(player__in=players).select_related("player")}
    found |= {e.player_id: e for e in edit.add([QueueEntry(player=p) for p in players if p.pk not in found])}
    return [found[player.pk] for player in players]


def take_out(edit: Edit, players: Sequence[Player]) -> list[Player]:
    """Take players out of the queue and away from their friends. Return those for whom that is new."""
    entries = QueueEntry.objects.filter(player__in=players).select_related("player").order_by("pk")
    return [e.player for e in entries if edit.update(e, queued=False, party=0, accepts=[], parted="")]


def step_out(edit: Edit, players: Sequence[Player]) -> None:
    """Take players out of the queue, as a history entry of its own."""
    if left := take_out(edit, players):
        message = Message(gettext_noop("Out of the queue: %(names)s."), {"names": listed(left)})
        edit.record(Action.QUEUE, message, players=left, affects_play=False)
