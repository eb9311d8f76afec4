"""An event's tiebreakers as its settings have them: which apply, in what order and within what limits."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

from rulebook.config import Config
from rulebook.messages import Message, RuleError, gettext_noop
from rulebook.params import Kind, Param, Values, resolve
from rulebook.phases import Phase, has_open_play, phases_with_rounds, scoring_phases
from rulebook.rulesets import RULESETS
from scoring.base import Scoring
from scoring.registry import SCORINGS
from scoring.round_robin.ranking import columns_in
from scoring.tiebreakers import TIEBREAKERS, Tiebreaker
from scoring.tiebreakers.settings import CAP, DROPPED_CAP, FLOOR, FREEZE, ORDER, POINTS_ONLY, setting_notes

_LIMITS = (FLOOR.name, CAP.name, DROPPED_CAP.name, FREEZE.name)
# The scoring parameters that bear on tiebreakers alone. `tiebreakers` chooses between two orders for pods.
TIEBREAK_SETTINGS = (ORDER.name, POINTS_ONLY.name, "tiebreakers", *_LIMITS)


@dataclass(frozen=True)
class Chain:
    config: Config
    scoring: Scoring

    @classmethod
    def of(cls, config: Config) -> "Chain | None":
        """None where the scoring is unknown, has no tiebreakers, as with wagers, or works out its own."""
        scoring = SCORINGS.get(config.scoring_logic)
        if scoring is None or not any(param.name == ORDER.name for param in scoring.params):
            return None
        columns = scoring.columns(resolve(scoring.params, config.scoring_params))
        return cls(config, scoring) if all(column.key in TIEBREAKERS for column in columns) else None

    @cached_property
    def params(self) -> dict[str, Param]:
        """Those of `TIEBREAK_SETTINGS` that the scoring has."""
        return {param.name: param for param in self.scoring.params if param.name in TIEBREAK_SETTINGS}

    @cached_property
    def values(self) -> dict[str, object]:
        return resolve(self.params.values(), self.config.scoring_params)

    @property
    def values_in_use(self) -> dict[str, object]:
        """Without the limits that nothing reads."""
        unread = set(_LIMITS).difference(param.name for param in self.limits)
        return {name: value for name, value in self.values.items() if name not in unread}

    @cached_property
    def by_phase(self) -> list[tuple[Phase, tuple[Tiebreaker, ...]]]:
        """Each phase before the playoff, with its tiebreakers in the order they apply."""
        params = resolve(self.scoring.params, self.config.scoring_params)
        return [
            (phase, tuple(TIEBREAKERS[column.key] for column in columns_in(phase, self.scoring, params)))
            for phase in phases_with_rounds(self.config) or scoring_phases(self.config)[:1]
        ]

    @property
    def tiebreakers(self) -> tuple[Tiebreaker, ...]:
        """Those of the last phase, which decide the cut or the winner."""
        return self.by_phase[-1][1]

    @property
    def order(self) -> list[str]:
        return [each.name for each in self.tiebreakers]

    @property
    def unused(self) -> list[Tiebreaker]:
        """Those that suit the event, and could be added."""
        ruleset = RULESETS.get(self.config.ruleset)
        tally = ruleset.tally(self.config) if ruleset else None
        offered = [TIEBREAKERS[key] for key in self.params[ORDER.name].choices]
        if has_open_play(self.config):
            offered = [each for each in offered if not each.reads_round_numbers]
        return [each for each in offered if each not in self.tiebreakers and each.suits(tally)]

    @cached_property
    def limits(self) -> list[Param]:
        """The floor, the caps and the freeze, as far as a tiebreaker in use reads them."""
        read = {name for _, chain in self.by_phase for each in chain for name in each.settings}
        return [self.params[name] for name in _LIMITS if name in read]

    @property
    def notes(self) -> list[Message]:
        """The limits in force, as sentences."""
        params = resolve(self.scoring.params, self.config.scoring_params)
        notes = {n.template: n for _, chain in self.by_phase for each in chain for n in each.notes(params)}
        return [*notes.values(), *setting_notes(params, (param.name for param in self.limits))]

    @property
    def differs_by_phase(self) -> bool:
        return any(chain != self.tiebreakers for _, chain in self.by_phase)

    def with_values(self, values: Values) -> "Chain":
        return Chain(
            replace(self.config, scoring_params={**self.config.scoring_params, **values}), self.scoring
        )

    def as_in(self, scoring_params: Values) -> "Chain":
        """The same event with another's tiebreakers."""
        return self.with_values(resolve(self.params.values(), scoring_params))

    def ranks_as(self, other: "Chain") -> bool:
        """Whether the two chains of one event must give the same standings, however they are spelled."""
        return (self.by_phase, self._exact_limits) == (other.by_phase, other._exact_limits)

    @property
    def _exact_limits(self) -> dict[str, object]:
        values = ((param, self.values[param.name]) for param in self.limits)
        return {p.name: Fraction(str(v)) if p.kind is Kind.RATIO and v else v for p, v in values}

    @property
    def as_first_released(self) -> "Chain":
        """What a program makes of the event if it knows none of the parameters that a file may leave out."""
        return self.with_values({name: p.default for name, p in self.params.items() if p.omit_default})

    @property
    def is_chosen(self) -> bool:
        """Whether the event ranks in a way that only those parameters can say."""
        return not self.ranks_as(self.as_first_released)

    def check_limits(self) -> None:
        exact = self._exact_limits
        for cap in (CAP, DROPPED_CAP):
            value, floor = exact.get(cap.name), exact.get(FLOOR.name)
            if isinstance(value, Fraction) and isinstance(floor, Fraction) and value < floor:
                raise RuleError(
                    "cap_below_floor",
                    gettext_noop("“%(name)s” is %(cap)s, which is below the floor of %(floor)s."),
                    name=Message(str(cap.label)),
                    cap=self.values[cap.name],
                    floor=self.values[FLOOR.name],
                )


def has_chosen_tiebreakers(config: Config) -> bool:
    return (chain := Chain.of(config)) is not None and chain.is_chosen


def check_changed_limits(before: Config, config: Config) -> None:
    """Refuse a cap below the floor, unless the event came with it and its tiebreakers are left alone."""
    differ = any(
        before.scoring_params.get(name) != config.scoring_params.get(name) for name in TIEBREAK_SETTINGS
    )
    if differ and (chain := Chain.of(config)):
        chain.check_limits()
