"""How the Swiss rounds have treated each player."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache

from rulebook.config import Config
from rulebook.rulesets import RULESETS
from rulebook.rulesets.commander import SEAT_WIN_RATES, seat_win_rates
from rulebook.seats import NO_HISTORY, seat_values
from rulebook.snapshot import Outcome, Tournament


@dataclass(slots=True)
class History:
    seats: list[tuple[int, int] | None]  # For each round, the seat (from 1) and the pod's size.
    opponents: list[str] = field(default_factory=list)  # Once for each meeting.
    games: int = 0
    seat_total: float = 0.0
    short_pods: int = 0
    byes: int = 0

    @property
    def mean_seat_value(self) -> float:
        return self.seat_total / self.games if self.games else NO_HISTORY

    @property
    def repeats(self) -> int:
        return len(self.opponents) - len(set(self.opponents))


def rotating_seat_rates(config: Config) -> tuple[float, ...]:
    """Each seat's win rate, or nothing in a game whose seats are not rotated."""
    rotates = config.ruleset in RULESETS and SEAT_WIN_RATES in RULESETS[config.ruleset].game_params
    return tuple(seat_win_rates(config)) if rotates else ()


def fairness(tournament: Tournament) -> Mapping[str, History]:
    """Every player's seats, short pods, byes and repeat opponents over the Swiss rounds."""
    rounds = tournament.swiss_rounds
    rates = rotating_seat_rates(tournament.config) or (1.0,)
    values_at = cache(lambda size: seat_values(size, rates))
    histories = {player.uid: History([None] * len(rounds)) for player in tournament.players}
    for index, round_ in enumerate(rounds):
        for uid in round_.byes:
            histories[uid].byes += round_.outcomes[uid] is Outcome.BYE
        for pod in round_.pods:
            size = len(pod.players)
            for seat, (uid, value) in enumerate(zip(pod.players, values_at(size), strict=True)):
                history = histories[uid]
                history.seats[index] = (seat + 1, size)
                history.opponents += pod.players[:seat] + pod.players[seat + 1 :]
                history.games += 1
                history.seat_total += value
                history.short_pods += size < tournament.config.pod_sizes[0]
    return histories
