"""The roster."""

from dataclasses import asdict
from typing import Any

from django.urls import reverse
from rest_framework import status
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api import bodies
from tournaments.api.base import EventEndpoint
from tournaments.commands import joining, players, reservations
from tournaments.credentials import reentry_code
from tournaments.models import Player, Reservation
from tournaments.queries.lookups import find_player

_SHOWN = ("uid", "display_name", "status", "seed", *bodies.PlayerDetails().fields)


def _player(player: Player) -> dict[str, Any]:
    return {field: getattr(player, field) for field in _SHOWN}


class Players(EventEndpoint):
    def get(self, request: Request, event_id: int) -> Response:
        return self.paged(self.tournament.players.order_by("pk"), _player)

    def post(self, request: Request, event_id: int) -> Response:
        added = players.add_players(self.account, self.tournament, self.body(bodies.Names)["names"])
        return Response(list(map(_player, added)), status.HTTP_201_CREATED)


class OnePlayer(EventEndpoint):
    def get(self, request: Request, event_id: int, uid: str) -> Response:
        return Response(_player(find_player(self.tournament, uid)))

    def patch(self, request: Request, event_id: int, uid: str) -> Response:
        players.edit_player(self.account, self.tournament, uid, **self.body(bodies.PlayerDetails))
        return self.get(request, event_id, uid)

    def delete(self, request: Request, event_id: int, uid: str) -> Response:
        players.remove_player(self.account, self.tournament, uid)
        return Response(status=status.HTTP_204_NO_CONTENT)


class PlayerStatus(EventEndpoint):
    def put(self, request: Request, event_id: int, uid: str) -> Response:
        body = self.body(bodies.Status)
        players.set_status(self.account, self.tournament, uid, Player.Status(body["status"]), body["reason"])
        return Response(_player(find_player(self.tournament, uid)))


class PersonalLink(EventEndpoint):
    def post(self, request: Request, event_id: int, uid: str) -> Response:
        token = joining.issue_link(self.account, self.tournament, uid)
        path = reverse("public:personal-link", args=[self.tournament.slug, token])
        return Response({"path": path, "reentry_code": reentry_code(token)}, status.HTTP_201_CREATED)


class Reservations(EventEndpoint):
    def post(self, request: Request, event_id: int) -> Response:
        body = self.body(bodies.Reserve)
        kind = Reservation.Kind(body["kind"]) if body["kind"] else None
        reservations.reserve(self.account, self.tournament, body["players"], kind)
        return Response(asdict(reservations.arrangement_of(self.tournament)))
