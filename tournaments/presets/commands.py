"""Saving an event's settings as a store's preset, and looking after those."""

from dataclasses import replace
from typing import Any

from django.utils import timezone

from rulebook.advancing import as_planned
from rulebook.config import RoundSettings, StandingsExport
from rulebook.messages import Message, RuleError, gettext_noop
from rulebook.names import identity, tidy
from rulebook.rulesets import ruleset_for
from tournaments.core.access import Right
from tournaments.core.limits import check_fields, invalid
from tournaments.core.store_editing import editing_store
from tournaments.models import Account, SavedPreset, Store, Tournament
from tournaments.presets.queries import find_preset
from tournaments.stores.queries.events import find_event

MAX_PRESETS = 30  # They all stand on the page for a new event.


def save_preset(actor: Account, store: Store, event_id: int, name: str) -> SavedPreset:
    """Save the settings of one of the store's events under a new name."""
    with editing_store(actor, store, Right.RUN) as edit:
        source, name = find_event(edit.store, event_id), _free_name(edit.store, name)
        if edit.store.presets.count() >= MAX_PRESETS:
            raise RuleError(
                "too_many_presets",
                gettext_noop("A store can have %(limit)s presets. Replace or delete one."),
                limit=MAX_PRESETS,
            )
        preset = edit.store.presets.create(name=name, settings=_settings_of(source))
        template = gettext_noop("Saved the settings of “%(event)s” as the preset “%(name)s”.")
        edit.record(Message(template, {"event": source.name, "name": name}))
        return preset


def change_preset(
    actor: Account, store: Store, preset_id: int, *, name: str | None = None, event_id: int | None = None
) -> SavedPreset:
    """Rename a preset, or replace its settings with an event's, or both. Events made from it keep theirs."""
    with editing_store(actor, store, Right.RUN) as edit:
        preset = find_preset(edit.store, preset_id)
        if name is not None and (name := _free_name(edit.store, name, preset.pk)) != preset.name:
            template = gettext_noop("Renamed the preset “%(old)s” to “%(name)s”.")
            edit.record(Message(template, {"old": preset.name, "name": name}))
            preset.name = name
        if event_id is not None:
            source = find_event(edit.store, event_id)
            preset.settings, preset.saved_at = _settings_of(source), timezone.now()
            template = gettext_noop(
                "Replaced the settings of the preset “%(name)s” with those of “%(event)s”."
            )
            edit.record(Message(template, {"event": source.name, "name": preset.name}))
        preset.save()
        return preset


def delete_preset(actor: Account, store: Store, preset_id: int) -> None:
    with editing_store(actor, store, Right.RUN) as edit:
        preset = find_preset(edit.store, preset_id)
        preset.delete()
        edit.record(Message(gettext_noop("Deleted the preset “%(name)s”."), {"name": preset.name}))


def _free_name(store: Store, name: str, own_id: int = 0) -> str:
    name = tidy(name)
    check_fields(SavedPreset, name=name)
    if identity(name) in map(identity, store.presets.exclude(pk=own_id).values_list("name", flat=True)):
        template = gettext_noop("There is already a preset named “%(name)s”. Choose another name.")
        raise invalid("name", template, name=name)
    return name


def _settings_of(source: Tournament) -> dict[str, Any]:
    """Return what a copy of the event would start with, less whatever an imported file brought unread."""
    config = as_planned(source.config)
    ruleset_for(config)  # It refuses a game that Podium does not know.

    def known(entry: RoundSettings) -> RoundSettings:
        return replace(entry, extra={})

    return replace(
        config,
        extra={},
        standings_export=StandingsExport(config.standings_export.fields, config.standings_export.format),
        pairing_rounds=tuple(map(known, config.pairing_rounds)),
        playoff_rounds={stage: known(entry) for stage, entry in config.playoff_rounds.items()},
    ).to_json()
