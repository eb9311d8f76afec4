"""Changing an event's rules."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from pairing import sides_at
from rulebook.config import SWISS, Config
from rulebook.messages import Message, RuleError, gettext_noop
from rulebook.options import REGISTRATION_OPTIONS, VISIBILITY_OPTIONS
from rulebook.params import resolve
from rulebook.rulesets import RULESETS
from rulebook.schedule import check_length, is_double_elimination, next_stage, plays_for_third
from scoring import SCORINGS
from tournaments.core.access import Right
from tournaments.core.actions import Action
from tournaments.core.editing import editing
from tournaments.core.lookups import draft_round
from tournaments.events.configuration import declared, setting_paths
from tournaments.models import Account, Round, Tournament
from tournaments.registration.commands.waitlist import fill_places_and_record, follow_check_in_option
from tournaments.standings.commands.adjustments import refuse_if_adjustments_lapse

# These decide which other settings exist, so they are applied first.
_STRUCTURAL = ("ruleset", "scoring_logic", "pod_sizes", "n_rounds", "top_cut")
_FINAL = 2  # Its stage, in a game for two.
# Changing these leaves a draft and the standings as good as they were.
_OUTSIDE_PLAY = {f"options.{param.name}" for param in (*REGISTRATION_OPTIONS, *VISIBILITY_OPTIONS)}


def change_settings(actor: Account, tournament: Tournament, values: Mapping[str, Any]) -> None:
    """Apply values named as in `declared`, all or none. Settings not named stay as they are."""
    with editing(actor, tournament, Right.OWN) as edit:
        before = edit.tournament.config
        config = _with_values(before, {path: values[path] for path in _STRUCTURAL if path in values})
        config = _with_values(
            config, {path: value for path, value in values.items() if path not in _STRUCTURAL}
        )
        if config.ruleset == before.ruleset and config.ruleset in RULESETS:
            config = RULESETS[config.ruleset].after_change(before, config)
        played = list(edit.tournament.rounds.published().values_list("stage", flat=True))
        _check(before, config, played)
        if config.scoring_logic != before.scoring_logic:
            refuse_if_adjustments_lapse(edit.tournament, config)
        changed = {
            path: f"{path}: {json.dumps(old)} → {json.dumps(new)}"
            for path in {**values, **_scoring_changes(before, config)}
            if (old := setting_paths.read(before, path)) != (new := setting_paths.read(config, path))
        }
        if changed:
            edit.update(edit.tournament, settings=config.to_json())
            message = Message(
                gettext_noop("Changed settings: %(list)s."), {"list": "; ".join(changed.values())}
            )
            if (config.n_rounds, config.top_cut) != (before.n_rounds, before.top_cut) and edit.remove(
                _unplanned_drafts(edit.tournament, played)
            ):
                template = gettext_noop("%(change)s The draft no longer fitted, and was discarded.")
                message = Message(template, {"change": message})
            moved = follow_check_in_option(edit, before)
            affects_play = bool(moved or changed.keys() - _OUTSIDE_PLAY)
            fill_places_and_record(
                edit, Action.CHANGE_SETTINGS, message, players=moved, affects_play=affects_play
            )


def _unplanned_drafts(tournament: Tournament, played: list[int]) -> Iterator[Round]:
    """Yield the draft, if its turn now goes to another kind of round, or to none."""
    if (draft := draft_round(tournament)) and tournament.ruleset:
        stage = next_stage(tournament.config, played[: draft.number - 1])
        if stage is None or (stage != SWISS) != draft.format.knocks_out:
            yield draft


def _scoring_changes(before: Config, config: Config) -> dict[str, Any]:
    """Return the scoring parameters that changed.

    Those that the game changed itself belong in the history too.
    """
    return {
        f"scoring_params.{name}": value
        for name, value in config.scoring_params.items()
        if before.scoring_params.get(name) != value
    }


def _with_values(config: Config, values: Mapping[str, Any]) -> Config:
    per_round = declared.params_by_name(declared.round_sections(config))
    params = declared.params_by_name(declared.event_sections(config)) | per_round
    for path, value in values.items():
        if path not in params:
            raise RuleError(
                "unknown_setting", gettext_noop("This event has no setting “%(name)s”."), name=path[:80]
            )
        inherit = value is None and path in per_round
        config = setting_paths.written(config, path, None if inherit else params[path].clean(value))
        if path == "ruleset":
            config = _fitted_to_game(config)
    return config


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


def _check(before: Config, config: Config, played: list[int]) -> None:
    """Refuse settings that do not fit the event.

    Only changes are checked, so an imported oddity blocks no other edit.
    """
    swiss_played = played.count(SWISS)
    length_changed = (config.n_rounds, config.top_cut) != (before.n_rounds, before.top_cut)
    bracket_changed = is_double_elimination(config) != is_double_elimination(before)
    if (
        (length_changed or bracket_changed)
        and swiss_played < len(played)
        and config.ruleset == before.ruleset
    ):
        raise RuleError(
            "playoff_begun",
            gettext_noop(
                "The playoff has begun. To change the rounds or the cut, take its rounds back first."
            ),
        )
    if _FINAL in played and plays_for_third(config) != plays_for_third(before):
        raise RuleError(
            "final_begun",
            gettext_noop(
                "The final is published. To add or remove the match for third place, take it back first."
            ),
        )
    if config.top_cut == 1 != before.top_cut:
        raise RuleError("cut_of_one", gettext_noop("A cut needs at least 2 players. Enter 0 for no cut."))
    if (
        swiss_played
        and config.ruleset == before.ruleset
        and sides_at(config, SWISS) != sides_at(before, SWISS)
    ):
        raise RuleError(
            "sides_settled",
            gettext_noop(
                "Round 1 is published. To change between single-sided and double-sided, "
                "take the rounds back first."
            ),
        )
    if length_changed and config.n_rounds < swiss_played:
        raise RuleError(
            "too_few_rounds",
            gettext_noop("Round %(number)s is already published, so the event cannot be shorter than that."),
            number=swiss_played,
        )
    if (length_changed or bracket_changed) and config.ruleset == before.ruleset:
        check_length(config, swiss_played)
    if length_changed and not config.n_rounds and not config.top_cut:
        raise RuleError("no_rounds", gettext_noop("An event needs at least one Swiss round or a cut."))
    if config.pod_sizes != before.pod_sizes and len(set(config.pod_sizes)) < len(config.pod_sizes):
        raise RuleError("repeated_size", gettext_noop("List each pod size once."))
    if config.scoring_logic in SCORINGS:
        resolve(SCORINGS[config.scoring_logic].params, config.scoring_params)
