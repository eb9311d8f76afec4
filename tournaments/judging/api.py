"""The judges' desk."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from rulebook.limits import MAX_PLAYERS
from rulebook.snapshot import MAX_NOTE
from tournaments.api.base import EventEndpoint, done
from tournaments.api.bodies import Body, Chosen, seen_round
from tournaments.api.responses import Answer, numbers
from tournaments.api.schema import DONE, paged
from tournaments.core.limits import length_of
from tournaments.core.lookups import find_participant, find_pod, find_round
from tournaments.judging.commands import calls, penalties, tables
from tournaments.judging.queries.desk import (
    by_extension,
    open_calls,
    penalties_of,
    staff_names,
    tables_to_check,
)
from tournaments.models import Extension, Penalty, Pod


class PenaltyBody(Body):
    kind = serializers.ChoiceField(
        list(penalties.RULINGS),
        help_text="`game_loss` gives one game of this match, or else of the next, to the opponent. "
        "`loss` forfeits the round.",
    )
    infraction = serializers.CharField(max_length=length_of(Penalty, "infraction"))
    note = serializers.CharField(default="", allow_blank=True, max_length=MAX_NOTE)
    seen = serializers.IntegerField(default=None, help_text="Refuse with 409 unless they have this many.")
    seen_round = seen_round()
    member = serializers.CharField(
        default="", allow_blank=True, help_text="In a team, the UID of the one who earned it. Empty for all."
    )


class TakeBackBody(Body):
    penalties = serializers.ListField(
        child=serializers.IntegerField(min_value=1, max_value=2**63 - 1), max_length=MAX_PLAYERS
    )


class TimeBody(Body):
    minutes = serializers.IntegerField(min_value=1, max_value=tables.MAX_EXTENSION)
    reason = serializers.CharField(default="", allow_blank=True, max_length=length_of(Extension, "reason"))
    deck_check = serializers.BooleanField(
        default=False, help_text="`minutes` is then the time it took, which open play ignores."
    )
    team_seat = serializers.IntegerField(
        default=None, allow_null=True, help_text="For a deck check of one seat's players in a team match."
    )
    seen = serializers.IntegerField(default=None, help_text="Refuse with 409 unless it has this much extra.")


class JudgeBody(Body):
    judge = serializers.IntegerField(allow_null=True, help_text="An account's id.")


class SightingBody(Body):
    sighting = serializers.ChoiceField(Pod.Sighting.values)


class CallAnswer(Answer):
    id = serializers.IntegerField()
    round = serializers.IntegerField(source="pod.round.number")
    table = serializers.IntegerField(source="pod.table")
    caller = serializers.CharField(source="caller.uid")
    member = serializers.CharField(source="member_uid", help_text="Who in that team called, or empty.")
    judge = serializers.IntegerField(source="judge_id", allow_null=True, help_text="Who has taken it.")
    created_at = serializers.DateTimeField()


class OutstandingAnswer(Answer):
    round = serializers.IntegerField(source="round.number", help_text="In open play, not always the latest.")
    table = serializers.IntegerField()
    extra_minutes = serializers.IntegerField()
    disputed = serializers.BooleanField()
    sighting = serializers.ChoiceField(["", *Pod.Sighting.values])
    judge = serializers.IntegerField(source="judge_id", allow_null=True)


class DeskAnswer(Answer):
    calls = CallAnswer(many=True)
    outstanding = OutstandingAnswer(many=True, help_text="The one that may play longest comes first.")
    tables_to_check = numbers(help_text="Suggested for a deck check.")
    judges = serializers.DictField(child=serializers.CharField(), help_text="Names, by account id.")


class PenaltyAnswer(Answer):
    id = serializers.IntegerField()
    player = serializers.CharField(source="player.uid")
    member = serializers.CharField(source="member_uid", help_text="Whose it is in a team. Empty for all.")
    kind = serializers.ChoiceField(Penalty.Kind.values)
    infraction = serializers.CharField()
    note = serializers.CharField()
    judge = serializers.CharField()
    round_number = serializers.IntegerField(allow_null=True)
    table = serializers.IntegerField(allow_null=True)
    forfeit = serializers.BooleanField(help_text="It cost the player that round.")


class ExtensionAnswer(Answer):
    id = serializers.IntegerField()
    minutes = serializers.IntegerField()
    reason = serializers.CharField()
    judge = serializers.CharField()


class Desk(EventEndpoint):
    @extend_schema(responses=DeskAnswer)
    def get(self, request: Request, event_id: int, number: int) -> Response:
        """Show the calls, the outstanding tables and the tables to check"""
        round_ = find_round(self.tournament, number)
        return DeskAnswer.of(
            {
                "calls": open_calls(round_),
                "outstanding": by_extension(round_),
                "tables_to_check": tables_to_check(round_),
                "judges": staff_names(self.tournament),
            }
        )


class Call(EventEndpoint):
    @extend_schema(responses=DONE)
    def delete(self, request: Request, event_id: int, call_id: int) -> Response:
        """Close a call"""
        calls.close_call(self.account, self.tournament, call_id)
        return done()


class CallJudge(EventEndpoint):
    @extend_schema(responses=CallAnswer)
    def put(self, request: Request, event_id: int, call_id: int) -> Response:
        """Take a call"""
        return CallAnswer.of(calls.take_call(self.account, self.tournament, call_id))

    @extend_schema(responses=DONE)
    def delete(self, request: Request, event_id: int, call_id: int) -> Response:
        """Hand a call back"""
        calls.release_call(self.account, self.tournament, call_id)
        return done()


class Penalties(EventEndpoint):
    @extend_schema(responses=paged(PenaltyAnswer))
    def get(self, request: Request, event_id: int, uid: str) -> Response:
        """List a player's penalties, or those of one member of a team"""
        return self.paged(penalties_of(find_participant(self.tournament, uid)), PenaltyAnswer())

    @extend_schema(request=PenaltyBody, responses={201: PenaltyAnswer})
    def post(self, request: Request, event_id: int, uid: str) -> Response:
        """Give a penalty"""
        penalty = penalties.give_penalty(self.account, self.tournament, uid, **self.body(PenaltyBody))
        return PenaltyAnswer.of(penalty, status.HTTP_201_CREATED)


class NoShows(EventEndpoint):
    @extend_schema(request=Chosen, responses={201: PenaltyAnswer(many=True)})
    def post(self, request: Request, event_id: int, number: int) -> Response:
        """Record no-shows, with a loss and a drop for each"""
        uids = self.body(Chosen)["players"]
        given = penalties.record_no_show(self.account, self.tournament, number, uids)
        return PenaltyAnswer.of(list(given), status.HTTP_201_CREATED)


class TakeBackPenalties(EventEndpoint):
    @extend_schema(request=TakeBackBody, responses=DONE)
    def post(self, request: Request, event_id: int) -> Response:
        """Take penalties back"""
        penalties.take_back(self.account, self.tournament, self.body(TakeBackBody)["penalties"])
        return done()


class Extensions(EventEndpoint):
    @extend_schema(responses=paged(ExtensionAnswer))
    def get(self, request: Request, event_id: int, number: int, table: int) -> Response:
        """List a table's time extensions"""
        pod = find_pod(find_round(self.tournament, number), table)
        return self.paged(pod.extensions.order_by("pk"), ExtensionAnswer())

    @extend_schema(request=TimeBody, responses={201: ExtensionAnswer})
    def post(self, request: Request, event_id: int, number: int, table: int) -> Response:
        """Give a table more time, or record a deck check"""
        body = self.body(TimeBody)
        extension = tables.add_time(self.account, self.tournament, number, table, **body)
        return ExtensionAnswer.of(extension, status.HTTP_201_CREATED)


class OneExtension(EventEndpoint):
    @extend_schema(responses=DONE)
    def delete(self, request: Request, event_id: int, number: int, table: int, extension_id: int) -> Response:
        """Take a time extension back"""
        tables.take_back_time(self.account, self.tournament, number, table, extension_id)
        return done()


class TableJudge(EventEndpoint):
    @extend_schema(request=JudgeBody, responses=DONE)
    def put(self, request: Request, event_id: int, number: int, table: int) -> Response:
        """Post a judge at a table"""
        tables.assign_judge(self.account, self.tournament, number, table, **self.body(JudgeBody))
        return done()


class Sighting(EventEndpoint):
    @extend_schema(request=SightingBody, responses=DONE)
    def put(self, request: Request, event_id: int, number: int, table: int) -> Response:
        """Note whether a table with no result is still playing"""
        tables.note_sighting(self.account, self.tournament, number, table, **self.body(SightingBody))
        return done()
