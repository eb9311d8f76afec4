"""Everything that can be chosen or set, as plain data. The file commands use it, so it imports no Django."""

from collections.abc import Iterable
from typing import Any

from pairing import PAIRINGS, Pairing
from rulebook.formats import FORMATS
from rulebook.formats.base import Format
from rulebook.options import OPTIONS
from rulebook.params import Param, resolve
from rulebook.presets import PRESETS, Preset
from rulebook.rulesets import RULESETS
from rulebook.rulesets.base import Ruleset
from scoring import SCORINGS, Scoring
from scoring.seasons import SEASON_PARAMS, SEASON_PRESETS, SeasonPreset
from scoring.tiebreakers import TIEBREAKERS, Tiebreaker
from tournaments.events.configuration.phase_params import PHASE_PARAMS


def catalog() -> dict[str, Any]:
    return {
        "rulesets": [_ruleset(ruleset) for ruleset in RULESETS.values()],
        "scorings": [_scoring(scoring) for scoring in SCORINGS.values()],
        "pairings": [_choice(pairing) for pairing in PAIRINGS.values()],
        "presets": [_preset(preset) for preset in PRESETS.values()],
        "options": _described(OPTIONS.values()),
        "season_params": _described(SEASON_PARAMS),
        "season_presets": [_season_preset(preset) for preset in SEASON_PRESETS.values()],
        "formats": [_format(format_) for format_ in FORMATS.values()],
        "phase_params": _described(PHASE_PARAMS),
        "tiebreakers": [_tiebreaker(each) for each in TIEBREAKERS.values()],
    }


def _described(params: Iterable[Param]) -> list[dict[str, Any]]:
    return [param.describe() for param in params]


def _named(entry: Ruleset | Scoring | Pairing) -> dict[str, Any]:
    return {"name": entry.name, "label": entry.label, "pod_sizes": list(entry.pod_sizes)}


def _choice(entry: Scoring | Pairing) -> dict[str, Any]:
    return _named(entry) | {"params": _described(entry.params)}


def _format(format_: Format) -> dict[str, Any]:
    return {
        "name": format_.name,
        "label": format_.label,
        "summary": format_.summary,
        "params": _described(format_.params),
    }


def _ruleset(ruleset: Ruleset) -> dict[str, Any]:
    return _named(ruleset) | {
        "cuts": list(ruleset.playoffs),
        "default_scoring": ruleset.default_scoring,
        "game_params": _described(ruleset.game_params),
        "match_params": _described(ruleset.match_params),
        "player_params": _described(ruleset.player_params),
        "sides": list(ruleset.sides),
        "pairing_options": sorted(ruleset.pairing_options),
    }


def _scoring(scoring: Scoring) -> dict[str, Any]:
    columns = scoring.columns(resolve(scoring.params, {}))
    return _choice(scoring) | {"tiebreakers": [{"key": c.key, "label": c.title} for c in columns]}


def _tiebreaker(tiebreaker: Tiebreaker) -> dict[str, Any]:
    column = tiebreaker.column
    return {
        "key": column.key,
        "label": column.label,
        "title": column.title,
        "description": tiebreaker.description,
        "lower_is_better": column.lower_is_better,
        "pod_sizes": list(tiebreaker.pod_sizes),
        "settings": list(tiebreaker.settings),
    }


def _preset(preset: Preset) -> dict[str, Any]:
    return {
        "name": preset.name,
        "label": preset.label,
        "summary": preset.summary,
        "config": preset.config.to_json(),
        "group": preset.group,
        "checked": bool(preset.checked_against),
        "checked_against": preset.checked_against,
    }


def _season_preset(preset: SeasonPreset) -> dict[str, Any]:
    return {
        "name": preset.name,
        "label": preset.label,
        "summary": preset.summary,
        "rules": dict(preset.rules),
        "achievements": [
            {"key": each.key, "name": each.name, "points": float(each.points)} for each in preset.achievements
        ],
    }
