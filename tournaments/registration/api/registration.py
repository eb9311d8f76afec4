"""Joining, check-in, the waitlist, missing decklists and the cut to day two."""

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from rulebook.limits import MAX_PLAYERS
from tournaments.api import bodies
from tournaments.api.base import EventEndpoint
from tournaments.api.responses import Answer, EventAnswer, HeadcountAnswer, uids
from tournaments.core.access import Right
from tournaments.events.api.events import ChangingEndpoint
from tournaments.models import Player, Tournament
from tournaments.registration.commands import check_in, day_two, joining
from tournaments.registration.commands import waitlist as places
from tournaments.registration.queries.decklists import without_decklist
from tournaments.registration.queries.waitlist import headcount, in_order_of_entry
from tournaments.standings.api.ties import TieAnswer


class StageBody(bodies.Body):
    check_in = serializers.ChoiceField(Tournament.CheckIn.values)


class ArrivalsBody(bodies.Body):
    players = bodies.uids(allow_null=True, help_text="Null for everyone who has a place.")


class LineBody(bodies.Body):
    points = serializers.FloatField(default=None, allow_null=True)
    top = serializers.IntegerField(default=None, allow_null=True, min_value=1, max_value=MAX_PLAYERS)
    keep_ties = serializers.BooleanField(default=False)


class CutBody(LineBody):
    revision = serializers.IntegerField(default=None, help_text="Refuse with 409 unless as previewed.")


class RegistrationAnswer(Answer):
    check_in = serializers.ChoiceField(Tournament.CheckIn.values)
    counts = HeadcountAnswer()
    not_checked_in = uids()
    waitlist = uids(help_text="In order.")
    missing_decklists = uids()


class CutAnswer(Answer):
    revision = serializers.IntegerField()
    staying = uids()
    leaving = uids()
    tie = TieAnswer(allow_null=True, help_text="Across the line. `tie/` settles it.")


class ReturnedAnswer(Answer):
    returned = uids()


def _uids(players: QuerySet[Player]) -> list[str]:
    return list(players.values_list("uid", flat=True))


def _registration_response(tournament: Tournament) -> Response:
    tournament.refresh_from_db()
    return RegistrationAnswer.of(
        {
            "check_in": tournament.check_in,
            "counts": headcount(tournament),
            "not_checked_in": _uids(in_order_of_entry(tournament, Player.Status.REGISTERED)),
            "waitlist": _uids(in_order_of_entry(tournament, Player.Status.WAITLISTED)),
            "missing_decklists": _uids(without_decklist(tournament).order_by("pk")),
        }
    )


def _cut_response(cut: day_two.Cut) -> Response:
    staying, leaving = ([row.uid for row in rows] for rows in (cut.staying, cut.leaving))
    return CutAnswer.of({"revision": cut.revision, "staying": staying, "leaving": leaving}, tie=cut.tie)


class Joining(ChangingEndpoint):
    @extend_schema(responses=EventAnswer)
    def put(self, request: Request, event_id: int) -> Response:
        """Let players join with the code"""
        joining.set_joining(self.account, self.tournament, True)
        return self.changed()

    @extend_schema(responses={200: EventAnswer})
    def delete(self, request: Request, event_id: int) -> Response:
        """Close joining"""
        joining.set_joining(self.account, self.tournament, False)
        return self.changed()


class JoinCode(ChangingEndpoint):
    @extend_schema(responses=EventAnswer)
    def post(self, request: Request, event_id: int) -> Response:
        """Replace the join code"""
        joining.change_join_code(self.account, self.tournament)
        return self.changed()


class Registration(EventEndpoint):
    @extend_schema(responses=RegistrationAnswer)
    def get(self, request: Request, event_id: int) -> Response:
        """Show the counts, the waitlist, who is not checked in and whose list is missing"""
        return _registration_response(self.tournament)

    @extend_schema(request=StageBody, responses=RegistrationAnswer)
    def patch(self, request: Request, event_id: int) -> Response:
        """Open check-in to phones, leave it to staff, or close it"""
        stage = Tournament.CheckIn(self.body(StageBody)["check_in"])
        check_in.set_check_in(self.account, self.tournament, stage)
        return _registration_response(self.tournament)


class CheckIns(EventEndpoint):
    @extend_schema(request=ArrivalsBody, responses=RegistrationAnswer)
    def post(self, request: Request, event_id: int) -> Response:
        """Check players in"""
        check_in.check_in(self.account, self.tournament, self.body(ArrivalsBody)["players"])
        return _registration_response(self.tournament)


class OneCheckIn(EventEndpoint):
    @extend_schema(responses={200: RegistrationAnswer})
    def delete(self, request: Request, event_id: int, uid: str) -> Response:
        """Take a check-in back"""
        check_in.undo_check_in(self.account, self.tournament, uid)
        return _registration_response(self.tournament)


class Place(EventEndpoint):
    @extend_schema(responses=RegistrationAnswer)
    def put(self, request: Request, event_id: int, uid: str) -> Response:
        """Let a player in from the waitlist"""
        places.let_in(self.account, self.tournament, uid)
        return _registration_response(self.tournament)


class DayTwo(EventEndpoint):
    right = Right.RUN

    @extend_schema(parameters=[LineBody], responses=CutAnswer)
    def get(self, request: Request, event_id: int) -> Response:
        """Preview a cut to day two"""
        return _cut_response(day_two.preview_cut(self.tournament, day_two.Line(**self.query(LineBody))))

    @extend_schema(request=CutBody, responses=CutAnswer)
    def post(self, request: Request, event_id: int) -> Response:
        """Cut to day two"""
        body = self.body(CutBody)
        revision = body.pop("revision")
        return _cut_response(day_two.make_cut(self.account, self.tournament, day_two.Line(**body), revision))

    @extend_schema(responses={200: ReturnedAnswer})
    def delete(self, request: Request, event_id: int) -> Response:
        """Take back the cut to day two"""
        returned = day_two.undo_cut(self.account, self.tournament)
        return ReturnedAnswer.of({"returned": [player.uid for player in returned]})
