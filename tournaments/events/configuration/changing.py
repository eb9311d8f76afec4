"""Applying values to settings by their paths. The command line uses it, so it imports no Django."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from rulebook.config import Config
from rulebook.messages import RuleError, gettext_noop
from rulebook.params import Param
from rulebook.rulesets import RULESETS
from scoring.chains import Chain, check_changed_limits
from scoring.tiebreakers.settings import ORDER
from tournaments.events.configuration import declared, own_game, phase_changes, setting_paths

# These decide which other settings exist, so they are applied first.
_STRUCTURAL = ("ruleset", "scoring_logic", "pod_sizes", "n_rounds", "top_cut")


def changed(before: Config, values: Mapping[str, Any]) -> Config:
    """Return the settings with these values, each checked against its parameter."""
    of_phases = {path: value for path, value in values.items() if path.startswith(phase_changes.PREFIX)}
    config = phase_changes.with_phase_values(before, of_phases)
    structural = {path: values[path] for path in _STRUCTURAL if path in values}
    if config != before and structural.get("n_rounds") == before.n_rounds:
        del structural["n_rounds"]  # Sent back as it was read, beside phases that add up to another number.
    if "ruleset" in structural:  # It decides what the other four can be.
        config = _with_values(config, {"ruleset": structural.pop("ruleset")})
    if own_game.changes_tables(before.ruleset, config.ruleset):
        lapsed = _all_params(before).keys() - _all_params(config).keys()  # They were for the other tables.
        values = {path: value for path, value in values.items() if path not in lapsed}
    config = _with_values(config, structural)
    if config.scoring_logic != before.scoring_logic:
        config = _fitted_to_scoring(config)
    config = _with_values(config, {p: v for p, v in values.items() if p not in (*_STRUCTURAL, *of_phases)})
    if config.ruleset == before.ruleset and config.ruleset in RULESETS:
        config = RULESETS[config.ruleset].after_change(before, config)
    check_changed_limits(before, config)
    if _shape(config) != _shape(before):
        phase_changes.check_formats(config)
    if config.top_cut == 1 != before.top_cut:
        raise RuleError("cut_of_one", gettext_noop("A cut needs at least 2 players. Enter 0 for no cut."))
    return config


def _all_params(config: Config) -> dict[str, Param]:
    return declared.params_by_name([*declared.event_sections(config), *declared.round_sections(config)])


def _shape(config: Config) -> tuple[object, ...]:
    return config.ruleset, config.pod_sizes, config.top_cut, [each.format for each in config.phase_settings]


def with_typed_values(config: Config, texts: Mapping[str, str]) -> Config:
    """Return the settings with values as a person types them.

    A name is a path, or the end of one that no other setting of the whole event or of a format has.
    """
    if "ruleset" in texts:  # It decides which other names there are.
        config = changed(config, {"ruleset": texts["ruleset"].strip()})
    for is_structural in (True, False):
        params = [
            (_param_named(config, name), text)
            for name, text in texts.items()
            if (name in _STRUCTURAL or name.startswith(phase_changes.PREFIX)) == is_structural
        ]
        config = changed(config, {param.name: param.parse(text) for param, text in params})
    return config


def _param_named(config: Config, name: str) -> Param:
    if name.startswith(phase_changes.PREFIX):
        return phase_changes.param_at(name)
    whole = declared.params_by_name(declared.event_sections(config))
    if param := whole.get(name) or declared.params_by_name(declared.round_sections(config)).get(name):
        return param
    own = [path for path in phase_changes.phase_values(config) if ".params." in path]
    match [path for path in (*whole, *own) if path.endswith(f".{name}")]:
        case [path]:
            return whole.get(path) or phase_changes.param_at(path)
        case []:
            raise phase_changes.unknown_setting(name)
        case paths:
            template = gettext_noop("“%(name)s” could be any of these: %(paths)s.")
            raise RuleError("unclear_setting", template, name=name, paths=", ".join(paths))


def _with_values(config: Config, values: Mapping[str, Any]) -> Config:
    per_round = declared.params_by_name(declared.round_sections(config))
    params = declared.params_by_name(declared.event_sections(config)) | per_round
    for path, value in values.items():
        if path not in params:
            raise phase_changes.unknown_setting(path)
        inherit = value is None and path in per_round
        ruleset, cleaned = config.ruleset, None if inherit else params[path].clean(value)
        is_unstated = params[path].omit_default and cleaned == params[path].default
        config = setting_paths.written(config, path, None if is_unstated else cleaned)
        if own_game.changes_tables(ruleset, config.ruleset):
            config = own_game.with_tables(config, config.ruleset)
        elif config.ruleset != ruleset:
            config = _fitted_to_game(config)
    return config


def _fitted_to_scoring(config: Config) -> Config:
    """Return the settings with only those of the chosen tiebreakers that their new scoring has."""
    path, order = f"scoring_params.{ORDER.name}", config.scoring_params.get(ORDER.name)
    chain = None if order is None else Chain.of(setting_paths.written(config, path, None))
    if chain is None:
        return config
    # Under a scoring that reads no order, a file can have held anything there.
    chosen = dict.fromkeys(map(str, order if isinstance(order, list) else ()))
    kept = [key for key in chosen if key in chain.params[ORDER.name].choices]
    return setting_paths.written(config, path, kept or None)


def _fitted_to_game(config: Config) -> Config:
    """Return an imported event's settings with only the pod sizes and cut that its new game allows."""
    ruleset = RULESETS.get(config.ruleset)
    if ruleset is None:
        return config
    sizes = tuple(size for size in config.pod_sizes if size in ruleset.pod_sizes) or ruleset.pod_sizes[:1]
    return replace(
        config,
        pod_sizes=sizes,
        top_cut=config.top_cut if config.top_cut in ruleset.playoffs else 0,
        allow_bye=config.allow_bye or ruleset.needs_byes,
        max_byes=max(config.max_byes, ruleset.needs_byes),
    )
