"""Which round comes next."""

from collections.abc import Sequence

from rulebook.config import SWISS, Config
from rulebook.messages import Message, gettext_noop
from rulebook.rulesets import ruleset_for
from rulebook.rulesets.base import Stage


def playoff_plan(config: Config) -> tuple[Stage, ...]:
    return ruleset_for(config).playoffs.get(config.top_cut, ())


def next_stage(config: Config, played: Sequence[int]) -> int | None:
    """The stage of the round after those with the stages `played`, or None when the event has no more."""
    last = played[-1] if played else SWISS
    if last == SWISS and len(played) < config.n_rounds:
        return SWISS
    return next((stage.size for stage in playoff_plan(config) if last == SWISS or stage.size < last), None)


def round_title(config: Config, number: int, stage: int) -> Message:
    if stage == SWISS:
        return Message(gettext_noop("Round %(number)s"), {"number": number})
    if stage <= (2 if config.pod_sizes == (2,) else 4):
        return Message(gettext_noop("Final"))
    return Message(gettext_noop("Top %(size)s"), {"size": stage})
