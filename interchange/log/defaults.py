"""Event-wide round parameters. The format has none, so the file repeats them in every round."""

from collections.abc import Sequence
from dataclasses import replace

from rulebook.config import Config, RoundSettings
from rulebook.params import Values
from rulebook.rulesets import RULESETS
from rulebook.schedule import playoff_plan


def expand_defaults(config: Config) -> Config:
    """The same settings, with each round and stage spelling out the defaults that it uses."""
    pairing, match = config.pairing_defaults, _in_use(config, config.match_defaults)
    in_cut = {**match, **_in_use(config, config.cut_defaults)}
    if not pairing and not in_cut:
        return config
    stages = {
        **dict.fromkeys(_planned_stages(config) if in_cut else (), RoundSettings()),
        **config.playoff_rounds,
    }
    return replace(
        config,
        pairing_rounds=tuple(_with(entry, pairing, match) for entry in _every_swiss_round(config)),
        playoff_rounds={stage: _with(entry, {}, in_cut) for stage, entry in stages.items()},
    )


def fold_defaults(config: Config) -> Config:
    """Undo `expand_defaults`. A default that some round no longer carries was edited away, and lapses."""
    swiss = _every_swiss_round(config)
    every = [
        *swiss,
        *(config.playoff_rounds.get(stage, RoundSettings()) for stage in _planned_stages(config)),
    ]
    in_use = _in_use(config, config.match_defaults)
    pairing = _carried(config.pairing_defaults, [entry.params for entry in swiss])
    match = _carried(in_use, [entry.ruleset_params for entry in every])
    unused = {name: value for name, value in config.match_defaults.items() if name not in in_use}
    config = replace(config, pairing_defaults=pairing, match_defaults=unused | match)
    in_cut = {**match, **_in_use(config, config.cut_defaults)}
    if not pairing and not in_cut:
        return config
    rounds = [_without(entry, pairing, match) for entry in swiss]
    while rounds and rounds[-1] == RoundSettings():
        rounds.pop()
    stages = {stage: _without(entry, {}, in_cut) for stage, entry in config.playoff_rounds.items()}
    return replace(
        config,
        pairing_rounds=tuple(rounds),
        playoff_rounds={stage: entry for stage, entry in stages.items() if entry != RoundSettings()},
    )


def _in_use(config: Config, defaults: Values) -> Values:
    """Other programs refuse a round parameter that belongs to another game."""
    declared = RULESETS[config.ruleset].match_params if config.ruleset in RULESETS else ()
    return {param.name: defaults[param.name] for param in declared if param.name in defaults}


def _planned_stages(config: Config) -> list[int]:
    return [stage.size for stage in playoff_plan(config)] if config.ruleset in RULESETS else []


def _every_swiss_round(config: Config) -> list[RoundSettings]:
    count = max(config.n_rounds, len(config.pairing_rounds))
    return [config.round_settings(number) for number in range(1, count + 1)]


def _carried(defaults: Values, rounds: Sequence[Values]) -> dict[str, object]:
    return {name: value for name, value in defaults.items() if all(name in values for values in rounds)}


def _with(entry: RoundSettings, pairing: Values, match: Values) -> RoundSettings:
    return replace(
        entry, params={**pairing, **entry.params}, ruleset_params={**match, **entry.ruleset_params}
    )


def _without(entry: RoundSettings, pairing: Values, match: Values) -> RoundSettings:
    return replace(
        entry,
        params=_overrides(entry.params, pairing),
        ruleset_params=_overrides(entry.ruleset_params, match),
    )


def _overrides(values: Values, defaults: Values) -> Values:
    return {name: value for name, value in values.items() if (name, value) not in defaults.items()}
