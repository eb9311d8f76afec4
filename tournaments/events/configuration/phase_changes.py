"""Adding, changing and removing phases by the paths that `phase_params` declares."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict, replace
from typing import Any

from rulebook.advancing import advancement_from
from rulebook.config import Advancement, Config, PhaseSettings
from rulebook.formats import FORMATS
from rulebook.limits import MAX_PHASES
from rulebook.messages import Message, RuleError, gettext_noop
from rulebook.params import Param, resolve
from rulebook.phases import phase_settings, scoring_phases, with_phases
from tournaments.events.configuration.phase_params import NO_PHASE, PHASE_PARAMS, ROUNDS

PREFIX = "phases."
_SHARED = {param.name: param for param in PHASE_PARAMS}
_NUMBERS = {str(number): number for number in range(1, MAX_PHASES + 1)}


def unknown_setting(path: str) -> RuleError:
    return RuleError("unknown_setting", gettext_noop("This event has no setting “%(name)s”."), name=path[:80])


def phase_values(config: Config) -> dict[str, Any]:
    """Return the settings that apply to each of the event's phases, by path."""
    phases = phase_settings(config)
    return {
        f"{PREFIX}{number}.{name}": value
        for number, phase in enumerate(phases, 1)
        for name, value in _values_of(phase, is_first=number == 1, is_last=number == len(phases))
    }


def _values_of(phase: PhaseSettings, *, is_first: bool, is_last: bool) -> Iterator[tuple[str, Any]]:
    yield from (("format", phase.format), ("rounds", phase.rounds))
    for name, value in resolve(_own_params(phase.format).values(), phase.params).items():
        yield f"params.{name}", value
    if not is_first:
        yield "carries_points", phase.carries_points
    if not is_last:
        for name, value in asdict(phase.advancement or Advancement()).items():
            yield f"advancement.{name}", value


def _own_params(format_name: str) -> dict[str, Param]:
    return {param.name: param for param in FORMATS[format_name].params} if format_name in FORMATS else {}


def param_at(path: str) -> Param:
    """Return the parameter that a path names, in whichever format has it."""
    name = _split(path)[1]
    of_formats = {f"params.{p.name}": p for format_ in FORMATS.values() for p in format_.params}
    if param := _SHARED.get(name) or of_formats.get(name):
        return replace(param, name=path)
    raise unknown_setting(path)


def _split(path: str) -> tuple[int, str]:
    number, _, name = path.removeprefix(PREFIX).partition(".")
    if number not in _NUMBERS:
        raise unknown_setting(path)
    return _NUMBERS[number], name


def with_phase_values(config: Config, values: Mapping[str, Any]) -> Config:
    """Return the settings with these values. Paths go by the numbers that the phases had before.

    A format for a number past the last adds a phase. No format removes one, with the rule that led to it.
    """
    current = phase_values(config)
    changed = {path: new for path, new in values.items() if path not in current or current[path] != new}
    if not changed:
        return config
    slots = dict(enumerate(phase_settings(config), 1))
    by_number: dict[int, dict[str, Any]] = {}
    for path, value in changed.items():
        number, name = _split(path)
        param = param_at(path)
        is_own = name.startswith("params.")  # Checked once the format is known.
        value = NO_PHASE if name == "format" and value is None else value
        by_number.setdefault(number, {})[name] = value if is_own else param.clean(value)
    for number, own in by_number.items():
        if "format" in own or number in slots:
            slots[number] = _changed(slots.get(number, PhaseSettings(rounds=ROUNDS.default)), number, own)
    kept = sorted(number for number, phase in slots.items() if phase.format != NO_PHASE)
    _refuse_strays(by_number, kept, slots)
    phases = [
        _leading_to(slots[number], slots.get(following - 1, slots[number]))
        for number, following in zip(kept, [*kept[1:], kept[-1] + 1], strict=True)
    ]
    for number, phase in enumerate(phases, 1):
        if not phase.rounds and (len(phases) > 1 or phase.format != PhaseSettings().format):
            raise RuleError(
                "empty_phase", gettext_noop("Phase %(number)s needs at least one round."), number=number
            )
    return with_phases(config, [replace(phases[0], carries_points=True), *phases[1:]])


def _changed(phase: PhaseSettings, number: int, values: Mapping[str, Any]) -> PhaseSettings:
    def under(group: str) -> dict[str, Any]:
        return {name.removeprefix(group): value for name, value in values.items() if name.startswith(group)}

    plain = {name: value for name, value in values.items() if "." not in name}
    changed = replace(phase, **plain)
    if changed.format == NO_PHASE and not under("advancement."):
        return changed
    if changed.format != phase.format and not changed.rounds and "rounds" not in values:
        changed = replace(changed, rounds=ROUNDS.default)  # Some formats have no field to give it in.
    declared = _own_params(changed.format)
    params = {k: v for k, v in phase.params.items() if k in declared or changed.format == phase.format}
    for name, value in under("params.").items():
        path = f"{PREFIX}{number}.params.{name}"
        if name not in declared:
            raise unknown_setting(path)
        params[name] = replace(declared[name], name=path).clean(value)
    resolve(declared.values(), params)
    rule = advancement_from(asdict(phase.advancement or Advancement()) | under("advancement."))
    return replace(changed, params=params, advancement=rule, unplanned=phase.unplanned)


def _leading_to(phase: PhaseSettings, before_next: PhaseSettings) -> PhaseSettings:
    """The phase with the rule that leads to the next one that is kept."""
    if before_next is phase:
        return phase
    return replace(phase, advancement=before_next.advancement, has_advanced=False, unplanned=False)


def _refuse_strays(
    by_number: Mapping[int, Mapping[str, Any]], kept: list[int], slots: Mapping[int, PhaseSettings]
) -> None:
    """Refuse values that would have no effect, since someone means them to have one."""
    if not kept:
        raise RuleError(
            "no_phases", gettext_noop("Keep one phase. For a playoff alone, give a Swiss phase 0 rounds.")
        )
    for number, own in by_number.items():
        if number not in slots:
            raise RuleError(
                "no_such_phase",
                gettext_noop("There is no phase %(number)s. Choose its format to add it."),
                number=number,
            )
        draws_a_line = slots[number].advancement and any(name.startswith("advancement.") for name in own)
        if draws_a_line and number >= kept[-1]:
            raise RuleError(
                "nothing_follows",
                gettext_noop("No phase follows phase %(number)s. For a playoff, set the cut."),
                number=number,
            )


def check_formats(config: Config) -> None:
    for phase in scoring_phases(config):
        if not phase.format.suits(config):
            raise RuleError(
                "unsuited_format",
                gettext_noop(
                    "“%(format)s” does not suit this game, its pod sizes or what is played after it."
                ),
                format=Message(phase.format.label),
            )
