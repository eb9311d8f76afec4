"""The history, and undoing its entries."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from rulebook.limits import MAX_ROUNDS, MAX_TABLE_NUMBER
from tournaments.api import bodies
from tournaments.api.base import EventEndpoint
from tournaments.api.responses import Answer
from tournaments.api.schema import paged
from tournaments.core.access import Right
from tournaments.history import jobs
from tournaments.history.queries.history import MAX_PLAYER_FILTER_LENGTH, history
from tournaments.models import Change


class HistoryFilterBody(bodies.Body):
    player = serializers.CharField(
        required=False, max_length=MAX_PLAYER_FILTER_LENGTH, help_text="A UID, or part of a name."
    )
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
    obstacle = serializers.CharField(allow_null=True, help_text="Why it cannot be undone now.")
    may_upset_seeds = serializers.BooleanField(help_text="It concerns a round before a cut that is made.")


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
        check = self.result_of(jobs.CHECK_UNDO, change_id=change_id)
        return UndoPreviewAnswer.of(check, change=self._change(change_id))

    @extend_schema(request=bodies.Reasoned, responses={201: ChangeAnswer})
    def post(self, request: Request, event_id: int, change_id: int) -> Response:
        """Undo an entry"""
        result = self.result_of(jobs.UNDO, change_id=change_id, **self.body(bodies.Reasoned))
        return ChangeAnswer.of(self._change(result["undoing_id"]), status.HTTP_201_CREATED)

    def _change(self, change_id: int) -> Change:
        return self.tournament.changes.defer("rows").get(pk=change_id)
