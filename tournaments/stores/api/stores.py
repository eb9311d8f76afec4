"""A store: its settings, logo, counter code and history, and repeating its events."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api.base import Endpoint, StoreEndpoint, done
from tournaments.api.bodies import Body, Switch, Upload
from tournaments.api.responses import Answer, EventAnswer
from tournaments.api.schema import DONE, paged
from tournaments.core.access import Right, may_have_store, stores_of
from tournaments.core.limits import length_of
from tournaments.core.time_zones import zone_names
from tournaments.models import Store
from tournaments.stores.commands import repeating, settings
from tournaments.stores.logos import MAX_LOGO_BYTES
from tournaments.stores.queries.events import find_event
from tournaments.stores.queries.history import store_history


def _text(name: str, help_text: str | None = None) -> serializers.CharField:
    return serializers.CharField(
        required=False, allow_blank=True, max_length=length_of(Store, name), help_text=help_text
    )


class StoreDetailsBody(Body):
    name = _text("name", "A public store needs one.")
    location = _text("location")
    time_zone = serializers.ChoiceField(zone_names(), required=False)
    announcement = _text("announcement", "Markdown.")
    currency = _text("currency")
    accent = _text("accent", "As `#rrggbb`. Blank: Podium's own colours.")
    public = Switch(help_text="Whether it has a public page.")
    shows_ratings = Switch()


class StoreLookAnswer(Answer):
    name = serializers.CharField(help_text="Empty until an owner names it.")
    location = serializers.CharField()
    time_zone = serializers.CharField()
    announcement = serializers.CharField(help_text="Markdown.")
    currency = serializers.CharField()
    accent = serializers.CharField()
    logo_path = serializers.CharField(source="logo_url", help_text="Empty without a logo.")


class StoreAnswer(StoreLookAnswer):
    id = serializers.IntegerField()
    slug = serializers.CharField(help_text="Names the store under `public/stores/`, while it is public.")
    public = serializers.BooleanField()
    public_path = serializers.CharField(source="get_absolute_url")
    counter_code = serializers.CharField(help_text="The counter's QR code leads to `/c/CODE/`.")
    shows_ratings = serializers.BooleanField()


class StoreChangeAnswer(Answer):
    id = serializers.IntegerField()
    at = serializers.DateTimeField()
    actor = serializers.CharField(help_text="Empty for Podium itself.")
    text = serializers.CharField(source="__str__")
    season = serializers.IntegerField(source="season_id", allow_null=True)


class WeeklyAnswer(Answer):
    weekly = serializers.BooleanField()


class Stores(Endpoint):
    @extend_schema(responses=paged(StoreAnswer))
    def get(self, request: Request) -> Response:
        """List your own store and those that you are a member of"""
        if may_have_store(self.account):
            Store.objects.founded_by(self.account)
        return self.paged(stores_of(self.account).order_by("pk"), StoreAnswer())


class OneStore(StoreEndpoint):
    @extend_schema(responses=StoreAnswer)
    def get(self, request: Request, store_id: int) -> Response:
        """Show the store"""
        return StoreAnswer.of(self.store)

    @extend_schema(request=StoreDetailsBody, responses=StoreAnswer)
    def patch(self, request: Request, store_id: int) -> Response:
        """Change the store's details"""
        return StoreAnswer.of(
            settings.describe_store(self.account, self.store, **self.body(StoreDetailsBody))
        )


class StoreLogo(StoreEndpoint):
    right = Right.OWN

    @extend_schema(request=Upload, responses=StoreAnswer)
    def put(self, request: Request, store_id: int) -> Response:
        """Upload the logo

        A PNG, JPEG, WebP, GIF or BMP picture, which is stored as a small PNG.
        """
        upload = self.body(Upload)["file"].read(MAX_LOGO_BYTES + 1)
        return StoreAnswer.of(settings.set_logo(self.account, self.store, upload))

    @extend_schema(responses=DONE)
    def delete(self, request: Request, store_id: int) -> Response:
        """Remove the logo"""
        settings.remove_logo(self.account, self.store)
        return done()


class CounterCode(StoreEndpoint):
    @extend_schema(responses=StoreAnswer)
    def post(self, request: Request, store_id: int) -> Response:
        """Replace the counter's code"""
        return StoreAnswer.of(settings.replace_counter_code(self.account, self.store))


class StoreHistory(StoreEndpoint):
    right = Right.RUN

    @extend_schema(responses=paged(StoreChangeAnswer))
    def get(self, request: Request, store_id: int) -> Response:
        """List who changed what in the store, newest first"""
        return self.paged(store_history(self.store), StoreChangeAnswer())


class Repeat(StoreEndpoint):
    @extend_schema(responses=EventAnswer)
    def post(self, request: Request, store_id: int, repeated_id: int) -> Response:
        """Repeat an event next week

        If its repeat exists already, that is the answer.
        """
        return EventAnswer.of(repeating.repeat_event(self.account, find_event(self.store, repeated_id)))


class Weekly(StoreEndpoint):
    @extend_schema(responses=WeeklyAnswer)
    def get(self, request: Request, store_id: int, repeated_id: int) -> Response:
        """Show whether an event repeats every week"""
        series = find_event(self.store, repeated_id).series
        return WeeklyAnswer.of({"weekly": bool(series and series.running)})

    @extend_schema(responses=DONE)
    def put(self, request: Request, store_id: int, repeated_id: int) -> Response:
        """Repeat an event every week"""
        repeating.start_series(self.account, find_event(self.store, repeated_id))
        return done()

    @extend_schema(responses=DONE)
    def delete(self, request: Request, store_id: int, repeated_id: int) -> Response:
        """Stop repeating an event"""
        repeating.stop_series(self.account, find_event(self.store, repeated_id))
        return done()
