"""Figures that look only at finished pods: ScoringDefault's tiebreakers, and the log's export fields."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from rulebook.config import Config
from rulebook.rulesets.commander import seat_win_rates
from rulebook.seats import NO_HISTORY, seat_values
from rulebook.snapshot import Pod, Round
from scoring.exact import Averager, ratio

Seat = tuple[int, int]  # Its index from 0, and the pod's size.


@dataclass(frozen=True, slots=True)
class PlayerStats:
    pods_won: int
    beaten: int  # Distinct players.
    point_rate: Fraction
    opponent_point_rate: Fraction
    opponents: int  # Distinct players.
    games: int  # Finished pods.
    average_seat: Fraction


def finished_pods(uid: str, rounds: Iterable[Round]) -> list[Pod]:
    return [pod for round_ in rounds if (pod := round_.pod_of.get(uid)) and pod.result]


def opponents_in(uid: str, pods: Iterable[Pod]) -> set[str]:
    return {other for pod in pods for other in pod.players} - {uid}


def won_by(uid: str, pods: Iterable[Pod]) -> list[Pod]:
    return [pod for pod in pods if pod.result == (uid,)]


def seat_in(uid: str, pod: Pod) -> Seat:
    return pod.players.index(uid), len(pod.players)


def exact_seat_values(config: Config, sizes: Iterable[int]) -> dict[Seat, Fraction]:
    rates = seat_win_rates(config)
    # Recovers the true ratio for rates of up to six decimals, so that 2/3 + 1/3 ties with 1 + 0.
    return {
        (seat, size): Fraction(value).limit_denominator(10**7)
        for size in sizes
        for seat, value in enumerate(seat_values(size, rates))
    }


def seat_averager(config: Config, rounds: Iterable[Round]) -> Averager[Seat]:
    sizes = {len(pod.players) for round_ in rounds for pod in round_.pods}
    return Averager(exact_seat_values(config, sizes), Fraction(NO_HISTORY))


def point_rate(points: float, possible: float, pods: Sequence[Pod]) -> Fraction:
    return ratio(points if pods else 0, possible)


def pod_stats(
    config: Config, rounds: Sequence[Round], points: Mapping[str, float], round_worth: float
) -> dict[str, PlayerStats]:
    pods_of = {uid: finished_pods(uid, rounds) for uid in points}
    rates = {uid: point_rate(points[uid], round_worth * len(rounds), pods) for uid, pods in pods_of.items()}
    opponent_rates = Averager(rates, Fraction(0))
    seats = seat_averager(config, rounds)
    stats = {}
    for uid, pods in pods_of.items():
        opponents, won = opponents_in(uid, pods), won_by(uid, pods)
        stats[uid] = PlayerStats(
            pods_won=len(won),
            beaten=len(opponents_in(uid, won)),
            point_rate=rates[uid],
            opponent_point_rate=opponent_rates.mean(opponents),
            opponents=len(opponents),
            games=len(pods),
            average_seat=seats.mean([seat_in(uid, pod) for pod in pods]),
        )
    return stats
