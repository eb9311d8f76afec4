"""What a scoring has to say about itself."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from rulebook.messages import Message
from rulebook.params import Param, Values, resolve
from rulebook.snapshot import Tournament
from scoring.standings import Column, Value
from scoring.swiss import Swiss

Progress = Callable[[float], None]  # Told what share of the work is done.


@dataclass(frozen=True, slots=True)
class Scores:
    """Sequences run parallel to `Swiss.uids`."""

    points: Sequence[int | float]
    tiebreakers: Mapping[str, Sequence[Value]] = field(default_factory=dict)  # By column key.
    notes: tuple[Message, ...] = ()
    estimate: bool = False
    workings: Mapping[str, list[float]] = field(default_factory=dict)


class Scoring(ABC):
    name: str  # As the log writes it.
    label: str
    pod_sizes: tuple[int, ...]  # Those it suits.
    params: tuple[Param, ...]
    points_column: Column

    def columns(self, params: Values) -> tuple[Column, ...]:
        """The tiebreakers, in the order they apply."""
        return ()

    @abstractmethod
    def score(self, swiss: Swiss, progress: Progress) -> Scores: ...

    @abstractmethod
    def round_worth(self, params: Values) -> float:
        """The points a round that make a point rate of 100%."""

    def swiss(self, tournament: Tournament, as_of: int | None = None) -> Swiss:
        config = tournament.config
        uids = [player.uid for player in tournament.players]
        return Swiss(
            config, resolve(self.params, config.scoring_params), uids, tournament.swiss_rounds[:as_of]
        )
