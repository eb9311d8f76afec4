"""A store's seasons, and the events in them."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from scoring.seasons import DEFAULT_SEASON_PRESET, SEASON_PRESETS, season_rules
from tournaments.api.base import EventEndpoint, StoreEndpoint, done
from tournaments.api.bodies import Body
from tournaments.api.responses import Answer
from tournaments.api.schema import DONE, paged
from tournaments.core.access import Right, require
from tournaments.core.limits import length_of
from tournaments.models import Season, Tournament
from tournaments.models.season import MAX_WEIGHT
from tournaments.seasons.api.base import Exact, SeasonEndpoint
from tournaments.seasons.commands import events, seasons
from tournaments.seasons.queries.events import events_of
from tournaments.seasons.queries.lookups import deleted_seasons, find_season, seasons_of
from tournaments.stores.queries.events import find_event


def _weight(**options: Any) -> serializers.DecimalField:
    return serializers.DecimalField(
        max_digits=5, decimal_places=2, min_value=0, max_value=MAX_WEIGHT, **options
    )


class NewSeasonBody(Body):
    name = serializers.CharField(max_length=length_of(Season, "name"))
    preset = serializers.ChoiceField(list(SEASON_PRESETS), default=DEFAULT_SEASON_PRESET)
    listed = serializers.BooleanField(default=False)


class SeasonChangeBody(Body):
    name = serializers.CharField(max_length=length_of(Season, "name"), required=False)
    listed = serializers.BooleanField(required=False, allow_null=True)
    rules = serializers.DictField(
        required=False, help_text="By the catalog's `season_params`. Those left out stay as they are."
    )


class WhichSeasons(Body):
    deleted = serializers.BooleanField(default=False, help_text="List the deleted ones instead.")


class SeasonEventsBody(Body):
    events = serializers.ListField(
        child=serializers.IntegerField(), min_length=1, max_length=events.MAX_EVENTS_AT_ONCE
    )


class SeasonWeightBody(Body):
    weight = _weight()


class SeasonChoiceBody(Body):
    season = serializers.IntegerField(allow_null=True, help_text="A season of the event's store, or none.")
    weight = _weight(default=None, help_text="Left out, it is 1 in a new season and otherwise stays.")


class SeasonAnswer(Answer):
    id = serializers.IntegerField()
    slug = serializers.CharField(help_text="The secret in its public link.")
    url = serializers.CharField(source="get_absolute_url")
    name = serializers.CharField()
    listed = serializers.BooleanField()
    deleted = serializers.BooleanField()
    rules = serializers.SerializerMethodField()
    revision = serializers.IntegerField(help_text="Rises whenever its pages may have changed.")

    def get_rules(self, season: Season) -> dict[str, Any]:
        return season_rules(season.rules)


class SeasonEventAnswer(Answer):
    id = serializers.IntegerField()
    name = serializers.CharField()
    date = serializers.DateField(allow_null=True)
    weight = Exact()
    finished = serializers.BooleanField(help_text="Only a finished event counts.")


class SeasonMembershipAnswer(Answer):
    season = serializers.IntegerField(allow_null=True)
    weight = Exact()


class Seasons(StoreEndpoint):
    @extend_schema(parameters=[WhichSeasons], responses=paged(SeasonAnswer))
    def get(self, request: Request, store_id: int) -> Response:
        """List the store's seasons, the newest first."""
        chosen = deleted_seasons if self.query(WhichSeasons)["deleted"] else seasons_of
        return self.paged(chosen(self.store), SeasonAnswer())

    @extend_schema(request=NewSeasonBody, responses={201: SeasonAnswer})
    def post(self, request: Request, store_id: int) -> Response:
        """Create a season from a preset."""
        season = seasons.create_season(self.account, self.store, **self.body(NewSeasonBody))
        return SeasonAnswer.of(season, status.HTTP_201_CREATED)


class OneSeason(SeasonEndpoint):
    @extend_schema(responses=SeasonAnswer)
    def get(self, request: Request, store_id: int, season_id: int) -> Response:
        """Read a season."""
        return SeasonAnswer.of(self.season)

    @extend_schema(request=SeasonChangeBody, responses=SeasonAnswer)
    def patch(self, request: Request, store_id: int, season_id: int) -> Response:
        """Change a season's name, listing or rules."""
        return SeasonAnswer.of(
            seasons.change_season(self.account, self.season, **self.body(SeasonChangeBody))
        )

    @extend_schema(responses=DONE)
    def delete(self, request: Request, store_id: int, season_id: int) -> Response:
        """Delete a season.

        Its events stay, and it can be brought back.
        """
        seasons.delete_season(self.account, self.season)
        return done()


class BringBackSeason(StoreEndpoint):
    @extend_schema(request=None, responses=SeasonAnswer)
    def post(self, request: Request, store_id: int, season_id: int) -> Response:
        """Bring a deleted season back."""
        return SeasonAnswer.of(seasons.bring_back_season(self.account, self.store, season_id))


class SeasonEvents(SeasonEndpoint):
    @extend_schema(responses=paged(SeasonEventAnswer))
    def get(self, request: Request, store_id: int, season_id: int) -> Response:
        """List a season's events, finished or not, the latest first."""
        return self.paged(events_of(self.season), SeasonEventAnswer())

    @extend_schema(request=SeasonEventsBody, responses=DONE)
    def post(self, request: Request, store_id: int, season_id: int) -> Response:
        """Put some of the store's events into a season.

        An event that is in another season leaves it.
        """
        events.add_events(self.account, self.season, self.body(SeasonEventsBody)["events"])
        return done()


class OneSeasonEvent(SeasonEndpoint):
    @extend_schema(request=SeasonWeightBody, responses=SeasonEventAnswer)
    def patch(self, request: Request, store_id: int, season_id: int, season_event_id: int) -> Response:
        """Set an event's weight in its season."""
        events.weigh_event(self.account, self.season, season_event_id, **self.body(SeasonWeightBody))
        return SeasonEventAnswer.of(find_event(self.store, season_event_id))

    @extend_schema(responses=DONE)
    def delete(self, request: Request, store_id: int, season_id: int, season_event_id: int) -> Response:
        """Take an event out of a season."""
        events.remove_event(self.account, self.season, season_event_id)
        return done()


class SeasonOfEvent(EventEndpoint):
    @extend_schema(responses=SeasonMembershipAnswer)
    def get(self, request: Request, event_id: int) -> Response:
        """Read which season the event is in."""
        return _membership(self.tournament)

    @extend_schema(request=SeasonChoiceBody, responses=SeasonMembershipAnswer)
    def put(self, request: Request, event_id: int) -> Response:
        """Put the event into a season, or into none."""
        require(self.account, self.tournament, Right.OWN)  # Before it says which seasons the store has.
        body, store = self.body(SeasonChoiceBody), self.tournament.store
        season = None if body["season"] is None else find_season(store, body["season"])
        events.set_season(self.account, self.tournament, season, body["weight"])
        return _membership(find_event(store, event_id))


def _membership(tournament: Tournament) -> Response:
    season = tournament.current_season
    return SeasonMembershipAnswer.of({"season": season and season.pk, "weight": tournament.weight})
