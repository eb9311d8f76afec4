"""Changing an event's rules."""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

from pairing import sides_at
from rulebook.config import SWISS, Config
from rulebook.cuts import FINAL
from rulebook.messages import Message, RuleError, gettext_noop
from rulebook.options import GAME_NAME, HAS_DECKS, REGISTRATION_OPTIONS, VISIBILITY_OPTIONS
from rulebook.params import resolve
from rulebook.schedule import check_length, is_double_elimination, next_stage, plays_for_third
from scoring import SCORINGS
from tournaments.core.access import Right
from tournaments.core.actions import Action
from tournaments.core.editing import Edit, editing
from tournaments.core.lookups import draft_round
from tournaments.divisions.commands.replanning import fitting_divisions
from tournaments.divisions.queries.plans import overall_config
from tournaments.events.configuration import changing, phase_changes, setting_paths
from tournaments.events.queries.seated import refuse_other_tables
from tournaments.models import Account, Round, Tournament
from tournaments.phases.commands.replanning import fit_phases
from tournaments.registration.commands.waitlist import fill_places_and_record, follow_check_in_option
from tournaments.results.queries.unconfirmed import refuse_unconfirmed_numbers
from tournaments.schedules.forecasts import planned_config
from tournaments.standings.commands.adjustments import refuse_if_adjustments_lapse

# Changing these leaves a draft and the standings as good as they were.
_OUTSIDE_PLAY = {
    f"options.{param.name}" for param in (GAME_NAME, HAS_DECKS, *REGISTRATION_OPTIONS, *VISIBILITY_OPTIONS)
}
_NAMES_ROUNDS = re.compile(r"n_rounds|pairing_rounds\..+")


def change_settings(actor: Account, tournament: Tournament, values: Mapping[str, Any]) -> None:
    """Apply values named as in `declared`, all or none. Settings not named stay as they are."""
    with editing(actor, tournament, Right.OWN) as edit:
        # Other changes ignore a schedule's forecast length, which could block the one that shortens it.
        names_rounds = any(map(_NAMES_ROUNDS.fullmatch, values))
        before = planned_config(edit.tournament) if names_rounds else edit.tournament.config
        config = changing.changed(before, values)
        played = list(edit.tournament.rounds.published().values_list("stage", flat=True))
        refuse_other_tables(edit.tournament, config.ruleset)
        refuse_unconfirmed_numbers(edit.tournament, config)
        check_settings(before, config, played)
        if config.scoring_logic != before.scoring_logic:
            refuse_if_adjustments_lapse(edit.tournament, config)
        paths = {**values, **_scoring_changes(before, config), **_phase_paths(before, config, values)}
        changed = {
            path: f"{path}: {json.dumps(old)} → {json.dumps(new)}"
            for path in paths
            if (old := setting_paths.read(before, path)) != (new := setting_paths.read(config, path))
        }
        if changed:
            message = Message(
                gettext_noop("Changed settings: %(list)s."), {"list": "; ".join(changed.values())}
            )
            store_settings(
                edit, before, config, message, played, affects_play=bool(changed.keys() - _OUTSIDE_PLAY)
            )


def store_settings(
    edit: Edit,
    before: Config,
    config: Config,
    message: Message,
    played: list[int],
    *,
    affects_play: bool = True,
    renamed: Mapping[str, str] | None = None,
) -> None:
    """Store checked settings with all that follows from them, and record it.

    `played` has the published rounds' stages, and `renamed` the new names of divisions.
    """
    lost_groups, lost_draft = fit_phases(edit, before, config, played.count(SWISS))
    was_planned = overall_config(edit.tournament)
    with fitting_divisions(edit, config, renamed or {}):
        edit.update(edit.tournament, settings=config.to_json())
    if lost_groups:
        template = gettext_noop("%(change)s The draw no longer fitted, and was cleared.")
        message = Message(template, {"change": message})
    if config.divisions or before.divisions:
        length_changed = _length(overall_config(edit.tournament)) != _length(was_planned)
    else:
        length_changed = _length(config) != _length(before)
    if lost_draft or (length_changed and edit.remove(_unplanned_drafts(edit.tournament, played))):
        template = gettext_noop("%(change)s The unpublished round no longer fitted, and was discarded.")
        message = Message(template, {"change": message})
    moved = follow_check_in_option(edit, before)
    fill_places_and_record(
        edit, Action.CHANGE_SETTINGS, message, players=moved, affects_play=affects_play or bool(moved)
    )


def _length(config: Config) -> tuple[int, int]:
    return config.n_rounds, config.top_cut


def _unplanned_drafts(tournament: Tournament, played: list[int]) -> Iterator[Round]:
    """Yield the draft, if its turn now goes to another kind of round, or to none."""
    if (draft := draft_round(tournament)) and tournament.ruleset:
        stage = next_stage(overall_config(tournament), played[: draft.number - 1])
        if stage is None or (stage != SWISS) != draft.format.knocks_out:
            yield draft


def _phase_paths(before: Config, config: Config, values: Mapping[str, Any]) -> dict[str, Any]:
    """Return every setting of the phases if any is named, since removing one renumbers the others."""
    if not any(path.startswith(phase_changes.PREFIX) for path in values):
        return {}
    return phase_changes.phase_values(before) | phase_changes.phase_values(config)


def _scoring_changes(before: Config, config: Config) -> dict[str, Any]:
    """Return the scoring parameters that changed.

    Those that the game changed itself belong in the history too.
    """
    return {
        f"scoring_params.{name}": value
        for name, value in config.scoring_params.items()
        if before.scoring_params.get(name) != value
    }


def check_settings(before: Config, config: Config, played: list[int]) -> None:
    """Refuse settings that do not fit the event.

    Only changes are checked, so an imported oddity blocks no other edit.
    """
    swiss_played = played.count(SWISS)
    length_changed = _length(config) != _length(before)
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
    if FINAL in played and plays_for_third(config) != plays_for_third(before):
        raise RuleError(
            "final_begun",
            gettext_noop(
                "The final is published. To add or remove the match for third place, take it back first."
            ),
        )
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
        raise RuleError("no_rounds", gettext_noop("An event needs at least one round or a cut."))
    if config.pod_sizes != before.pod_sizes and len(set(config.pod_sizes)) < len(config.pod_sizes):
        raise RuleError("repeated_size", gettext_noop("List each pod size once."))
    if config.scoring_logic in SCORINGS:
        resolve(SCORINGS[config.scoring_logic].params, config.scoring_params)
