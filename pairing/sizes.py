"""How many pods of each size a field makes, and how many byes are left over."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

from pairing.options import pairing_options
from rulebook.config import Config
from rulebook.messages import RuleError, gettext_noop
from rulebook.rulesets import ruleset_for


@dataclass(frozen=True, slots=True)
class SizeRules:
    pod_sizes: tuple[int, ...]  # The preferred one first.
    allow_bye: bool
    max_byes: int
    byes_first: bool

    def plan(self, players: int, groups: Sequence[int] = (), may_rest: int | None = None) -> list[int]:
        """The sizes of the pods; whoever they leave out has a bye.

        Each of `groups` needs a pod at least that large. `may_rest` players are still under `max_byes`.
        """
        for sizes in self._plans(players, players if may_rest is None else may_rest):
            if len(groups) <= len(sizes) and all(
                group <= size for group, size in zip(sorted(groups)[::-1], sorted(sizes)[::-1], strict=False)
            ):
                return sizes
        if groups:
            raise RuleError(
                "cannot_seat",
                gettext_noop(
                    "The other players cannot be seated around those placed by hand. "
                    "Place fewer by hand, complete their tables, or allow more pod sizes."
                ),
            )
        raise RuleError(
            "cannot_seat",
            gettext_noop(
                "%(players)s players cannot be seated in pods of %(sizes)s. "
                "Allow another pod size or more byes in the settings, or give a bye by hand."
            ),
            players=players,
            sizes=", ".join(map(str, self.pod_sizes)),
        )

    def check_enough(self, players: int) -> None:
        if players < min(self.pod_sizes):
            raise too_few_players(min(self.pod_sizes), players)

    def _plans(self, players: int, may_rest: int) -> Iterator[list[int]]:
        """Every plan, the most wanted first."""
        most_byes = min(self.pod_sizes) - 1 if self.allow_bye else 0
        welcome_byes = 0
        if self.byes_first:
            most_byes = min(most_byes, self.max_byes)
            welcome_byes = min(most_byes, may_rest)
        return chain.from_iterable(
            _splits(players, self.pod_sizes, spare) for spare in range(welcome_byes, most_byes + 1)
        )


def size_rules(config: Config) -> SizeRules:
    allow_bye = config.allow_bye or ruleset_for(config).needs_byes
    return SizeRules(config.pod_sizes, allow_bye, config.max_byes, pairing_options(config)["byes_first"])


def preview_seating(config: Config, players: int) -> tuple[tuple[int, ...], int]:
    """The pod sizes of a first round, and its number of byes."""
    rules = size_rules(config)
    rules.check_enough(players)
    sizes = rules.plan(players)
    return tuple(sorted(sizes, reverse=True)), players - sum(sizes)


def too_few_players(needed: int, players: int) -> RuleError:
    return RuleError(
        "too_few_players",
        gettext_noop(
            "This round needs at least %(needed)s players, and has %(players)s. "
            "Add or undrop players, or finish the event."
        ),
        needed=needed,
        players=players,
    )


def _splits(players: int, sizes: Sequence[int], spare: int) -> Iterator[list[int]]:
    """Ways to seat all but at most `spare` players, with as many pods of the earlier sizes as possible."""
    size, *later = sizes
    count, left = divmod(players, size)
    if not later:
        if left <= spare:
            yield [size] * count
        return
    for pods in range(count, -1, -1):
        for rest in _splits(players - pods * size, later, spare):
            yield [size] * pods + rest
