"""How Golden ranks the players. Unlike Cobra and Podium, it counts a bye's points but not its round."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from interchange.netrunner.exporting import is_decided, matches
from interchange.places import Comparison, in_order_of
from rulebook.snapshot import Tournament
from scoring import Standings


def opponents_in(event: Tournament) -> dict[str, list[str]]:
    """By UID, from the Swiss matches that have a result."""
    opponents: dict[str, list[str]] = {player.uid: [] for player in event.players}
    for round_ in event.swiss_rounds:
        for pod in matches(round_):
            if is_decided(round_, pod):
                first, second = pod.players
                opponents[first].append(second)
                opponents[second].append(first)
    return opponents


def as_golden_ranks(event: Tournament, standings: Standings) -> Comparison:
    """The order that Golden shows on opening the event's file, beside the Swiss standings."""
    points = {row.uid: Fraction(row.points) for row in (*standings.rows, *standings.disqualified)}
    opponents = opponents_in(event)
    sos = _means({uid: points[uid] / len(met) for uid, met in opponents.items() if met}, opponents)
    esos = _means(sos, opponents)
    order = in_order_of({uid: (-points[uid], -sos[uid], -esos[uid]) for uid in points}, standings.swiss_order)
    return Comparison(event, "Golden", order, standings.swiss_order)


def _means(values: Mapping[str, Fraction], opponents: Mapping[str, Sequence[str]]) -> dict[str, Fraction]:
    return {
        uid: sum((values[other] for other in met), Fraction()) / (len(met) or 1)
        for uid, met in opponents.items()
    }
