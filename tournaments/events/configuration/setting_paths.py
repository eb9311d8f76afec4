"""Reading and writing one setting by its dotted path, such as `pairing_rounds.3.logic`.

Rounds count from 1 in a path, and playoff stages go by their size.
"""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from rulebook.config import Config, RoundSettings
from rulebook.params import Param
from tournaments.events.configuration.phase_changes import PREFIX, phase_values


def read(config: Config, path: str) -> Any:
    """Return the value at a path, or None where the event has no value of its own."""
    if path.startswith(PREFIX):
        return phase_values(config).get(path)
    first, *rest = path.split(".")
    value = getattr(config, first)
    if first == "pairing_rounds":
        value = config.round_settings(int(rest.pop(0)))
    elif first == "playoff_rounds":
        value = config.round_settings(0, stage=int(rest.pop(0)))
    for step in rest:
        value = value.get(step) if isinstance(value, dict) else getattr(value, step)
    return list(value) if isinstance(value, tuple) else value


def in_force(config: Config, params: Mapping[str, Param]) -> dict[str, Any]:
    """Return each setting by path: the event's own value, or else the default."""
    own = {path: read(config, path) for path in params}
    return {path: params[path].default if value is None else value for path, value in own.items()}


def written(config: Config, path: str, value: Any) -> Config:
    data = config.to_json()
    *steps, name = path.split(".")
    holder = data
    if path.startswith("pairing_rounds."):
        number, steps = int(steps[1]), steps[2:]
        rounds = data["pairing_rounds"] = list(data["pairing_rounds"])
        rounds += [asdict(RoundSettings()) for _ in range(number - len(rounds))]
        holder = rounds[number - 1]
    elif path.startswith("playoff_rounds."):
        data["playoff_rounds"].setdefault(steps[1], asdict(RoundSettings()))
    for step in steps:
        holder = holder[step]
    if value is None:
        holder.pop(name, None)
    else:
        holder[name] = value
    return Config.from_json(data)
