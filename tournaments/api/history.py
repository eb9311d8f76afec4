"""The history, and undoing its entries."""

from typing import Any

from rest_framework import status
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api import bodies
from tournaments.api.base import EventEndpoint
from tournaments.commands.undo import undo
from tournaments.forms.checking import cleaned
from tournaments.forms.history import HistoryFilterForm
from tournaments.models import Change
from tournaments.queries.history import history

_SHOWN = ("id", "at", "actor", "action", "severity", "reason", "round_number", "table")


def _change(change: Change) -> dict[str, Any]:
    return {field: getattr(change, field) for field in _SHOWN} | {
        "text": str(change),
        "undoes": change.undoes_id,
    }


class History(EventEndpoint):
    def get(self, request: Request, event_id: int) -> Response:
        return self.paged(
            history(self.tournament, **cleaned(HistoryFilterForm(request.query_params))), _change
        )


class Undo(EventEndpoint):
    def post(self, request: Request, event_id: int, change_id: int) -> Response:
        undoing = undo(self.account, self.tournament, change_id, **self.body(bodies.Reasoned))
        return Response(_change(undoing), status.HTTP_201_CREATED)
