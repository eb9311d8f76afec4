"""Divisions that are paired apart: each field is a group of the round."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from pairing.inputs import Grouping
from rulebook.divisions import DivisionPlan
from rulebook.messages import RuleError, gettext_noop
from rulebook.snapshot import Tournament


def fields_apart(past: Tournament, plan: DivisionPlan) -> Grouping | None:
    """For the Swiss round that follows `past`, or None if everyone is paired together."""
    if not plan.pairs_apart:
        return None
    number, present = len(past.rounds) + 1, defaultdict(list)
    for player in past.active_players:
        present[past.config.division_of(player.division)].append(player.uid)
    groups = tuple(tuple(sorted(uid for name in f.divisions for uid in present[name])) for f in plan.fields)
    longest = plan.overall.n_rounds
    # A file can hold a round past the plan, and that is the longest field's.
    done = (group for group, f in zip(groups, plan.fields, strict=True) if f.rounds < min(number, longest))
    return Grouping(
        groups=groups,
        tables=(),
        byes=(),
        resting=tuple(uid for group in done for uid in group),
        rounds_left=max(0, longest - number),
        names=tuple(field.divisions for field in plan.fields),
        lengths=tuple(field.rounds for field in plan.fields),
    )


@contextmanager
def naming_divisions(names: Sequence[str]) -> Iterator[None]:
    """Say whose field a refusal is about, if it is any division's."""
    try:
        yield
    except RuleError as error:
        if not names:
            raise
        template = gettext_noop("%(division)s: %(text)s")
        raise RuleError(error.code, template, division=", ".join(names), text=error.message) from error
