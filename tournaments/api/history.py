"""The history, and undoing its entries."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from rulebook.limits import MAX_ROUNDS, MAX_TABLE_NUMBER
from tournaments.access import Right
from tournaments.api import bodies
from tournaments.api.answers import Answer, Text
from tournaments.api.base import EventEndpoint
from tournaments.api.schema import paged
from tournaments.commands import undo
from tournaments.models import Change
from tournaments.queries.history import history


class HistoryFilterBody(bodies.Body):
    player = serializers.CharField(required=False, max_length=200, help_text="A UID, or part of a name.")
    round_number = serializers.IntegerField(required=False, min_value=1, max_value=MAX_ROUNDS)
    table = serializers.IntegerField(required=False, min_value=1, max_value=MAX_TABLE_NUMBER)
    severity = serializers.ChoiceField(Change.Severity.values, required=False)


class ChangeAnswer(Answer):
    id = serializers.IntegerField()
    at = serializers.DateTimeField()
    actor = serializers.CharField(help_text="Empty for Podium itself.")
    action = serializers.CharField()
    severity = serializers.ChoiceField(Change.Severity.values)
    text = serializers.CharField(source="__str__")
    reason = serializers.CharField()
    round_number = serializers.IntegerField(allow_null=True)
    table = serializers.IntegerField(allow_null=True)
    undoes = serializers.IntegerField(source="undoes_id", allow_null=True)


class UndoPreviewAnswer(Answer):
    change = ChangeAnswer()
    obstacle = Text(allow_null=True, help_text="Why it cannot be undone now.")
    may_upset_seeds = serializers.BooleanField(help_text="It concerns a Swiss round, and the cut is made.")


class History(EventEndpoint):
    @extend_schema(parameters=[HistoryFilterBody], responses=paged(ChangeAnswer))
    def get(self, request: Request, event_id: int) -> Response:
        """List who changed what, newest first"""
        return self.paged(history(self.tournament, **self.query(HistoryFilterBody)), ChangeAnswer())


class Undo(EventEndpoint):
    right = Right.RUN

    @extend_schema(responses=UndoPreviewAnswer)
    def get(self, request: Request, event_id: int, change_id: int) -> Response:
        """Ask whether an entry can be undone"""
        change = undo.find_change(self.tournament, change_id)
        obstacle = undo.obstacle_to(self.account, self.tournament, change_id)
        return UndoPreviewAnswer.of(
            {
                "change": change,
                "obstacle": obstacle and obstacle.message,
                "may_upset_seeds": undo.may_upset_seeds(self.tournament, change),
            }
        )

    @extend_schema(request=bodies.Reasoned, responses={201: ChangeAnswer})
    def post(self, request: Request, event_id: int, change_id: int) -> Response:
        """Undo an entry"""
        undoing = undo.undo(self.account, self.tournament, change_id, **self.body(bodies.Reasoned))
        return ChangeAnswer.of(undoing, status.HTTP_201_CREATED)
