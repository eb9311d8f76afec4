"""Guided repair. Asking for proposals changes nothing; posting one's token to `repairs/` applies it."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from rulebook.limits import MAX_GAMES_IN_MATCH, MAX_PLAYERS, MAX_TABLE_NUMBER
from rulebook.snapshot import Game
from tournaments.access import Right
from tournaments.api import bodies
from tournaments.api.base import EventEndpoint
from tournaments.commands import merging, seating
from tournaments.commands.repairs import apply_repair
from tournaments.commands.rounds import new_seed
from tournaments.queries import repairs
from tournaments.queries.corrections import preview_correction
from tournaments.queries.plans import Plan
from tournaments.queries.scenes import Proposal
from tournaments.wording import translated


class ChosenBody(bodies.Body):
    players = serializers.ListField(child=serializers.CharField(max_length=36), default=list)


class ArrivalBody(ChosenBody):
    names = serializers.ListField(child=serializers.CharField(max_length=200), default=list)
    missed_as_losses = serializers.BooleanField(default=False)


class TablesBody(bodies.Body):
    tables = serializers.ListField(
        child=serializers.IntegerField(min_value=1, max_value=MAX_TABLE_NUMBER),
        min_length=1,
        max_length=MAX_PLAYERS,
        allow_null=True,
        help_text="Null for all of them.",
    )


class InPlayBody(TablesBody):
    in_play = serializers.BooleanField(default=True)


class CorrectionBody(bodies.Body):
    games = serializers.ListField(child=bodies.Game(), max_length=MAX_GAMES_IN_MATCH)


class ApplyBody(bodies.Reasoned):
    token = serializers.CharField()


class MergeBody(bodies.Reasoned):
    duplicate = serializers.CharField(max_length=36)


class RepairEndpoint(EventEndpoint):
    right = Right.RUN

    def offer(self, proposals: Sequence[Proposal], **more: object) -> Response:
        return Response({"proposals": list(map(self._shown, proposals)), **more})

    def _shown(self, proposal: Proposal) -> dict[str, Any]:
        plan = proposal.plan
        return {
            "way": proposal.way,
            "token": plan.seal(self.tournament),
            "moved": proposal.price.moved,
            "newcomers": dict(plan.newcomers),
            "tables": [change._asdict() for change in plan.tables],
            "players": [move._asdict() for move in plan.moves],
            "compromises": [
                {"kind": c.kind, "table": c.table, "players": c.players, "detail": translated(c.message)}
                for c in proposal.compromises
            ],
        }


class Arrival(RepairEndpoint):
    def post(self, request: Request, event_id: int) -> Response:
        body = self.body(ArrivalBody)
        return self.offer(repairs.propose_arrival(self.tournament, body.pop("players"), **body))


class NoShow(RepairEndpoint):
    def post(self, request: Request, event_id: int) -> Response:
        return self.offer(repairs.propose_no_show(self.tournament, self.body(ChosenBody)["players"]))


class SitOut(RepairEndpoint):
    def post(self, request: Request, event_id: int) -> Response:
        return self.offer(repairs.propose_sitting_out(self.tournament, self.body(ChosenBody)["players"]))


class PairAgain(RepairEndpoint):
    def post(self, request: Request, event_id: int) -> Response:
        tables = self.body(TablesBody)["tables"]
        return self.offer(repairs.propose_pairing_again(self.tournament, tables, new_seed()))


class Correction(RepairEndpoint):
    def post(self, request: Request, event_id: int, number: int, table: int) -> Response:
        games = [Game(tuple(game["winners"])) for game in self.body(CorrectionBody)["games"]]
        preview = preview_correction(self.tournament, number, table, games, new_seed())
        return self.offer(
            preview.proposals,
            shifts=list(map(asdict, preview.shifts)),
            estimate=preview.estimate,
            seeds=[reseed._asdict() for reseed in preview.seeds],
        )


class Repairs(RepairEndpoint):
    def post(self, request: Request, event_id: int) -> Response:
        body = self.body(ApplyBody)
        apply_repair(
            self.account, self.tournament, Plan.unseal(self.tournament, body["token"]), body["reason"]
        )
        return Response(status=status.HTTP_204_NO_CONTENT)


class Merge(RepairEndpoint):
    def post(self, request: Request, event_id: int, uid: str) -> Response:
        body = self.body(MergeBody)
        merging.merge_players(self.account, self.tournament, uid, body["duplicate"], body["reason"])
        return Response(status=status.HTTP_204_NO_CONTENT)


class InPlay(EventEndpoint):
    def put(self, request: Request, event_id: int, number: int) -> Response:
        seating.mark_in_play(self.account, self.tournament, number, **self.body(InPlayBody))
        return Response(status=status.HTTP_204_NO_CONTENT)
