"""How a round differs from what its inputs and seed give."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from rulebook.messages import Message, gettext_noop
from rulebook.snapshot import Round


@dataclass(frozen=True, slots=True)
class Difference:
    uid: str
    expected: Message
    actual: Message


def differences(expected: Round, actual: Round, gone: Collection[str] = ()) -> tuple[Difference, ...]:
    """One for each player whose table, seat or bye differs. A match loss is a ruling, and is left out.

    The entries that are `gone` are taken out of `expected` first.
    """
    before, after = _places(_without(expected, gone, actual.forfeits)), _places(actual)
    nowhere = Message(gettext_noop("Not paired"))
    return tuple(
        Difference(uid, before.get(uid, nowhere), after.get(uid, nowhere))
        for uid in before | after
        if before.get(uid) != after.get(uid)
    )


def _without(round_: Round, gone: Collection[str], forfeits: Collection[str]) -> Round:
    """Later seats move up, and a player left alone has a bye unless they have forfeited."""
    pods = [replace(pod, players=tuple(uid for uid in pod.players if uid not in gone)) for pod in round_.pods]
    emptied = [
        pod for pod, was in zip(pods, round_.pods, strict=True) if len(pod.players) < 2 <= len(was.players)
    ]
    alone = [uid for pod in emptied for uid in pod.players if uid not in forfeits]
    return replace(
        round_,
        pods=tuple(pod for pod in pods if pod not in emptied),
        byes=tuple(uid for uid in (*round_.byes, *alone) if uid not in gone),
    )


def _places(round_: Round) -> dict[str, Message]:
    seats = {
        uid: Message(gettext_noop("Table %(table)s, seat %(seat)s"), {"table": pod.table, "seat": seat})
        for pod in round_.pods
        for seat, uid in enumerate(pod.players, 1)
    }
    return seats | dict.fromkeys(round_.byes, Message(gettext_noop("Bye")))
