"""What an event's divisions come to, read from head counts. An event with none takes no query."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property, partial

from django.db.models import Count, Q, QuerySet

from rulebook.config import SWISS, Config
from rulebook.divisions import DivisionPlan, plan_for, stage_in_cut, with_suggested_lengths
from tournaments.core.actions import Scope
from tournaments.core.event_cache import cached
from tournaments.models import Mark, Player, Round, Tournament

_IN_A_ROUND = (Scope.CLOCK, Scope.CALLS, Scope.TABLE, Scope.RESULT)


@dataclass(frozen=True)
class DivisionLine:
    """One division, as pages and the API list it."""

    name: str
    players: int  # Who are still in.
    paired_with: tuple[str, ...]
    rounds: int
    cut: int


@dataclass(frozen=True)
class Turnout:
    """Who has come. Counts go by `Player.division`, which may be blank."""

    config: Config
    entered: Counter[str]
    present: Counter[str]
    starters: Counter[str] | None = None  # Those whom round 1 paired, once it is published.

    @property
    def started(self) -> bool:
        return self.starters is not None

    @cached_property
    def plan(self) -> DivisionPlan:
        return plan_for(self.config, self.entered, self.present, started=self.started, starters=self.starters)

    @property
    def lines(self) -> list[DivisionLine]:
        return [self._line(division.name) for division in self.config.divisions]

    def _line(self, name: str) -> DivisionLine:
        plan, field = self.plan, self.plan.field_of(name)
        players = sum(n for stored, n in self.present.items() if self.config.division_of(stored) == name)
        together = field.divisions if field and name in field.divisions else ()
        others = tuple(other for other in together if other != name)
        return DivisionLine(name, players, others, plan.rounds_of(name), plan.cut_of(name))

    @property
    def too_small(self) -> list[str]:
        """The divisions whose field has players, but too few for a table."""
        fewest = min(self.config.pod_sizes)
        small = (field for field in self.plan.fields if self.plan.pairs_apart and 0 < field.players < fewest)
        return [name for field in small for name in field.divisions]

    @property
    def undivided(self) -> int:
        """How many of those who are still in have no division, and so count in the last."""
        return sum(n for stored, n in self.present.items() if self.config.division_of(stored) != stored)

    @cached_property
    def suggested(self) -> "Turnout | None":
        """The same with the usual rounds and cuts, unless it has those or it is too late for them."""
        if self.started or not self.plan or self.config.phase_settings:
            return None
        usual = replace(self, config=with_suggested_lengths(self.config, self.present))
        differs = any(
            own.players and own != other for own, other in zip(self.lines, usual.lines, strict=True)
        )
        return usual if differs else None


def turnout_of(tournament: Tournament) -> Turnout:
    if not tournament.settings.get("divisions"):
        return Turnout(tournament.config, Counter(), Counter())
    counts = cached(tournament, "turnout", partial(_count, tournament), ignores=_IN_A_ROUND)
    return Turnout(tournament.config, *counts)


def _count(tournament: Tournament) -> tuple[Counter[str], Counter[str], Counter[str] | None]:
    players = tournament.players.exclude(status__in=Player.WAITING)
    first = tournament.rounds.published().filter(unfilled=False).first()
    return (
        _by_division(players),
        _by_division(players.filter(status=Player.Status.ACTIVE)),
        _by_division(players.filter(_placed_in(first, [Mark.Kind.BYE]))) if first else None,
    )


def _by_division(players: QuerySet[Player]) -> Counter[str]:
    return Counter(dict(players.order_by().values_list("division").annotate(Count("pk"))))


def _placed_in(round_: Round, marks: Iterable[str]) -> Q:
    marked = round_.marks.filter(kind__in=marks)
    return Q(pk__in=round_.seats.values("player")) | Q(pk__in=marked.values("player"))


def plan_in(tournament: Tournament) -> DivisionPlan:
    """Return the plan, which is false unless two divisions have players."""
    return turnout_of(tournament).plan


def overall_config(tournament: Tournament) -> Config:
    """Return the settings with the longest division's rounds and the largest cut."""
    return plan_in(tournament).overall


def divisions_of(config: Config, stored: Iterable[str]) -> list[str]:
    """Return the divisions that players with these count in, youngest first."""
    found = set(map(config.division_of, stored))
    return [division.name for division in config.divisions if division.name in found]


def config_of_cut(tournament: Tournament, division: str) -> Config:
    plan = plan_in(tournament)
    return replace(plan.overall, top_cut=plan.cut_of(division))


def stage_of(round_: Round, division: str) -> int:
    """Return a division's own stage in a round. Side by side, a small cut can be at its final."""
    if round_.is_swiss or not plan_in(tournament := round_.tournament):
        return round_.stage
    first, seeded = cached(tournament, "cuts", partial(_cuts, tournament), ignores=_IN_A_ROUND)
    count = seeded[tournament.config.division_of(division)]
    own = stage_in_cut(config_of_cut(tournament, division), count, max(0, round_.number - first))
    return own or round_.stage


def _cuts(tournament: Tournament) -> tuple[int, Counter[str]]:
    """Return the number of the first playoff round, and how many of each division it has."""
    first = tournament.rounds.exclude(stage=SWISS).order_by("number").first()
    if first is None:
        return 0, Counter()
    players = tournament.players.filter(_placed_in(first, Mark.PLACES) | Q(seed__isnull=False))
    return first.number, Counter(
        map(tournament.config.division_of, players.values_list("division", flat=True))
    )
