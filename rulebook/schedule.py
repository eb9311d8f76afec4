"""Which round comes next."""

from collections.abc import Sequence
from dataclasses import replace

from rulebook.brackets import Bracket, full_size
from rulebook.config import SWISS, SWISS_FORMAT, Config
from rulebook.cuts import FINAL
from rulebook.limits import MAX_ROUNDS
from rulebook.messages import Message, RuleError, gettext_noop
from rulebook.rulesets import RULESETS, ruleset_for
from rulebook.rulesets.base import Stage


def _brackets(config: Config) -> tuple[Bracket, ...]:
    return RULESETS[config.ruleset].brackets(config) if config.ruleset in RULESETS else ()


def has_brackets(config: Config) -> bool:
    return bool(_brackets(config))


def bracket_for(config: Config, players: int) -> Bracket | None:
    """The smallest of the game's fixed brackets, if it has any, that holds a cut of this many players."""
    needed = min(players, config.top_cut or players)
    return next((bracket for bracket in _brackets(config) if bracket.size >= needed), None)


def is_double_elimination(config: Config) -> bool:
    bracket = bracket_for(config, config.top_cut)
    return bracket is not None and bracket.is_double


def plays_for_third(config: Config) -> bool:
    bracket = bracket_for(config, config.top_cut)
    return bracket is not None and bracket.third_place is not None


def playoff_plan(config: Config) -> tuple[Stage, ...]:
    """Each stage once, though double elimination plays its first and its last for several rounds."""
    if config.top_cut and (bracket := bracket_for(config, config.top_cut)):
        return tuple(map(Stage, dict.fromkeys(bracket.stages)))
    return ruleset_for(config).playoffs.get(config.top_cut, ())


def next_stage(config: Config, played: Sequence[int]) -> int | None:
    """The stage of the round after those with the stages `played`, or None when the event has no more.

    Within a fixed bracket only the results can tell: see `pairing.upcoming_stage`.
    """
    last = played[-1] if played else SWISS
    if last == SWISS and len(played) < config.n_rounds:
        return SWISS
    return next((stage.size for stage in playoff_plan(config) if last == SWISS or stage.size < last), None)


def may_follow(config: Config, played: Sequence[int], stage: int) -> bool:
    """Whether the settings have room for a round of this stage after those with the stages `played`."""
    expected = next_stage(config, played)
    if stage != SWISS and expected != SWISS and config.top_cut and has_brackets(config):
        return stage <= full_size(config.top_cut)
    return stage == expected


def round_title(config: Config, number: int, stage: int) -> Message:
    if stage == SWISS:
        return Message(gettext_noop("Round %(number)s"), {"number": number})
    depth = number - config.n_rounds - 1
    # Only the round itself tells which bracket a small field is playing.
    for bracket in _brackets(config):
        fits = depth >= 0 and bracket.stages[depth : depth + 1] == (stage,)
        if fits and (title := _title_in_double(bracket, depth)):
            return title
    if stage == FINAL and plays_for_third(config):
        return Message(gettext_noop("Final and third place"))
    if stage <= (2 if config.pod_sizes == (2,) else 4):
        return Message(gettext_noop("Final"))
    return Message(gettext_noop("Top %(size)s"), {"size": stage})


def _title_in_double(bracket: Bracket, depth: int) -> Message | None:
    """For a round that its stage does not tell from another."""
    stage, rounds_left = bracket.stages[depth], len(bracket.stages) - 1 - depth
    earlier = bracket.stages[:depth].count(stage)
    if earlier and stage > FINAL:
        return Message(gettext_noop("Top %(size)s, round %(number)s"), {"size": stage, "number": earlier + 1})
    if earlier and not rounds_left:
        return Message(gettext_noop("Second final"))
    if stage == FINAL and rounds_left > 1:
        return Message(gettext_noop("Top %(size)s"), {"size": stage})
    return None


def playoff_length(config: Config) -> int:
    """The most rounds that the event's cut can take, a second final included."""
    if config.top_cut and (bracket := bracket_for(config, config.top_cut)):
        return len(bracket.stages)
    return len(playoff_plan(config)) if config.ruleset in RULESETS else 0


def most_swiss_rounds(config: Config) -> int:
    """How many Swiss rounds leave room for the event's cut."""
    return MAX_ROUNDS - playoff_length(config)


def without_overlong_cut(config: Config) -> Config:
    """Remove the cut if the Swiss rounds leave no room for it. Use it only on a suggested cut."""
    return config if config.n_rounds <= most_swiss_rounds(config) else replace(config, top_cut=0)


def check_length(config: Config, swiss_played: int = 0) -> None:
    """Refuse Swiss rounds and a cut that together pass the limit, naming the ways out that are left."""
    most = most_swiss_rounds(config)
    if max(config.n_rounds, swiss_played) <= most:
        return
    if most == MAX_ROUNDS:
        template = gettext_noop("An event holds at most %(limit)s rounds.")
    elif any(phase.format != SWISS_FORMAT for phase in config.phase_settings):
        template = gettext_noop(
            "An event holds %(limit)s rounds, so this top %(cut)s can follow at most %(most)s others. "
            "Choose a shorter cut or no cut, or have fewer rounds before it."
        )
    elif swiss_played > most:
        template = gettext_noop(
            "An event holds %(limit)s rounds, so this top %(cut)s can follow at most %(most)s Swiss rounds, "
            "and round %(number)s is already published. Choose a shorter cut or no cut, or take rounds back."
        )
    else:
        template = gettext_noop(
            "An event holds %(limit)s rounds, so this top %(cut)s can follow at most %(most)s Swiss rounds. "
            "Plan fewer Swiss rounds, or choose a shorter cut or no cut."
        )
    raise RuleError(
        "too_many_rounds", template, limit=MAX_ROUNDS, cut=config.top_cut, most=most, number=swiss_played
    )
