"""Who is still playing. The snapshot says so on each player; the log, in its last round's lists."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from rulebook.divisions import by_division
from rulebook.snapshot import Round, Status, Tournament
from scoring.third_place import third_place_match

_GONE = (Status.DROPPED, Status.DISQUALIFIED)


def last_round_as_of_now(tournament: Tournament) -> Round:
    """The last round, with lists that take in the drops and returns since it was paired."""
    last = tournament.rounds[-1]
    status = {player.uid: player.status for player in tournament.players}
    dropped = [uid for uid in (*last.dropped, *status) if status[uid] in _GONE]
    # In the playoff this list also holds those who missed the cut, whose status is still active.
    disabled = [uid for uid in last.disabled if not last.is_swiss or status[uid] is not Status.ACTIVE]
    disabled += [uid for uid in status if status[uid] is Status.BENCHED]
    # Other programs rank a round's winners first, which would put third place above the final's loser.
    for third in filter(None, map(third_place_match, by_division(tournament).values())):
        disabled += [uid for uid in third.players if uid not in dropped]
    return replace(last, dropped=tuple(dict.fromkeys(dropped)), disabled=tuple(dict.fromkeys(disabled)))


def statuses(tournament: Tournament, noted: Mapping[str, Status]) -> dict[str, Status]:
    """Each player's status by the lists. What our own key has `noted` counts where they leave room for it."""
    if not tournament.rounds:
        return {player.uid: noted.get(player.uid, Status.ACTIVE) for player in tournament.players}
    last = tournament.rounds[-1]
    dropped, disabled = set(last.dropped), set(last.disabled)
    benched = {uid for round_ in tournament.swiss_rounds[-1:] for uid in round_.disabled}

    def possible(uid: str) -> Sequence[Status]:
        """The likeliest first."""
        if uid in dropped:
            return _GONE
        if uid not in disabled:
            return (Status.ACTIVE,)
        if last.is_swiss:
            return (Status.BENCHED,)
        return (Status.BENCHED, Status.ACTIVE) if uid in benched else (Status.ACTIVE, Status.BENCHED)

    options = {player.uid: possible(player.uid) for player in tournament.players}
    return {uid: noted[uid] if noted.get(uid) in each else each[0] for uid, each in options.items()}
