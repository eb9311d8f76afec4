"""Advancement rules in an event's settings: planned, made and taken back."""

from dataclasses import replace
from itertools import pairwise

from rulebook.config import Advancement, Config, PhaseSettings
from rulebook.limits import MAX_PHASES, MAX_PLAYERS
from rulebook.messages import Message, gettext_noop
from rulebook.params import Kind, Param, Values
from rulebook.phases import POINTS_NEEDED, Phase, phase_at, phase_settings, scoring_phases, with_phases
from rulebook.rulesets import RULESETS

# One for each field of `Advancement`.
ADVANCEMENT_PARAMS = (
    Param(
        "top",
        Kind.INTEGER,
        None,
        gettext_noop("Players who go on"),
        gettext_noop("The top so many. Leave this and the points blank for everyone."),
        minimum=1,
        maximum=MAX_PLAYERS,
    ),
    replace(
        POINTS_NEEDED,
        default=None,
        help=gettext_noop("With both fields filled in, meeting either is enough."),
    ),
    Param("keep_ties", Kind.BOOLEAN, False, gettext_noop("Also keep those level on points with that place")),
)


def advancement_from(values: Values) -> Advancement | None:
    """The rule that these values give, or None if they draw no line."""
    rule = Advancement(**values)
    return None if replace(rule, keep_ties=False) == Advancement() else rule


def who_goes_on(rule: Advancement) -> Message:
    """The rule as a sentence."""
    values = {"top": rule.top, "points": f"{rule.points or 0:g}"}
    if rule.top is None and rule.points == 1:
        return Message(gettext_noop("Those with at least 1 point go on."))
    if rule.top is None:
        return Message(gettext_noop("Those with at least %(points)s points go on."), values)
    if rule.keep_ties:
        by_place = gettext_noop("The top %(top)s go on, and those level on points with them.")
    else:
        by_place = gettext_noop("The top %(top)s go on.")
    if rule.points is None:
        return Message(by_place, values)
    both = gettext_noop("%(rule)s So do those with at least %(points)s points.")
    return Message(both, values | {"rule": Message(by_place, values)})


def advancement_due(config: Config, played: int) -> Advancement | None:
    """The rule that has yet to be applied between this many rounds and the next."""
    if not has_steps_between_rounds(config) or not 0 < played < config.n_rounds:
        return None
    phase, ruleset = phase_at(config, played), RULESETS.get(config.ruleset)
    if phase.last_round == played and (phase.advancement or phase.has_advanced):
        return None if phase.has_advanced else phase.advancement
    return ruleset.entry_rule(config, played + 1) if ruleset else None


def has_steps_between_rounds(config: Config) -> bool:
    """Whether anything may come between two rounds: it has phases, or its game has rules of entry."""
    ruleset = RULESETS.get(config.ruleset)
    return bool(config.phase_settings or (ruleset and ruleset.entry_params))


def phase_with_next_line(config: Config, played: int) -> Phase | None:
    """The next phase to end in a cut or a fresh start. None if these standings lead on to the top cut."""
    ahead = [phase for phase in scoring_phases(config) if phase.rounds and phase.last_round >= played]
    for phase, following in pairwise(ahead):
        if (phase.advancement and not phase.has_advanced) or not following.carries_points:
            return phase
    return None


def with_cut(config: Config, played: int, rule: Advancement) -> Config:
    """The settings once this cut is made, which ends a phase.

    They stay as they are where the phase cannot be split, such as in the middle of a draft.
    """
    phase, phases = phase_at(config, played), list(phase_settings(config))
    index = phase.number - 1
    own = phases[index]
    made = replace(own, advancement=rule, has_advanced=True)
    if played == phase.last_round:
        phases[index] = replace(made, unplanned=own.unplanned or own.advancement is None)
    elif phase.format.may_be_split and len(phases) < MAX_PHASES:
        left = phase.last_round - played
        phases[index : index + 1] = (
            replace(made, rounds=own.rounds - left, unplanned=True),
            replace(own, rounds=left, carries_points=True),
        )
    return with_phases(config, phases)


def cuts_made(config: Config) -> list[int]:
    """The rounds after which an advancement rule has been applied."""
    return [phase.last_round for phase in scoring_phases(config)[:-1] if phase.has_advanced and phase.rounds]


def without_cut(config: Config, after: int, *, for_good: bool = False, may_join: bool = True) -> Config:
    """The settings with the cut after that round taken back.

    A planned rule is due again, unless `for_good`. Halves of a phase that the cut split are joined.
    """
    if after not in cuts_made(config):
        return config
    phase, phases = phase_at(config, after), list(phase_settings(config))
    index = phase.number - 1
    own, following = phases[index : index + 2]
    if own.unplanned and may_join and phase.format.may_be_split and _continues(following, own):
        phases[index : index + 2] = [
            replace(following, rounds=own.rounds + following.rounds, carries_points=own.carries_points)
        ]
    else:
        rule = None if own.unplanned or for_good else own.advancement
        phases[index] = replace(own, advancement=rule, has_advanced=False, unplanned=False)
    return with_phases(config, phases)


def _continues(later: PhaseSettings, earlier: PhaseSettings) -> bool:
    return later.carries_points and (later.format, later.params) == (earlier.format, earlier.params)


def as_planned(config: Config) -> Config:
    """The settings with no cut made and no divisions joined, for a new event to start from."""
    for after in reversed(cuts_made(config)):
        config = without_cut(config, after)
    return replace(config, divisions=tuple(replace(division, field=0) for division in config.divisions))
