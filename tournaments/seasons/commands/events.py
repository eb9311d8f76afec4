"""Putting events into a season, and taking them out."""

from collections.abc import Sequence
from decimal import Decimal

from rulebook.messages import Message, RuleError, gettext_noop
from scoring.seasons import shown
from tournaments.core.access import Right
from tournaments.core.actions import Action
from tournaments.core.editing import Edit, editing
from tournaments.core.errors import ConflictError
from tournaments.core.limits import hundredths
from tournaments.core.store_editing import StoreEdit, editing_store
from tournaments.events.commands.settings import change_settings
from tournaments.models import Account, Season, Tournament
from tournaments.models.season import MAX_WEIGHT
from tournaments.seasons.commands.seasons import editing_season
from tournaments.seasons.queries.events import hiding_standings
from tournaments.seasons.queries.lookups import find_season
from tournaments.stores.queries.events import find_event

MAX_EVENTS_IN_SEASON = 2000
MAX_EVENTS_AT_ONCE = 100  # Each is locked, and gets an entry in its own history.
USUAL_WEIGHT = Decimal("1.00")


def set_season(
    actor: Account, tournament: Tournament, season: Season | None, weight: Decimal | int | None = None
) -> None:
    """Put the event into one of its store's seasons, or into none.

    Without a `weight`, it keeps its own while it stays in the same season, and otherwise weighs 1.
    This takes the store's lock, so call it before taking the event's.
    """
    checked = None if weight is None else hundredths("weight", weight, 0, MAX_WEIGHT)
    with (
        editing_store(actor, tournament.store, Right.RUN) as store_edit,
        # An event that was handed over keeps its place in this store.
        editing(actor, tournament, Right.RUN, even_frozen=True) as edit,
    ):
        if season is None:
            _take_out(store_edit, edit)
        elif (season := find_season(store_edit.store, season.pk)).pk != edit.tournament.season_id:
            _put_in(store_edit, edit, season, USUAL_WEIGHT if checked is None else checked)
        elif checked is not None and edit.update(edit.tournament, weight=checked):
            template = gettext_noop("Set the weight of “%(event)s” in “%(season)s” to %(weight)s.")
            _record(store_edit, edit, season, template)


def _take_out(store_edit: StoreEdit, edit: Edit) -> None:
    if former := edit.tournament.season:
        edit.update(edit.tournament, season_id=None, weight=USUAL_WEIGHT)
        _record(store_edit, edit, former, gettext_noop("Took “%(event)s” out of the season “%(season)s”."))


def _put_in(store_edit: StoreEdit, edit: Edit, season: Season, weight: Decimal) -> None:
    if edit.tournament.simulated:
        raise RuleError("demo", gettext_noop("A demo cannot be in a season, since its results are made up."))
    if season.tournaments.count() >= MAX_EVENTS_IN_SEASON:
        raise RuleError(
            "too_many_events",
            gettext_noop("A season can have %(limit)s events at most. Start a new season."),
            limit=MAX_EVENTS_IN_SEASON,
        )
    if former := edit.tournament.season:
        template = gettext_noop("Took “%(event)s” out of the season “%(season)s”.")
        store_edit.record(_message(template, edit.tournament, former), season=former)
    edit.update(edit.tournament, season_id=season.pk, weight=weight)
    template = (
        gettext_noop("Put “%(event)s” into the season “%(season)s”.")
        if weight == USUAL_WEIGHT
        else gettext_noop("Put “%(event)s” into the season “%(season)s”, with the weight %(weight)s.")
    )
    _record(store_edit, edit, season, template)


def _message(template: str, tournament: Tournament, season: Season) -> Message:
    params = {"event": tournament.name, "season": season.name, "weight": shown(tournament.weight)}
    return Message(template, params)


def _record(store_edit: StoreEdit, edit: Edit, season: Season, template: str) -> None:
    """Enter the change in both histories. A finished event's own entry has the table computed again."""
    message = _message(template, edit.tournament, season)
    edit.record(Action.SET_SEASON, message, affects_play=False)
    store_edit.record(message, season=season)


def add_events(actor: Account, season: Season, event_ids: Sequence[int]) -> None:
    """Put several of the store's events into the season, all or none. Those in another season move."""
    if not event_ids:
        raise RuleError("nothing_chosen", gettext_noop("Tick at least one event first."))
    if len(event_ids) > MAX_EVENTS_AT_ONCE:
        template = gettext_noop("Add %(limit)s events at most at a time.")
        raise RuleError("too_many_events", template, limit=MAX_EVENTS_AT_ONCE)
    with editing_season(actor, season) as (edit, season):
        for event_id in sorted(set(event_ids)):
            set_season(actor, find_event(edit.store, event_id), season)


def weigh_event(actor: Account, season: Season, event_id: int, weight: Decimal | int) -> None:
    with editing_season(actor, season) as (edit, season):
        tournament = find_event(edit.store, event_id)
        if tournament.season_id != season.pk:
            raise ConflictError(
                "not_in_season", gettext_noop("That event is not in this season. Add it first.")
            )
        set_season(actor, tournament, season, weight)


def remove_event(actor: Account, season: Season, event_id: int) -> None:
    """Take an event out of this season. One that has moved to another season stays there."""
    with editing_season(actor, season) as (edit, season):
        tournament = find_event(edit.store, event_id)
        if tournament.season_id == season.pk:
            set_season(actor, tournament, None)


def show_standings(actor: Account, season: Season, event_ids: Sequence[int]) -> None:
    """Show everyone the standings of these events, where hiding them keeps the table from the public."""
    with editing_season(actor, season) as (_, season):
        for tournament in hiding_standings(season).filter(pk__in=event_ids[:MAX_EVENTS_AT_ONCE]):
            change_settings(actor, tournament, {"options.standings_shown_to": "everyone"})
