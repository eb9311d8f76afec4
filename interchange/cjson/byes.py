"""Golden writes no row for a bye, so the byes are found from the points that no match explains."""

from collections.abc import Collection, Sequence

from interchange.cjson.values import BYE_POINTS
from interchange.imported import Warnings
from interchange.netrunner.building import points_in
from interchange.netrunner.filed import Entrants, FiledRound
from rulebook.messages import gettext_noop
from rulebook.snapshot import Player, Status


def infer_byes(
    entrants: Entrants, rounds: Sequence[FiledRound], flagged: Collection[str], warnings: Warnings
) -> None:
    """Golden clears every `bye` flag when it opens a file, so one that is off says nothing."""
    scored = points_in(rounds, BYE_POINTS, as_filed=True)
    uncertain = []
    for uid, points in entrants.stated_points.items():
        spare = points - scored[uid]
        count = max(spare // BYE_POINTS, uid in flagged and spare > 0)
        missed = [round_ for round_ in rounds if uid not in round_.present]
        if count >= len(missed):
            for round_ in missed:
                round_.give_bye(uid)
        elif count > 0:
            uncertain.append((entrants.players[uid], count))
    # These come last, since the certain byes show which rounds still lack one.
    for player, count in uncertain:
        chosen = sorted(_likeliest_first(player, rounds)[:count])
        for index in chosen:
            rounds[index].give_bye(player.uid)
        warnings.add(
            gettext_noop(
                "“%(name)s” missed several rounds, and the file does not say which held a bye. "
                "Podium chose round %(rounds)s; the standings are the same either way."
            ),
            name=player.name,
            rounds=", ".join(str(index + 1) for index in chosen),
        )


def _likeliest_first(player: Player, rounds: Sequence[FiledRound]) -> list[int]:
    """The rounds that the player missed. Golden pairs everyone from when they join until they drop."""
    entered = [index for index, round_ in enumerate(rounds) if player.uid in round_.present]
    if player.status is Status.ACTIVE:
        entered.append(len(rounds))
    first, last = min(entered, default=0), max(entered, default=0)
    missed = [index for index, round_ in enumerate(rounds) if player.uid not in round_.present]
    return sorted(missed, key=lambda i: (max(0, first - i, i - last), bool(rounds[i].byes), i))
