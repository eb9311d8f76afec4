"""A pod of open play as rows, in the round that stores it."""

from collections.abc import Sequence

from django.db.models import Max
from django.utils import timezone

from pairing.open_play import Floor
from rulebook.config import OPEN_PLAY_LOGIC
from rulebook.messages import Message, gettext_noop
from tournaments.core.actions import Action
from tournaments.core.credentials import new_uid
from tournaments.core.editing import Edit
from tournaments.core.errors import ConflictError
from tournaments.core.lookups import current_round
from tournaments.core.text import listed
from tournaments.history.commands.reversal import Step
from tournaments.models import Player, Pod, Round, Seat
from tournaments.open_play.commands.entries import entries_for


def store_pod(
    edit: Edit,
    floor: Floor,
    players: Sequence[Player],
    bracket: int,
    reason: Message,
    table: int | None = None,
) -> Pod:
    """Seat these players in order, at this table or else at a free one."""
    place = floor.start([player.uid for player in players], table)
    if place is None and floor.free_tables:
        raise no_more_rounds()
    if place is None:
        raise ConflictError(
            "no_free_table", gettext_noop("Every usable table is taken. Widen the range in the settings.")
        )
    number, table = place
    round_ = storing_round(edit, number)
    pod = Pod(
        round=round_,
        uid=new_uid(),
        position=next_position(round_),
        table=table,
        cap=len(players),
        version=edit.fresh_version,
        started_at=timezone.now(),
        bracket=bracket,
        reason=reason.to_json(),
    )
    edit.add([pod])
    edit.add([Seat(pod=pod, round=round_, player=player, number=n) for n, player in enumerate(players, 1)])
    for entry in entries_for(edit, [player for player in players if player.is_active]):
        edit.update(entry, accepts=[], parted="")
    return pod


def no_more_rounds() -> ConflictError:
    template = gettext_noop("This event can store no more games. Finish it, and start another.")
    return ConflictError("no_more_rounds", template)


def storing_round(edit: Edit, number: int) -> Round:
    """Return the round with this number, adding it if it is new."""
    if found := edit.tournament.rounds.published().filter(number=number).first():
        return found
    new = Round(tournament=edit.tournament, uid=new_uid(), number=number, logic=OPEN_PLAY_LOGIC)
    return edit.add([new])[0]


def next_position(round_: Round) -> int:
    return int(round_.pods.aggregate(last=Max("position", default=-1))["last"]) + 1


def remove_empty_rounds(edit: Edit) -> None:
    """Remove the last rounds of open play for as long as they store nothing."""
    while (last := current_round(edit.tournament)) and last.logic == OPEN_PLAY_LOGIC:
        if last.pods.exists() or last.marks.exists():
            return
        edit.remove([last])


def without_shared_rounds(steps: Sequence[Step]) -> list[Step]:
    """Return an entry's steps, less the adding of a round that later pods have come to share.

    Undoing a pod's start then leaves those alone.
    """
    added = [step for step in steps if step["before"] is None]
    rounds = [s["pk"] for s in added if s["model"] == "round" and s["after"].get("logic") == OPEN_PLAY_LOGIC]
    own_pods = [step["pk"] for step in added if step["model"] == "pod"]
    shared = set(
        Pod.objects.filter(round__in=rounds).exclude(pk__in=own_pods).values_list("round", flat=True)
    )
    return [step for step in steps if not (step["model"] == "round" and step["pk"] in shared)]


def record_pod(
    edit: Edit,
    action: Action,
    template: str,
    pod: Pod,
    players: Sequence[Player],
    *,
    told: Sequence[Player] = (),
    reason: str = "",
) -> None:
    """Record a change to the pod of `players`, whom `template` names. It also concerns those `told`."""
    edit.record(
        action,
        Message(template, {"names": listed(players)}),
        players={*players, *told},
        round_number=pod.round.number,
        table=pod.table,
        reason=reason,
    )
