"""An event's rules as players read them, derived from the declared parameters."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from django.utils.translation import gettext

from rulebook.advancing import who_goes_on
from rulebook.config import SWISS, Config
from rulebook.cuts import CUT_FORMAT, THIRD_PLACE
from rulebook.params import Kind, Param, resolve
from rulebook.phases import has_open_play, open_phase_at, phase_at, phases_with_rounds
from rulebook.rulesets import RULESETS
from rulebook.rulesets.commander import TABLE_REPORT
from rulebook.schedule import playoff_plan, round_title
from scoring import Column
from scoring.chains import Chain
from tournaments.core.text import translated
from tournaments.events.configuration import declared, setting_paths
from tournaments.events.configuration.phase_params import CARRIES_POINTS

Facts = list[tuple[str, str]]

# With the event's details, in its schedule, and with its tiebreakers.
_SAID_ELSEWHERE = (
    "options.game_name",
    "options.deck_format",
    "options.cut_games_to_win",
    *declared.ON_TIEBREAKERS_PAGE,
)
# What players take for granted.
_USUAL = {f"game_params.{param.name}": param.default for param in (CUT_FORMAT, THIRD_PLACE, TABLE_REPORT)}


def announced_settings(config: Config, *, has_length: bool = True) -> list[tuple[str, Facts]]:
    """Return each section's title, and the label and value of those of its settings that apply."""
    sections = declared.event_sections(config)
    values = setting_paths.in_force(config, declared.params_by_name(sections))
    unsaid = [*_SAID_ELSEWHERE] if has_length else [*_SAID_ELSEWHERE, "n_rounds"]
    unsaid += [name for name, value in _USUAL.items() if values.get(name) == value]
    unsaid += [name for name, value in values.items() if value in (None, [])]
    if (ruleset := RULESETS.get(config.ruleset)) and not ruleset.has_draws(config):
        unsaid.append("scoring_params.draw_points")
    if not config.allow_bye:
        unsaid.append("max_byes")
    announced = [
        (translated(section.title), _facts((p for p in section.params if p.name not in unsaid), values))
        for section in sections
        if section.announced
    ]
    return [*announced[:1], *_phases(config), *announced[1:]]


def _phases(config: Config) -> Iterator[tuple[str, Facts]]:
    """Yield each phase's format and rules, unless the event is plain Swiss."""
    if not config.phase_settings:
        return
    phases = phases_with_rounds(config)
    for phase in phases:
        has_length = phase.format.has_rounds and not phase.format.keeps_schedule
        facts = [(gettext("Rounds"), str(phase.rounds))] if has_length else []
        facts += _facts(phase.format.params, phase.params)
        if phase.number > 1:
            facts += _facts([CARRIES_POINTS], {CARRIES_POINTS.name: phase.carries_points})
        if phase.advancement:
            facts.append((gettext("Cut"), translated(who_goes_on(phase.advancement))))
        label = translated(phase.format.label)
        yield (f"{phase.number}. {label}" if len(phases) > 1 else label), facts


def tiebreakers(config: Config) -> tuple[Column, ...]:
    """Return those of the last phase that scores, which decide the cut or the winner."""
    return tuple(each.column for each in chain.tiebreakers) if (chain := Chain.of(config)) else ()


def schedule(config: Config, *, has_length: bool = True) -> list[tuple[str, int, Facts]]:
    """Return each planned round: its title, its minutes, and where its matches differ from the event's.

    While the length waits for a draw, each phase before the playoff has one line for all of its rounds.
    """
    ruleset = RULESETS.get(config.ruleset)
    if ruleset is None:
        return []
    usual = resolve(ruleset.match_params, config.match_defaults)
    rounds = []
    for number, stage in _planned(config):
        own = resolve(ruleset.match_params, config.match_params(number, stage))
        differing = [param for param in ruleset.match_params if own[param.name] != usual[param.name]]
        title = translated(round_title(config, number, stage))
        if stage == SWISS and not has_length:
            if (phase := phase_at(config, number)).first_round != number:
                continue
            title = gettext("%(format)s, each round") % {"format": translated(phase.format.label)}
        rounds.append((title, config.round_minutes(number, stage), _facts(differing, own)))
    return rounds


def planned_minutes(config: Config) -> int:
    """Return how long the planned rounds take by their clocks, or 0 if they are untimed."""
    if has_open_play(config):
        return 0
    return sum(config.round_minutes(number, stage) for number, stage in _planned(config))


def _planned(config: Config) -> list[tuple[int, int]]:
    """Return each planned round's number and stage."""
    swiss = [(number, SWISS) for number in range(1, config.n_rounds + 1) if not open_phase_at(config, number)]
    return swiss + [(0, stage.size) for stage in (playoff_plan(config) if config.ruleset in RULESETS else ())]


def _facts(params: Iterable[Param], values: Mapping[str, Any]) -> Facts:
    return [
        (translated(param.label), _value_text(param, values[param.name]))
        for param in params
        if all(values[other] in _as_list(wanted) for other, wanted in param.visible_when.items())
    ]


def _as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _value_text(param: Param, value: Any) -> str:
    if param.kind is Kind.BOOLEAN:
        return gettext("Yes") if value else gettext("No")
    entries = _as_list(value)
    return ", ".join(translated(param.choices[one]) if one in param.choices else str(one) for one in entries)
