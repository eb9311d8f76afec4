"""Snapshots, moving to another server, and bringing a deleted event back."""

from django.http import HttpResponseBase
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api import bodies
from tournaments.api.base import Endpoint, EventEndpoint, done
from tournaments.api.responses import Answer, EventAnswer
from tournaments.api.schema import DONE, DOWNLOAD, paged
from tournaments.core.access import Right
from tournaments.events.api.events import ChangingEndpoint
from tournaments.events.commands import deleting
from tournaments.files.commands import hand_over
from tournaments.files.jobs import HAND_OVER
from tournaments.history import jobs


class SnapshotAnswer(Answer):
    id = serializers.IntegerField()
    taken_at = serializers.DateTimeField()
    occasion = serializers.CharField(source="__str__")


class DeletedAnswer(Answer):
    id = serializers.IntegerField()
    name = serializers.CharField()
    deleted_at = serializers.DateTimeField()


class Snapshots(EventEndpoint):
    right = Right.OWN

    @extend_schema(responses=paged(SnapshotAnswer))
    def get(self, request: Request, event_id: int) -> Response:
        """List the snapshots, newest first"""
        return self.paged(self.tournament.snapshots.defer("data").order_by("-pk"), SnapshotAnswer())

    @extend_schema(responses={201: SnapshotAnswer})
    def post(self, request: Request, event_id: int) -> Response:
        """Take a snapshot"""
        taken = self.tournament.snapshots.defer("data").get(pk=self.result_of(jobs.TAKE_SNAPSHOT))
        return SnapshotAnswer.of(taken, status.HTTP_201_CREATED)


class Restore(EventEndpoint):
    @extend_schema(request=bodies.Reasoned, responses=DONE)
    def post(self, request: Request, event_id: int, snapshot_id: int) -> Response:
        """Restore a snapshot"""
        self.result_of(jobs.RESTORE, snapshot_id=snapshot_id, **self.body(bodies.Reasoned))
        return done()


class HandOver(EventEndpoint):
    @extend_schema(responses=DOWNLOAD)
    def get(self, request: Request, event_id: int, snapshot_id: int | None = None) -> HttpResponseBase:
        """Download the file that moves the event to another server"""
        return self.download(HAND_OVER, snapshot_id=snapshot_id)


class Frozen(ChangingEndpoint):
    @extend_schema(responses=EventAnswer)
    def put(self, request: Request, event_id: int) -> Response:
        """Freeze this copy, so that nothing in it changes"""
        hand_over.set_frozen(self.account, self.tournament, True)
        return self.changed()

    @extend_schema(responses={200: EventAnswer})
    def delete(self, request: Request, event_id: int) -> Response:
        """Thaw this copy"""
        hand_over.set_frozen(self.account, self.tournament, False)
        return self.changed()


class Deleted(Endpoint):
    @extend_schema(responses=paged(DeletedAnswer))
    def get(self, request: Request) -> Response:
        """List your deleted events that can still be brought back"""
        return self.paged(deleting.deleted_events(self.account).order_by("-deleted_at"), DeletedAnswer())


class BringBack(Endpoint):
    @extend_schema(responses=EventAnswer)
    def post(self, request: Request, deleted_id: int) -> Response:
        """Bring back a deleted event"""
        return EventAnswer.of(deleting.bring_back_event(self.account, deleted_id))
