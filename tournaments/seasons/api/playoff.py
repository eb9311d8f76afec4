"""A season's playoff."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from rulebook.messages import RuleError
from tournaments.api import bodies
from tournaments.api.base import StoreEndpoint
from tournaments.api.responses import Answer, EventAnswer, Text, numbers
from tournaments.core.access import Right
from tournaments.core.limits import length_of
from tournaments.models import Tournament
from tournaments.rounds.commands.seeds import refuse_if_counting
from tournaments.seasons.commands.playoff import start_playoff
from tournaments.seasons.queries.lookups import find_season
from tournaments.seasons.queries.playoff import plan_playoff, playoff_of


class StartPlayoffBody(bodies.Body):
    cut = serializers.IntegerField(default=None, help_text="One of `cuts`. By default `usual_cut`.")
    absent = bodies.uids(default=(), help_text="The UIDs of the candidates to skip.")
    name = serializers.CharField(default="", allow_blank=True, max_length=length_of(Tournament, "name"))


class PlayoffCandidateAnswer(Answer):
    uid = serializers.CharField(source="person.uid")
    name = serializers.CharField(source="person.name")
    rank = serializers.IntegerField(source="row.rank")


class PlayoffPlanAnswer(Answer):
    settings_from = serializers.IntegerField(source="template.pk", help_text="An event's id.")
    cuts = numbers()
    usual_cut = serializers.IntegerField()
    candidates = PlayoffCandidateAnswer(many=True, help_text="The first of the qualified, in table order.")


class SeasonPlayoffAnswer(Answer):
    event = EventAnswer(allow_null=True, help_text="Null until the playoff is started.")
    plan = PlayoffPlanAnswer(allow_null=True)
    obstacle = Text(allow_null=True, help_text="Why there is no plan.")


class SeasonPlayoff(StoreEndpoint):
    right = Right.RUN

    @extend_schema(responses=SeasonPlayoffAnswer)
    def get(self, request: Request, store_id: int, season_id: int) -> Response:
        """Show a season's playoff, and whom a new one would be made from"""
        season = find_season(self.store, season_id)
        answer: dict[str, object] = {"event": playoff_of(season), "plan": None, "obstacle": None}
        try:
            refuse_if_counting(self.store)
            answer["plan"] = plan_playoff(season)
        except RuleError as error:
            answer["obstacle"] = error.message
        return SeasonPlayoffAnswer.of(answer)

    @extend_schema(request=StartPlayoffBody, responses={200: EventAnswer, 201: EventAnswer})
    def post(self, request: Request, store_id: int, season_id: int) -> Response:
        """Start a season's playoff, seeded from its table

        Level rows draw lots, and the next in the table go on the waitlist. A season has one playoff, so if it
        is started already, the answer is 200 with that event.
        """
        season = find_season(self.store, season_id)
        playoff, is_new = start_playoff(self.account, season, **self.body(StartPlayoffBody))
        return EventAnswer.of(playoff, 201 if is_new else 200)
