"""How a round differs from what its inputs and seed give."""

from dataclasses import dataclass

from rulebook.messages import Message, gettext_noop
from rulebook.snapshot import Round


@dataclass(frozen=True, slots=True)
class Difference:
    uid: str
    expected: Message
    actual: Message


def differences(expected: Round, actual: Round) -> tuple[Difference, ...]:
    """One for each player whose table, seat or bye differs. A game loss is a ruling, and is left out."""
    before, after = _places(expected), _places(actual)
    nowhere = Message(gettext_noop("Not paired"))
    return tuple(
        Difference(uid, before.get(uid, nowhere), after.get(uid, nowhere))
        for uid in before | after
        if before.get(uid) != after.get(uid)
    )


def _places(round_: Round) -> dict[str, Message]:
    seats = {
        uid: Message(gettext_noop("Table %(table)s, seat %(seat)s"), {"table": pod.table, "seat": seat})
        for pod in round_.pods
        for seat, uid in enumerate(pod.players, 1)
    }
    return seats | dict.fromkeys(round_.byes, Message(gettext_noop("Bye")))
