"""What anyone can read of a store: its public page, and what its counter's code leads to."""

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api.base import OpenEndpoint
from tournaments.api.responses import Answer, PublicEventAnswer
from tournaments.api.schema import paged
from tournaments.models import Store, Tournament
from tournaments.stores.api.stores import StoreLookAnswer
from tournaments.stores.queries import listing
from tournaments.stores.queries.events import todays_events


class ListedSeasonAnswer(Answer):
    slug = serializers.CharField()
    name = serializers.CharField()


class StoreFrontAnswer(StoreLookAnswer):
    upcoming = PublicEventAnswer(many=True)
    seasons = ListedSeasonAnswer(many=True)


class TodaysEventAnswer(PublicEventAnswer):
    join_code = serializers.SerializerMethodField(help_text="While joining is open.")

    def get_join_code(self, event: Tournament) -> str | None:
        return event.join_code if event.joining_open else None


class PublicStore(OpenEndpoint):
    @extend_schema(responses=StoreFrontAnswer)
    def get(self, request: Request, store_slug: str) -> Response:
        """Show a public store, with the upcoming events and the seasons that it lists"""
        store = get_object_or_404(Store, slug=store_slug, public=True)
        upcoming = listing.upcoming_events(store)[: listing.MOST_UPCOMING]
        return StoreFrontAnswer.of(store, upcoming=upcoming, seasons=listing.listed_seasons(store))


class PastEvents(OpenEndpoint):
    @extend_schema(responses=paged(PublicEventAnswer))
    def get(self, request: Request, store_slug: str) -> Response:
        """List a public store's finished events, latest first"""
        store = get_object_or_404(Store, slug=store_slug, public=True)
        return self.paged(listing.past_events(store), PublicEventAnswer())


class Counter(OpenEndpoint):
    @extend_schema(responses=paged(TodaysEventAnswer))
    def get(self, request: Request, counter_code: str) -> Response:
        """List today's events by the code on a store's counter"""
        store = get_object_or_404(Store, counter_code=counter_code.lower())
        return self.paged(todays_events(store), TodaysEventAnswer())
