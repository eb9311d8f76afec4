"""An event's list of divisions, and how it is changed."""

from collections.abc import Sequence
from dataclasses import replace

from rulebook.config import APART, SMALL_ONES_JOIN, TOGETHER, Config, Division
from rulebook.limits import MAX_DIVISION_NAME, MAX_DIVISIONS, MAX_ROUNDS
from rulebook.messages import Message, RuleError, gettext_noop
from rulebook.names import fold, tidy
from rulebook.params import Kind, Param
from rulebook.rulesets import ruleset_for

DIVISION_PAIRING = Param(
    "division_pairing",
    Kind.CHOICE,
    TOGETHER,
    gettext_noop("Divisions are paired"),
    gettext_noop("Each has its own standings and its own cut, however they are paired."),
    choices={
        TOGETHER: gettext_noop("Together"),
        APART: gettext_noop("Apart"),
        SMALL_ONES_JOIN: gettext_noop("Apart, but one with under six players joins its neighbour"),
    },
)
DIVISION_NAME = Param("name", Kind.TEXT, "", gettext_noop("Name"), maximum=MAX_DIVISION_NAME)
DIVISION_ROUNDS = Param(
    "n_rounds",
    Kind.INTEGER,
    None,
    gettext_noop("Swiss rounds"),
    gettext_noop("Fewer than the event's, for a division that is paired apart. Blank for the event's."),
    minimum=1,
    maximum=MAX_ROUNDS,
)


def division_cut_param(config: Config) -> Param:
    """A division's own cut, among the sizes that the game has. None follows the event's."""
    sizes = ruleset_for(config).playoffs
    cuts = {size: Message(gettext_noop("Top %(size)s"), {"size": size}) for size in sizes}
    return Param(
        "top_cut", Kind.CHOICE, None, gettext_noop("Cut"), choices={0: gettext_noop("No cut"), **cuts}
    )


def division_named(config: Config, text: str) -> str:
    """The name as the event spells it, whatever the case and accents typed. Blank stays blank."""
    names = {fold(division.name): division.name for division in config.divisions}
    if not fold(text) or fold(text) in names:
        return names.get(fold(text), "")
    if not names:
        raise RuleError("unknown_division", gettext_noop("This event has no divisions."))
    raise RuleError(
        "unknown_division",
        gettext_noop("This event has no division “%(name)s”. It has: %(known)s."),
        name=text[:MAX_DIVISION_NAME],
        known=", ".join(names.values()),
    )


def with_divisions(config: Config, divisions: Sequence[Division], pairing: str | None = None) -> Config:
    """The settings with these divisions, youngest first, checked. `pairing` stays as it is if not given."""
    divisions = checked_names(divisions)
    pairing = DIVISION_PAIRING.clean(config.division_pairing if pairing is None else pairing)
    before = {division.name: division.n_rounds for division in config.divisions}
    for division in divisions:
        division_cut_param(config).clean(division.top_cut)
        rounds = DIVISION_ROUNDS.clean(division.n_rounds)
        # One that was set before the event was shortened ends with the event.
        if rounds and rounds > config.n_rounds and rounds != before.get(division.name):
            raise RuleError(
                "division_too_long",
                gettext_noop(
                    "%(division)s cannot play more Swiss rounds than the event has, which is %(most)s. "
                    "Give the event as many as its longest division plays."
                ),
                division=division.name,
                most=config.n_rounds,
            )
    if pairing != SMALL_ONES_JOIN:
        divisions = tuple(replace(division, field=0) for division in divisions)
    return replace(config, divisions=divisions, division_pairing=pairing if divisions else TOGETHER)


def checked_names(divisions: Sequence[Division]) -> tuple[Division, ...]:
    """The divisions with tidy names. Too many, a blank name and a repeated one are refused."""
    if len(divisions) > MAX_DIVISIONS:
        raise RuleError(
            "too_many_divisions",
            gettext_noop("An event has at most %(limit)s divisions."),
            limit=MAX_DIVISIONS,
        )
    named: dict[str, Division] = {}
    for division in divisions:
        name = DIVISION_NAME.clean(tidy(division.name))
        if not fold(name):
            raise RuleError("unnamed_division", gettext_noop("Give each division a name."))
        if fold(name) in named:
            raise RuleError(
                "repeated_division",
                gettext_noop("Two divisions are called “%(name)s”. Give each its own name."),
                name=name,
            )
        named[fold(name)] = replace(division, name=name)
    return tuple(named.values())
