"""Creating, changing and deleting a season."""

import json
from collections.abc import Iterator
from contextlib import contextmanager

from rulebook.limits import MAX_PLAYERS
from rulebook.messages import Message, RuleError, gettext_noop
from rulebook.params import Values
from scoring.seasons import DEFAULT_SEASON_PRESET, SEASON_PRESETS, season_param, season_rules
from tournaments.core.access import Right
from tournaments.core.limits import check_choice, check_fields, invalid
from tournaments.core.store_editing import StoreEdit, editing_store
from tournaments.core.text import listed, translated
from tournaments.models import Account, Achievement, Season, Store
from tournaments.seasons.queries.lookups import find_season, seasons_of

MAX_SEASONS = 500


@contextmanager
def editing_season(actor: Account, season: Season) -> Iterator[tuple[StoreEdit, Season]]:
    """Lock the season's store for a manager, and yield its `StoreEdit` with the season as it is now."""
    with editing_store(actor, season.store, Right.RUN) as edit:
        yield edit, find_season(edit.store, season.pk)


def create_season(
    actor: Account, store: Store, name: str, preset: str = DEFAULT_SEASON_PRESET, *, listed: bool = False
) -> Season:
    """Create a season with a preset's rules, and its achievements in the active language."""
    name = " ".join(name.split())
    check_fields(Season, name=name)
    check_choice("preset", preset, SEASON_PRESETS)
    chosen = SEASON_PRESETS[preset]
    with editing_store(actor, store, Right.RUN) as edit:
        _refuse_if_full(edit.store)
        season = edit.store.seasons.create(name=name, rules=season_rules(chosen.rules), listed=listed)
        Achievement.objects.bulk_create(
            Achievement(season=season, name=translated(each.name), points=each.points)
            for each in chosen.achievements
        )
        edit.record(
            Message(gettext_noop("Created the season “%(season)s”."), {"season": name}), season=season
        )
    season.refresh_from_db(fields=["revision"])
    return season


def change_season(
    actor: Account,
    season: Season,
    *,
    name: str | None = None,
    listed: bool | None = None,
    rules: Values | None = None,
) -> Season:
    """Change what is given, all or none. Rules that are not named stay as they are."""
    with editing_season(actor, season) as (edit, season):
        if name is not None:
            _rename(edit, season, " ".join(name.split()))
        if listed is not None:
            _set_listed(edit, season, listed)
        if rules:
            _change_rules(edit, season, rules)
        season.refresh_from_db(fields=["revision"])
    return season


def _rename(edit: StoreEdit, season: Season, name: str) -> None:
    check_fields(Season, name=name)
    if name != season.name:
        template = gettext_noop("Renamed the season “%(before)s” to “%(season)s”.")
        edit.record(Message(template, {"before": season.name, "season": name}), season=season)
        season.name = name
        season.save(update_fields=["name"])


def _set_listed(edit: StoreEdit, season: Season, is_listed: bool) -> None:
    if is_listed != season.listed:
        season.listed = is_listed
        season.save(update_fields=["listed"])
        template = (
            gettext_noop("Listed the season “%(season)s” on the store's public page.")
            if is_listed
            else gettext_noop("Took the season “%(season)s” off the store's public page.")
        )
        edit.record(Message(template, {"season": season.name}), season=season)


def _change_rules(edit: StoreEdit, season: Season, values: Values) -> None:
    for name, value in values.items():
        if season_param(name).many and isinstance(value, list) and len(value) > MAX_PLAYERS:
            raise invalid(
                name, gettext_noop("“%(field)s” can have %(limit)s places at most."), limit=MAX_PLAYERS
            )
    before = season_rules(season.rules)
    after = season_rules({**before, **values})
    changed = [
        f"{name}: {_in_short(old)} → {_in_short(after[name])}"
        for name, old in before.items()
        if old != after[name]
    ]
    if changed:
        season.rules = after
        season.save(update_fields=["rules"])
        template = gettext_noop("Changed the rules of “%(season)s”: %(list)s.")
        message = Message(template, {"season": season.name, "list": "; ".join(changed)})
        edit.record(message, season=season, affects_results=True)


def _in_short(value: object) -> str:
    return f"[{listed(value, most=64)}]" if isinstance(value, list) else json.dumps(value)


def delete_season(actor: Account, season: Season) -> None:
    """Mark the season as deleted. Its link stops working, and its events stay as they are."""
    with editing_season(actor, season) as (edit, season):
        season.deleted = True
        season.save(update_fields=["deleted"])
        message = Message(gettext_noop("Deleted the season “%(season)s”."), {"season": season.name})
        edit.record(message, season=season, affects_results=True)


def bring_back_season(actor: Account, store: Store, season_id: int) -> Season:
    """Bring a deleted season back, with the events that have not joined another since."""
    with editing_store(actor, store, Right.RUN) as edit:
        season = find_season(edit.store, season_id, even_deleted=True)
        if season.deleted:
            _refuse_if_full(edit.store)
            season.deleted = False
            season.save(update_fields=["deleted"])
            message = Message(gettext_noop("Brought the season “%(season)s” back."), {"season": season.name})
            edit.record(message, season=season, affects_results=True)
            season.refresh_from_db(fields=["revision"])
    return season


def _refuse_if_full(store: Store) -> None:
    if seasons_of(store).count() >= MAX_SEASONS:
        raise RuleError(
            "too_many_seasons",
            gettext_noop("A store can have %(limit)s seasons at most. Delete an old one first."),
            limit=MAX_SEASONS,
        )
