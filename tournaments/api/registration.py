"""Check-in, the waitlist, missing decklists, the cut to day two and the archive."""

from dataclasses import asdict
from typing import Any

from django.db.models import QuerySet
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from rulebook.limits import MAX_PLAYERS
from tournaments.access import Right
from tournaments.api.base import EventEndpoint
from tournaments.api.bodies import Body
from tournaments.commands import archiving, check_in, day_two, places
from tournaments.models import Player, Tournament
from tournaments.queries.decklists import without_decklist
from tournaments.queries.places import headcount, in_order_of_entry


class StageBody(Body):
    check_in = serializers.ChoiceField(Tournament.CheckIn.values)


class ArrivalsBody(Body):
    players = serializers.ListField(
        child=serializers.CharField(max_length=36),
        max_length=MAX_PLAYERS,
        allow_null=True,
        help_text="Null for everyone who has a place.",
    )


class LineBody(Body):
    points = serializers.FloatField(default=None, allow_null=True)
    top = serializers.IntegerField(default=None, allow_null=True, min_value=1, max_value=MAX_PLAYERS)
    keep_ties = serializers.BooleanField(default=False)


class CutBody(LineBody):
    revision = serializers.IntegerField(default=None, help_text="Refuse with 409 unless as previewed.")


def _uids(players: QuerySet[Player]) -> list[str]:
    return list(players.values_list("uid", flat=True))


def _registration(tournament: Tournament) -> Response:
    tournament.refresh_from_db()
    return Response(
        {
            "check_in": tournament.check_in,
            "counts": asdict(headcount(tournament)),
            "not_checked_in": _uids(in_order_of_entry(tournament, Player.Status.REGISTERED)),
            "waitlist": _uids(in_order_of_entry(tournament, Player.Status.WAITLISTED)),
            "missing_decklists": _uids(without_decklist(tournament).order_by("pk")),
        }
    )


def _cut(cut: day_two.Cut) -> dict[str, Any]:
    return {
        "revision": cut.revision,
        "staying": [row.uid for row in cut.staying],
        "leaving": [row.uid for row in cut.leaving],
    }


class Registration(EventEndpoint):
    def get(self, request: Request, event_id: int) -> Response:
        return _registration(self.tournament)

    def patch(self, request: Request, event_id: int) -> Response:
        stage = Tournament.CheckIn(self.body(StageBody)["check_in"])
        check_in.set_check_in(self.account, self.tournament, stage)
        return _registration(self.tournament)


class CheckIns(EventEndpoint):
    def post(self, request: Request, event_id: int) -> Response:
        check_in.check_in(self.account, self.tournament, self.body(ArrivalsBody)["players"])
        return _registration(self.tournament)


class OneCheckIn(EventEndpoint):
    def delete(self, request: Request, event_id: int, uid: str) -> Response:
        check_in.undo_check_in(self.account, self.tournament, uid)
        return _registration(self.tournament)


class Place(EventEndpoint):
    def put(self, request: Request, event_id: int, uid: str) -> Response:
        places.let_in(self.account, self.tournament, uid)
        return _registration(self.tournament)


class DayTwo(EventEndpoint):
    right = Right.RUN

    def get(self, request: Request, event_id: int) -> Response:
        """The cut that this line would make."""
        return Response(_cut(day_two.preview_cut(self.tournament, day_two.Line(**self.query(LineBody)))))

    def post(self, request: Request, event_id: int) -> Response:
        body = self.body(CutBody)
        revision = body.pop("revision")
        return Response(_cut(day_two.make_cut(self.account, self.tournament, day_two.Line(**body), revision)))

    def delete(self, request: Request, event_id: int) -> Response:
        returned = day_two.undo_cut(self.account, self.tournament)
        return Response({"returned": [player.uid for player in returned]})


class Archived(EventEndpoint):
    def delete(self, request: Request, event_id: int) -> Response:
        archiving.restore_event(self.account, self.tournament)
        return Response({"archived": False})
