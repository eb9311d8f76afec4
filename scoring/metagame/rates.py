"""A share of successes, with its uncertainty."""

import math
from dataclasses import dataclass
from statistics import NormalDist

FEWEST_TRIALS = 10  # With fewer, a rate is not compared with chance.
_Z = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True, slots=True)
class Rate:
    successes: int
    trials: int
    expected: float | None = None  # The rate that chance alone would give.

    @property
    def failures(self) -> int:
        return self.trials - self.successes

    @property
    def value(self) -> float | None:
        return self.successes / self.trials if self.trials else None

    @property
    def low(self) -> float:
        """The lower end of the 95% Wilson score interval."""
        return _lower_bound(self.successes, self.trials)

    @property
    def high(self) -> float:
        return 1 - _lower_bound(self.failures, self.trials)

    @property
    def is_small(self) -> bool:
        return self.trials < FEWEST_TRIALS

    @property
    def lean(self) -> int:
        """1 or -1 if enough trials put the whole interval above or below what is expected, and else 0."""
        if self.is_small or self.expected is None:
            return 0
        return (self.low > self.expected) - (self.high < self.expected)


def _lower_bound(successes: int, trials: int) -> float:
    if not successes:
        return 0.0
    spread = _Z * math.sqrt(successes * (trials - successes) / trials + _Z**2 / 4)
    return (successes + _Z**2 / 2 - spread) / (trials + _Z**2)
