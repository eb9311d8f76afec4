"""What a scoring has to say about itself."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from rulebook.divisions import plan_of
from rulebook.messages import Message
from rulebook.params import Param, Values, resolve
from rulebook.snapshot import Outcome, Status, Tournament
from scoring.arithmetic import Arithmetic
from scoring.explanation import Section
from scoring.open_play import uncounted_games
from scoring.phases import fresh_start
from scoring.round_robin.leavers import without_struck_matches
from scoring.sheets import Array, Sheet
from scoring.standings import Column, Row, Value
from scoring.swiss import Swiss

Progress = Callable[[float], None]  # Told what share of the work is done.

# By UID, then by the player's outcome in one round: the fewest and the most points they can end on.
# The entry for `Outcome.PENDING` holds whatever happens.
Bounds = Mapping[str, Mapping[Outcome, tuple[float, float]]]

TABLE_OUTCOMES = (Outcome.WIN, Outcome.DRAW, Outcome.LOSS)


def ignore_progress(done: float) -> None:
    """For callers with nobody to tell."""


@dataclass(frozen=True, slots=True)
class Scores:
    """Sequences run parallel to `Swiss.uids`."""

    points: Sequence[int | float]
    tiebreakers: Mapping[str, Sequence[Value]] = field(default_factory=dict)  # By column key.
    notes: tuple[Message, ...] = ()
    estimate: bool = False
    workings: Mapping[str, list[float]] = field(default_factory=dict)

    def tiebreakers_at(self, index: int) -> dict[str, Value]:
        return {key: values[index] for key, values in self.tiebreakers.items()}


class Scoring(ABC):
    name: str  # As the log writes it.
    label: str
    pod_sizes: tuple[int, ...]  # Those it suits.
    params: tuple[Param, ...]
    points_column: Column
    rulesets: tuple[str, ...] = ()  # The names of the games that it is the only scoring of, and is only for.
    takes_adjustments: bool = False  # Whether `Player.adjustment` counts.
    caps_games: bool = False  # Whether it can leave out the games past a format's `counted_games`.
    adjusts_tiebreakers: bool = False  # Whether it also counts where a tiebreaker reads a player's points.

    def columns(self, params: Values) -> tuple[Column, ...]:
        """The tiebreakers, in the order they apply."""
        return ()

    def own_columns(self, params: Values) -> tuple[Column, ...]:
        """Those of `columns` that do not rest on the opponents, and so still tell where all meet all."""
        return ()

    @abstractmethod
    def score(self, swiss: Swiss, progress: Progress) -> Scores: ...

    @abstractmethod
    def round_worth(self, params: Values) -> float:
        """The points a round that make a point rate of 100%."""

    def win_margin(self, params: Values, pod_size: int) -> float:
        """About how far one win puts a player ahead of those they beat."""
        return self.round_worth(params)

    def hurried(self) -> "Scoring":
        """For a page that cannot wait: the same scoring, giving an estimate where exactness takes long."""
        return self

    @abstractmethod
    def sections(self, swiss: Swiss, row: Row, workings: Sequence[float]) -> Iterable[Section]:
        """How each number in the row was reached."""

    def points(self, swiss: Swiss, sheets: Sequence[Sheet]) -> Array:
        """Those that these first rounds give, before any adjustment."""
        return next(self.simulate(swiss, sheets))

    def points_in(self, swiss: Swiss, sheets: Sequence[Sheet], arithmetic: Arithmetic) -> Array:
        """The same in this arithmetic, which matters where they are not whole numbers."""
        return self.points(swiss, sheets)

    def stacks(self, swiss: Swiss, workings: Sequence[float]) -> tuple[float, ...]:
        return ()

    @abstractmethod
    def simulate(self, swiss: Swiss, sheets: Sequence[Sheet]) -> Iterator[Array]:
        """Points and then each tiebreaker, as `score` gives them, for many versions of all the rounds."""

    def simulation_cost(self, rounds: int) -> float:
        """The work of `simulate` for one player and version, where a round of fixed points is 1."""
        return rounds

    def simulation_notes(self, params: Values, rounds: int) -> tuple[Message, ...]:
        """Where `simulate` only approaches `score`."""
        return ()

    @abstractmethod
    def bounds(self, swiss: Swiss, number: int, unpaired: int) -> Bounds | None:
        """Limits that hold for certain, by outcome in round `number`, with `unpaired` rounds to come.

        None if there are none to give. Then no place in the cut counts as proven.
        """

    def swiss(self, tournament: Tournament, as_of: int | None = None) -> Swiss:
        config = tournament.config
        uids = [player.uid for player in tournament.players]
        adjusted = [player for player in tournament.players if player.adjustment]
        rounds = tournament.swiss_rounds[:as_of][: tournament.swiss_length]
        divided = tournament.players if tournament.division or plan_of(tournament) else ()
        skipped = fresh_start(config, len(rounds))
        return Swiss(
            config,
            resolve(self.params, config.scoring_params),
            uids,
            without_struck_matches(tournament, rounds)[skipped:],
            {player.uid: player.adjustment for player in adjusted},
            {player.uid: player.adjustment_reason for player in adjusted},
            uncounted_games(config, rounds) if self.caps_games else {},
            skipped,
            divisions={p.uid: config.division_of(p.division) for p in divided},
            disqualified=[p.uid for p in tournament.players if p.status is Status.DISQUALIFIED],
            unfilled=tournament.open_round.number if tournament.open_round else None,
        )
