"""The Swiss rounds. A file does not say how many games a round had, and may list a player twice in one."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from interchange.imported import Warnings
from interchange.netrunner.filed import Entrants, FiledRound
from interchange.nrtm.pairings import Pairing, Seat
from rulebook.messages import gettext_noop
from rulebook.rulesets.netrunner import WIN


def as_matches(pairings: Sequence[Pairing]) -> list[Pairing]:
    """Two games of the same players, one on each side, are one match. Beside those, two byes are one."""
    games = {pairing.players: pairing for pairing in pairings if pairing.corp}
    if not any(players[::-1] in games for players in games if len(set(players)) == 2):
        return list(pairings)
    matches: list[Pairing] = []
    halves: dict[tuple[str, ...], int] = {}
    for pairing in pairings:
        is_half = pairing.corp or len(pairing.seats) == 1
        if is_half and (index := halves.pop(pairing.players[::-1], None)) is not None:
            first = matches[index]
            matches[index] = replace(
                first, seats=tuple(map(_on_both_sides, first.seats, pairing.seats[::-1]))
            )
            continue
        if is_half:
            halves[pairing.players] = len(matches)
        matches.append(pairing)
    return matches


def _on_both_sides(*seats: Seat) -> Seat:
    points = [seat.points for seat in seats if seat.points is not None]
    by_side = {seat.role: seat.points for seat in seats}
    total = sum(points) if points else None
    return Seat(seats[0].uid, "", total, as_corp=by_side.get("corp"), as_runner=by_side.get("runner"))


def is_single_sided(rounds: Iterable[Sequence[Pairing]]) -> bool:
    """By what most matches give in all, or else by whether games have sides, or else by what a bye gives."""
    pairings = [pairing for round_ in rounds for pairing in round_]
    sums = [pairing.points for pairing in pairings if len(pairing.seats) == 2 and pairing.points]
    if 2 * sum(points > WIN for points in sums) > len(sums):
        return False
    most = max((pairing.points for pairing in pairings), default=0)
    return any(pairing.corp for pairing in pairings) or most == WIN


def filed_rounds(
    pairings: Sequence[Pairing], entrants: Entrants, single_sided: bool, warnings: Warnings
) -> Iterator[FiledRound]:
    """One round. A player's second result in it gets a round before it, so that it counts as in Cobra."""
    rounds = [FiledRound()]
    free_from: dict[str, int] = {}
    for pairing in sorted(pairings, key=lambda pairing: not pairing.is_reported):
        if index := max((free_from.get(uid, 0) for uid in pairing.players), default=0):
            warnings.add(
                gettext_noop(
                    "%(place)s: “%(name)s” is paired twice in this round, so this result has an extra round."
                )
                if pairing.is_reported
                else gettext_noop(
                    "%(place)s: “%(name)s” is paired twice in this round. "
                    "This pairing has no result, and was left out."
                ),
                place=pairing.node.place,
                name=next(entrants.players[uid].name for uid in pairing.players if uid in free_from),
            )
            if not pairing.is_reported:
                continue
        if index == len(rounds):
            rounds.append(FiledRound())
        rounds[index].check_free(pairing.node, pairing.players, entrants)
        if len(pairing.seats) == 2:
            rounds[index].seat(pairing.swiss_table(single_sided=single_sided))
        elif pairing.seats:
            rounds[index].give_bye(pairing.players[0], pairing.seats[0].points)
        free_from |= dict.fromkeys(pairing.players, index + 1)
    return reversed(rounds)
