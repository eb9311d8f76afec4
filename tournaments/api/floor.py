"""The judges' desk."""

from typing import Any

from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from rulebook.limits import MAX_PLAYERS
from rulebook.snapshot import MAX_NOTE
from tournaments.api.base import EventEndpoint
from tournaments.api.bodies import Body
from tournaments.commands import calls, floor, penalties
from tournaments.models import Extension, JudgeCall, Penalty, Pod
from tournaments.queries.floor import by_extension, open_calls, tables_to_check
from tournaments.queries.lookups import find_player, find_pod, find_round


class PenaltyBody(Body):
    kind = serializers.ChoiceField(list(penalties.RULINGS))
    infraction = serializers.CharField(max_length=200)
    note = serializers.CharField(default="", allow_blank=True, max_length=MAX_NOTE)
    seen = serializers.IntegerField(default=None, help_text="Refuse with 409 unless they have this many.")


class NoShowBody(Body):
    players = serializers.ListField(child=serializers.CharField(max_length=36), max_length=MAX_PLAYERS)


class TakeBackBody(Body):
    penalties = serializers.ListField(
        child=serializers.IntegerField(min_value=1, max_value=2**63 - 1), max_length=MAX_PLAYERS
    )


class TimeBody(Body):
    minutes = serializers.IntegerField(min_value=1, max_value=floor.MAX_EXTENSION)
    reason = serializers.CharField(default="", allow_blank=True, max_length=200)
    deck_check = serializers.BooleanField(default=False, help_text="`minutes` is then the time it took.")
    seen = serializers.IntegerField(default=None, help_text="Refuse with 409 unless it has this much extra.")


class JudgeBody(Body):
    judge = serializers.IntegerField(allow_null=True, help_text="An account's id.")


class SightingBody(Body):
    sighting = serializers.ChoiceField(Pod.Sighting.values)


def _call(call: JudgeCall) -> dict[str, Any]:
    return {
        "id": call.pk,
        "table": call.pod.table,
        "caller": call.caller.uid,
        "judge": call.judge_id,
        "created_at": call.created_at,
    }


def _penalty(penalty: Penalty) -> dict[str, Any]:
    fields = ("id", "kind", "infraction", "note", "judge", "round_number", "table", "forfeit")
    return {"player": penalty.player.uid, **{field: getattr(penalty, field) for field in fields}}


def _extension(extension: Extension) -> dict[str, Any]:
    return {field: getattr(extension, field) for field in ("id", "minutes", "reason", "judge")}


def _done() -> Response:
    return Response(status=status.HTTP_204_NO_CONTENT)


class Desk(EventEndpoint):
    def get(self, request: Request, event_id: int, number: int) -> Response:
        round_ = find_round(self.tournament, number)
        outstanding = by_extension(round_).values("table", "extra_minutes", "disputed", "sighting", "judge")
        return Response(
            {
                "calls": list(map(_call, open_calls(round_))),
                "outstanding": list(outstanding),
                "tables_to_check": tables_to_check(round_),
            }
        )


class Call(EventEndpoint):
    def delete(self, request: Request, event_id: int, call_id: int) -> Response:
        calls.close_call(self.account, self.tournament, call_id)
        return _done()


class CallJudge(EventEndpoint):
    def put(self, request: Request, event_id: int, call_id: int) -> Response:
        return Response(_call(calls.take_call(self.account, self.tournament, call_id)))

    def delete(self, request: Request, event_id: int, call_id: int) -> Response:
        calls.release_call(self.account, self.tournament, call_id)
        return _done()


class Penalties(EventEndpoint):
    def get(self, request: Request, event_id: int, uid: str) -> Response:
        return self.paged(find_player(self.tournament, uid).penalties.order_by("pk"), _penalty)

    def post(self, request: Request, event_id: int, uid: str) -> Response:
        penalty = penalties.give_penalty(self.account, self.tournament, uid, **self.body(PenaltyBody))
        return Response(_penalty(penalty), status.HTTP_201_CREATED)


class NoShows(EventEndpoint):
    def post(self, request: Request, event_id: int, number: int) -> Response:
        uids = self.body(NoShowBody)["players"]
        given = penalties.record_no_show(self.account, self.tournament, number, uids)
        return Response(list(map(_penalty, given)), status.HTTP_201_CREATED)


class TakeBackPenalties(EventEndpoint):
    def post(self, request: Request, event_id: int) -> Response:
        penalties.take_back(self.account, self.tournament, self.body(TakeBackBody)["penalties"])
        return _done()


class Extensions(EventEndpoint):
    def get(self, request: Request, event_id: int, number: int, table: int) -> Response:
        pod = find_pod(find_round(self.tournament, number), table)
        return self.paged(pod.extensions.order_by("pk"), _extension)

    def post(self, request: Request, event_id: int, number: int, table: int) -> Response:
        body = self.body(TimeBody)
        extension = floor.add_time(self.account, self.tournament, number, table, **body)
        return Response(_extension(extension), status.HTTP_201_CREATED)


class OneExtension(EventEndpoint):
    def delete(self, request: Request, event_id: int, number: int, table: int, extension_id: int) -> Response:
        floor.take_back_time(self.account, self.tournament, number, table, extension_id)
        return _done()


class TableJudge(EventEndpoint):
    def put(self, request: Request, event_id: int, number: int, table: int) -> Response:
        floor.assign_judge(self.account, self.tournament, number, table, **self.body(JudgeBody))
        return _done()


class Sighting(EventEndpoint):
    def put(self, request: Request, event_id: int, number: int, table: int) -> Response:
        floor.note_sighting(self.account, self.tournament, number, table, **self.body(SightingBody))
        return _done()
