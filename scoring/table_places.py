"""The order of a playoff round whose tables report scores or places."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from rulebook.rulesets import RULESETS
from rulebook.snapshot import Round, Tournament
from rulebook.tallies import places_at
from scoring.base import ignore_progress
from scoring.fixed.points import FixedPoints
from scoring.registry import SCORINGS
from scoring.standings import Column, Value


def ranks_by_place(tournament: Tournament) -> bool:
    ruleset = RULESETS.get(tournament.config.ruleset)
    return ruleset is not None and ruleset.tally(tournament.config) is not None


@dataclass(frozen=True)
class TablePlaces:
    """A playoff round that is over. Place at the table counts first, and then the scoring over all games."""

    tournament: Tournament
    round: Round

    @classmethod
    def of(cls, tournament: Tournament, round_: Round) -> "TablePlaces | None":
        return cls(tournament, round_) if ranks_by_place(tournament) and not round_.pending_pods else None

    @cached_property
    def places(self) -> dict[str, int]:
        """Of those who played. Anyone with a match loss has none, and holds nobody down a place."""
        places: dict[str, int] = {}
        for pod in self.round.pods:
            playing = [uid for uid in pod.players if uid not in self.round.forfeits]
            places |= places_at(playing, pod.result, pod.games)
        return places

    @cached_property
    def totals(self) -> list[tuple[Column, dict[str, Value]]]:
        """The points and then each tiebreaker, counting the playoff up to this round."""
        scoring = SCORINGS.get(self.tournament.config.scoring_logic)
        if not isinstance(scoring, FixedPoints):
            return []  # Nothing is wagered in a playoff.
        swiss = scoring.swiss(self.tournament)
        columns = scoring.columns(swiss.params)
        played = [round_ for round_ in self.tournament.playoff_rounds if round_.number <= self.round.number]
        scores = scoring.score(replace(swiss, rounds=(*swiss.rounds, *played)), ignore_progress)
        values = [scores.points, *(scores.tiebreakers[column.key] for column in columns)]
        return [
            (column, {uid: own[swiss.index[uid]] for uid in self.places})
            for column, own in zip((scoring.points_column, *columns), values, strict=True)
        ]

    @cached_property
    def keys(self) -> Mapping[str, tuple[int, ...]]:
        """For sorting those who played, best first. The place is followed by a key for each of `totals`."""
        by_column = [column.sort_keys(list(values.values())) for column, values in self.totals]
        return dict(zip(self.places, zip(self.places.values(), *by_column, strict=True), strict=True))

    def ordered(self, order: Sequence[str]) -> list[str]:
        """Those who played, and then the rest. Whoever is level stays in the order given."""
        played = sorted((uid for uid in order if uid in self.places), key=self.keys.__getitem__)
        return [*played, *(uid for uid in order if uid not in self.places)]

    def separating(self, first: str, second: str) -> tuple[Column, Value, Value] | None:
        """The first of the `totals` in which two players differ."""
        keys = zip(self.totals, self.keys[first][1:], self.keys[second][1:], strict=True)
        differing = (total for total, mine, theirs in keys if mine != theirs)
        return next(((column, values[first], values[second]) for column, values in differing), None)
