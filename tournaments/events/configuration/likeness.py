"""How an event's settings compare with presets. An event does not remember which one it began from."""

from collections.abc import Iterator, Mapping
from typing import Any

from rulebook.config import SWISS_FORMAT, Config
from rulebook.games import game_key
from rulebook.params import resolve
from rulebook.presets import PRESETS
from rulebook.rulesets.any_duel import NO_WINNER
from scoring import SCORINGS


def checked_against(config: Config) -> str:
    """Return marked text that names the published results which these settings reproduce, or else nothing.

    A preset's check holds for an event only while it has that game, Swiss rounds and the same scoring.
    """
    if any(phase.format != SWISS_FORMAT for phase in config.phase_settings):
        return ""
    checked = (preset for preset in PRESETS.values() if preset.checked_against)
    return next((preset.checked_against for preset in checked if _ranks_as(config, preset.config)), "")


def _ranks_as(config: Config, model: Config) -> bool:
    if _kind(config) != _kind(model):
        return False
    params = SCORINGS[model.scoring_logic].params
    same_scoring = resolve(params, config.scoring_params) == resolve(params, model.scoring_params)
    # Which results a table can report changes nothing in how they are ranked.
    played = {name: value for name, value in model.game_params.items() if name != NO_WINNER.name}
    return same_scoring and played.items() <= config.game_params.items()


def _kind(config: Config) -> tuple[str, ...]:
    return game_key(config), config.ruleset, config.scoring_logic


def closest(config: Config, candidates: Mapping[str, Config]) -> str | None:
    """Return the key of the same game's candidate with the fewest other settings. The first wins a tie."""
    game, own = game_key(config), set(_flattened(config.to_json()))
    same_game = [key for key, candidate in candidates.items() if game_key(candidate) == game]
    return min(same_game, key=lambda key: len(own ^ set(_flattened(candidates[key].to_json()))), default=None)


def _flattened(value: Any, path: str = "") -> Iterator[str]:
    if isinstance(value, dict):
        for name, inner in value.items():
            yield from _flattened(inner, f"{path}.{name}")
    elif isinstance(value, list | tuple):
        yield from _flattened(dict(enumerate(value)), path)
    else:
        yield f"{path}={value}"
