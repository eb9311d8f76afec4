"""A change by hand, or a repair, can undo what looking ahead gained."""

from collections.abc import Iterator

from pairing.duels.future import Future, looks_ahead, pairs_of
from pairing.groups import parts_of
from pairing.inputs import Inputs
from pairing.reviewing.compromises import Compromise, Kind
from rulebook.messages import Message, gettext_noop
from rulebook.snapshot import Round


def dead_ends(inputs: Inputs, before: Round, after: Round) -> Iterator[Compromise]:
    """One compromise if `before` left the later rounds of a small 1v1 field playable and `after` does not."""
    is_scheduled = inputs.grouping is not None and inputs.grouping.keeps_schedule
    if not inputs.is_swiss or inputs.pod_sizes != (2,) or is_scheduled:
        return
    parts = filter(looks_ahead, parts_of(inputs))
    if any(_is_playable(part, after) is False and _is_playable(part, before) for part in parts):
        text = gettext_noop("If everyone plays on, a later round will need a rematch or a repeat bye")
        yield Compromise(Kind.DEAD_END, None, (), Message(text), False)


def _is_playable(inputs: Inputs, round_: Round) -> bool | None:
    index_of = inputs.index_of
    pods = {pod.players for uid in index_of if (pod := round_.pod_of.get(uid))}
    tables = ([index_of[uid] for uid in players if uid in index_of] for players in pods)
    byes = (index_of[uid] for uid in round_.byes if uid in index_of)
    return Future(inputs).is_playable_after(pairs_of(tables, byes))
