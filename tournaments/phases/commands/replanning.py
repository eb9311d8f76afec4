"""Holding a change of settings to the rounds that are played, the cuts made and the groups drawn."""

from rulebook.advancing import advancement_due, cuts_made
from rulebook.config import Config
from rulebook.messages import Message, RuleError, gettext_noop
from rulebook.phases import Phase, phase_at, phase_settings, scoring_phases
from tournaments.core.editing import Edit
from tournaments.core.lookups import draft_round
from tournaments.groups.commands.tidying import remove_groups
from tournaments.phases.queries.states import group_counts


def fit_phases(edit: Edit, before: Config, config: Config, played: int) -> tuple[bool, bool]:
    """Refuse phases that go against what has happened, and remove what they outdate that nobody has played.

    Return whether it removed any groups, and whether it removed the draft.
    """
    is_plain = not (before.phase_settings or config.phase_settings)
    if is_plain or phase_settings(before) == phase_settings(config):
        # A game's rule of entry is no phase, but it too must be applied before its round is paired.
        has_new_cut = advancement_due(config, played) not in (None, advancement_due(before, played))
        draft = draft_round(edit.tournament) if has_new_cut else None
        return False, draft is not None and edit.remove([draft])
    phases, drawn = {phase.number: phase for phase in scoring_phases(config)}, group_counts(edit.tournament)
    outdated = []
    for old in scoring_phases(before):
        new = phases.get(old.number)
        if old.rounds and old.first_round <= played:
            _refuse_if_rewritten(old, new, played)
        if not old.format.has_rounds and old.first_round <= played + edit.tournament.queue_open:
            _refuse_if_length_set(old, new)
        if old.has_advanced and old.rounds:
            _refuse_if_cut_moved(old, new, config)
        if old.number in drawn and old.first_round > played and not _keeps_groups(old, new, before, config):
            outdated.append(old.number)
        elif old.number in drawn and new and old.format.keeps_schedule and new.rounds != old.rounds:
            raise RuleError(
                "length_follows_groups",
                gettext_noop("%(format)s takes %(count)s rounds for these players. For more, add a phase."),
                format=Message(old.format.label),
                count=old.rounds,
            )
    cleared = remove_groups(edit, outdated)
    draft = draft_round(edit.tournament)
    is_void = draft is not None and (
        cleared
        or advancement_due(config, draft.number - 1)
        or not _pair_alike(*(phase_at(each, draft.number, draft.stage) for each in (before, config)))
    )
    return cleared, edit.remove([draft] if draft and is_void else [])


def _pair_alike(old: Phase, new: Phase) -> bool:
    return old.format is new.format and (old.number == new.number or not old.format.has_groups)


def _refuse_if_length_set(old: Phase, new: Phase | None) -> None:
    if new is None or (new.format, new.rounds) != (old.format, old.rounds):
        raise RuleError(
            "length_follows_play",
            gettext_noop("%(format)s has begun, and lasts until its queue closes. For rounds, add a phase."),
            format=Message(old.format.label),
        )


def _how_drawn(phase: Phase) -> tuple[object, ...]:
    params = {
        name: value for name, value in phase.params.items() if name not in phase.format.changeable_params
    }
    return phase.format, phase.first_round, params if phase.format.has_groups else {}


def _keeps_groups(old: Phase, new: Phase | None, before: Config, config: Config) -> bool:
    played = old.first_round - 1
    has_same_field = advancement_due(before, played) == advancement_due(config, played)
    return new is not None and _how_drawn(old) == _how_drawn(new) and has_same_field


def _refuse_if_rewritten(old: Phase, new: Phase | None, played: int) -> None:
    if new is None or _how_drawn(old) != _how_drawn(new):
        raise RuleError(
            "phase_begun",
            gettext_noop(
                "Round %(number)s was published as “%(format)s”. To play it another way, take it back first."
            ),
            number=old.first_round,
            format=Message(old.format.label),
        )
    is_over = old.last_round < played
    if new.last_round < min(old.last_round, played) or (is_over and new.rounds != old.rounds):
        raise RuleError(
            "phase_played",
            gettext_noop(
                "Round %(number)s is already published, and cannot be moved into or out of phase %(phase)s."
            ),
            number=min(old.last_round, new.last_round) + 1,
            phase=old.number,
        )
    if is_over and not old.has_advanced and new.advancement != old.advancement:
        raise RuleError(
            "phase_played",
            gettext_noop("Round %(number)s is already published, so it is too late for a cut before it."),
            number=old.last_round + 1,
        )


def _refuse_if_cut_moved(old: Phase, new: Phase | None, config: Config) -> None:
    if old.last_round not in cuts_made(config) or new is None or new.advancement != old.advancement:
        raise RuleError(
            "cut_made",
            gettext_noop("The cut after round %(number)s is made. Take it back first, under “Day two”."),
            number=old.last_round,
        )
