"""How the Swiss rounds have treated each player."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache

from rulebook.config import SWISS, Config
from rulebook.rulesets import RULESETS
from rulebook.rulesets.commander import SEAT_WIN_RATES, seat_win_rates
from rulebook.seats import NO_HISTORY, seat_values
from rulebook.snapshot import Outcome, Pod, Round, Tournament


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
    def bias(self) -> int:
        """Where seats are sides: games on the first less games on the second."""
        return sum(1 if seat[0] == 1 else -1 for seat in self.seats if seat)

    @property
    def repeats(self) -> int:
        return len(self.opponents) - len(set(self.opponents))

    @property
    def repeated_seats(self) -> int:
        seats = [seat[0] for seat in self.seats if seat]
        return len(seats) - len(set(seats))


def sides_at(config: Config, stage: int = SWISS) -> tuple[str, ...]:
    """The marked names of the sides, where the seats of this stage are sides."""
    ruleset = RULESETS.get(config.ruleset)
    return ruleset.sides if ruleset and ruleset.seats_are_sides(config, stage) else ()


def by_side(pod: Pod) -> tuple[str, ...]:
    """The players of a one-game match as they played it, which a report may say was not as they sat."""
    first = pod.games[0].first_side if pod.games else None
    return pod.players[::-1] if pod.players[1:] == (first,) else pod.players


def states_sides(pod: Pod) -> bool:
    return any(game.first_side for game in pod.games)


def sided_games(rounds: Iterable[Round]) -> list[tuple[str, ...]]:
    """Who had the first side and who the second. A match of two games, one on each, favours nobody.

    Nor does a game of the cut's first round whose report does not say which side the better seed chose.
    """
    rounds = list(rounds)
    chosen = next((round_ for round_ in rounds if not round_.is_swiss), None)
    pods = (pod for round_ in rounds for pod in round_.pods if round_ is not chosen or states_sides(pod))
    return [by_side(pod) for pod in pods if len(pod.players) == 2 and len(pod.games) < 2]


def rotating_seat_rates(config: Config) -> tuple[float, ...]:
    """Each seat's win rate, or nothing in a game whose seats are not rotated."""
    rotates = config.ruleset in RULESETS and SEAT_WIN_RATES in RULESETS[config.ruleset].game_params
    return tuple(seat_win_rates(config)) if rotates else ()


def fairness(tournament: Tournament) -> Mapping[str, History]:
    """Every player's seats, short pods, byes and repeat opponents over the Swiss rounds."""
    rounds = tournament.swiss_rounds
    rates = rotating_seat_rates(tournament.config) or (1.0,) * max(tournament.config.pod_sizes)
    values_at = cache(lambda size: seat_values(size, rates))
    has_sides = bool(sides_at(tournament.config, SWISS))
    histories = {player.uid: History([None] * len(rounds)) for player in tournament.players}
    for index, round_ in enumerate(rounds):
        for uid in round_.byes:
            histories[uid].byes += round_.outcomes[uid] is Outcome.BYE
        for pod in round_.pods:
            size = len(pod.players)
            players = by_side(pod) if has_sides else pod.players
            for seat, (uid, value) in enumerate(zip(players, values_at(size), strict=True)):
                history = histories[uid]
                history.seats[index] = (seat + 1, size)
                history.opponents += players[:seat] + players[seat + 1 :]
                history.games += 1
                history.seat_total += value
                history.short_pods += size < tournament.config.pod_sizes[0]
    return histories
