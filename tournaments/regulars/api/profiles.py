"""What a person's page shows, and the lists of ratings: for members, the person and the public."""

from functools import cached_property
from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import NotAuthenticated, NotFound
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api.authentication import RegularAuthentication
from tournaments.api.base import Endpoint
from tournaments.api.bodies import Body
from tournaments.api.responses import Answer, Beside
from tournaments.api.schema import paged
from tournaments.core.access import stores_of
from tournaments.core.limits import length_of
from tournaments.models import Person, Rating, Store
from tournaments.regulars.api.people import PersonNameAnswer
from tournaments.regulars.commands.people import set_own_privacy
from tournaments.regulars.queries import directory
from tournaments.regulars.queries.lookups import find_regular
from tournaments.regulars.queries.profiles import Profile, Reader, opponents, played
from tournaments.regulars.queries.publicity import has_public_page, is_private
from tournaments.seasons.tasks import queue_if_stale


class WonLostDrawnAnswer(Answer):
    wins = serializers.IntegerField()
    losses = serializers.IntegerField()
    draws = serializers.IntegerField()


class PersonTotalsAnswer(WonLostDrawnAnswer):
    events = serializers.IntegerField()
    events_won = serializers.IntegerField()


class PersonInSeasonAnswer(Answer):
    slug = serializers.CharField(source="season.slug")
    name = serializers.CharField(source="season.name")
    rank = serializers.IntegerField()
    total = serializers.CharField()
    qualified = serializers.BooleanField()


class RatingValueAnswer(Answer):
    game = serializers.CharField(help_text="An event's `game_key`.")
    value = serializers.FloatField()
    matches = serializers.IntegerField()


class RatingHistoryAnswer(RatingValueAnswer):
    history = serializers.JSONField(help_text="A date and a value after each event, the oldest first.")
    game_name = serializers.SerializerMethodField()

    def get_game_name(self, rating: Rating) -> str:
        return directory.game_label(rating.game, rating.person.store_id)


class RatedPersonAnswer(RatingValueAnswer):
    person = PersonNameAnswer()


class PersonSummaryAnswer(Answer):
    person = PersonNameAnswer()
    record = PersonTotalsAnswer(allow_null=True, help_text="Over all of the store's finished events.")
    seasons = PersonInSeasonAnswer(many=True, help_text="The latest ten.")
    ratings = RatingHistoryAnswer(many=True, help_text="Only for members, until the store shows ratings.")
    stale = serializers.BooleanField(help_text="Results are being counted again.")


class PlayedEventAnswer(Answer):
    slug = serializers.CharField()
    name = serializers.CharField()
    date = serializers.DateField()
    player_uid = serializers.CharField()
    division = serializers.CharField(help_text="If not empty, `player_count` and `place` count within it.")
    player_count = serializers.IntegerField()
    place = serializers.IntegerField(allow_null=True, help_text="0 if disqualified. Null if it is hidden.")
    wins = serializers.IntegerField(allow_null=True)
    losses = serializers.IntegerField(allow_null=True)
    draws = serializers.IntegerField(allow_null=True)


class HeadToHeadAnswer(WonLostDrawnAnswer):
    person = PersonNameAnswer()
    meetings = serializers.IntegerField(help_text="With pods that a third player won.")


class RatedGameQuery(Body):
    game = serializers.CharField(max_length=length_of(Rating, "game"), help_text="An event's `game_key`.")


class OwnPrivacyBody(Body):
    private = serializers.BooleanField()


class OwnPersonAnswer(PersonNameAnswer):
    private = serializers.BooleanField()
    store_slug = serializers.CharField(source="store.slug")


class StoreReading(Endpoint):
    """Responds with what anyone may see of a store, or with a regular's key what they may see of themselves.

    Routed under a store's id, with `for_staff`, it takes a member's token and hides nothing.
    """

    for_staff = False

    def get_authenticators(self) -> list[BaseAuthentication]:
        return super().get_authenticators() if self.for_staff else [RegularAuthentication()]

    def get_permissions(self) -> Any:
        return super().get_permissions() if self.for_staff else [AllowAny()]

    def finalize_response(self, request: Request, response: Response, *args: Any, **kwargs: Any) -> Response:
        if not self.for_staff:
            response["Access-Control-Allow-Origin"] = "*"  # For a store's own site.
        return super().finalize_response(request, response, *args, **kwargs)

    @cached_property
    def store(self) -> Store:
        if self.for_staff:
            return get_object_or_404(stores_of(self.account), pk=self.kwargs["store_id"])
        return get_object_or_404(Store, slug=self.kwargs["store_slug"])

    @cached_property
    def profile(self) -> Profile:
        person = find_regular(self.store, self.kwargs["person_uid"])
        if self.for_staff:
            return Profile(self.store, person, Reader.STAFF)
        if self.request.auth == person:
            return Profile(self.store, person, Reader.SELF)
        if not has_public_page(self.store, person):
            raise NotFound
        return Profile(self.store, person, Reader.PUBLIC)


class Summary(StoreReading):
    @extend_schema(responses=PersonSummaryAnswer)
    def get(self, request: Request, **route: Any) -> Response:
        """Read a person's totals, seasons and ratings"""
        return PersonSummaryAnswer.of(Beside(self.profile, stale=queue_if_stale(self.store)))


class PlayedEvents(StoreReading):
    @extend_schema(responses=paged(PlayedEventAnswer))
    def get(self, request: Request, **route: Any) -> Response:
        """List a person's finished events, the latest first

        The public gets those that the store lists, unless their standings are hidden.
        """
        shape = PlayedEventAnswer()
        return self.paged(self.profile.placements, lambda row: shape.to_representation(played(row)))


class HeadToHead(StoreReading):
    @extend_schema(responses=paged(HeadToHeadAnswer))
    def get(self, request: Request, **route: Any) -> Response:
        """List a person's record against each opponent, the most often met first

        The public gets those of the first fifty who have a public page.
        """
        return self.paged(opponents(self.profile.head_to_head), HeadToHeadAnswer())


class Ratings(StoreReading):
    @extend_schema(parameters=[RatedGameQuery], responses=paged(RatedPersonAnswer))
    def get(self, request: Request, **route: Any) -> Response:
        """List a game's ratings, the highest first

        The public gets those of people with a public page, once the store shows ratings.
        """
        store = self.store
        if not (self.for_staff or (store.public and store.shows_ratings)):
            raise NotFound
        game = self.query(RatedGameQuery)["game"]
        queue_if_stale(store)
        return self.paged(directory.ratings_in(store, game, for_staff=self.for_staff), RatedPersonAnswer())


class OwnPerson(Endpoint):
    authentication_classes = [RegularAuthentication]
    permission_classes = []

    @cached_property
    def person(self) -> Person:
        if not isinstance(self.request.auth, Person):
            raise NotAuthenticated
        return self.request.auth

    @extend_schema(responses=OwnPersonAnswer)
    def get(self, request: Request) -> Response:
        """Read whom your regular's key stands for

        With that key, the public calls about this person give all that their own page shows.
        """
        return OwnPersonAnswer.of(self.person, private=is_private(self.person))

    @extend_schema(request=OwnPrivacyBody, responses=OwnPersonAnswer)
    def patch(self, request: Request) -> Response:
        """Make your own page private, or stop keeping it so"""
        set_own_privacy(self.person, self.body(OwnPrivacyBody)["private"])
        return self.get(request)
