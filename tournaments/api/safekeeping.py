"""Snapshots, moving to another server, and bringing a deleted event back."""

from typing import Any

from django.http import HttpResponseBase
from rest_framework import status
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments import downloads
from tournaments.access import Right
from tournaments.api import bodies
from tournaments.api.base import Endpoint, EventEndpoint
from tournaments.commands import deleting, hand_over, snapshots
from tournaments.models import Snapshot


def _snapshot(snapshot: Snapshot) -> dict[str, Any]:
    return {"id": snapshot.pk, "taken_at": snapshot.taken_at, "occasion": str(snapshot)}


class Snapshots(EventEndpoint):
    right = Right.OWN

    def get(self, request: Request, event_id: int) -> Response:
        return self.paged(self.tournament.snapshots.defer("data").order_by("-pk"), _snapshot)

    def post(self, request: Request, event_id: int) -> Response:
        return Response(
            _snapshot(snapshots.take_snapshot_now(self.account, self.tournament)), status.HTTP_201_CREATED
        )


class Restore(EventEndpoint):
    def post(self, request: Request, event_id: int, snapshot_id: int) -> Response:
        snapshots.restore_snapshot(self.account, self.tournament, snapshot_id, **self.body(bodies.Reasoned))
        return Response(status=status.HTTP_204_NO_CONTENT)


class HandOver(EventEndpoint):
    def get(self, request: Request, event_id: int, snapshot_id: int | None = None) -> HttpResponseBase:
        return downloads.hand_over(self.account, self.tournament, snapshot_id)


class Frozen(EventEndpoint):
    def put(self, request: Request, event_id: int) -> Response:
        hand_over.set_frozen(self.account, self.tournament, True)
        return Response({"frozen": True})

    def delete(self, request: Request, event_id: int) -> Response:
        hand_over.set_frozen(self.account, self.tournament, False)
        return Response({"frozen": False})


class BringBack(Endpoint):
    def post(self, request: Request, deleted_id: int) -> Response:
        return Response({"id": deleting.bring_back_event(self.account, deleted_id).pk})
